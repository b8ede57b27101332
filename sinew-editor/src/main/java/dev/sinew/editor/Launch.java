package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.OutputFiles;
import dev.sinew.io.RigFiles;
import dev.sinew.motion.StarterRig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.skeleton.Pose;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the editor was started with, and the one file that it may write. */
final class Launch {
    private final @Nullable Path rigFile;
    private final Work work;

    Launch(Library library, @Nullable Model given, @Nullable Path rigFile) {
        this.rigFile = rigFile;
        Model model = given != null ? given : Mannequin.model();
        Map<String, Object> rig = Json.object("version", RigDefinition.VERSION, "components", List.of());
        String ground = null;
        if (rigFile != null) {
            RigDefinition definition = RigFiles.read(rigFile);
            definition.newRig(model.skeleton(), model.clips());
            rig = definition.data();
            if (Json.members(rig.get("ground")).get("mesh") instanceof String mesh) {
                ground = library.keep(Models.read(rigFile.resolveSibling(mesh)));
            }
        } else if (given == null) {
            Pose first = model.clips().get(0).sample(0, new Pose(model.skeleton()));
            rig = StarterRig.of(Humanoid.detect(model.skeleton()), first).data();
        }
        work = new Work(library.keep(model), rig, ground, 0, null, null, List.of());
    }

    /** The page keeps its edits under the id, so that the same files come back with them and other files do not. */
    Map<String, Object> describe() {
        String id = Hashes.id(String.valueOf(rigFile), Json.write(work).getBytes(StandardCharsets.UTF_8));
        return Json.object(
                "id", id, "work", work, "rigFile", rigFile == null ? null : String.valueOf(rigFile.getFileName()));
    }

    /** Writes the rig file. One that was written by hand is kept as a .bak, since its comments would be lost. */
    synchronized void save(RigDefinition definition) throws IOException {
        if (rigFile == null) {
            throw new InputException("the editor was started with no rig file to save to");
        }
        if (Files.exists(rigFile)) {
            byte[] old = Files.readAllBytes(rigFile);
            if (!isOurs(new String(old, StandardCharsets.UTF_8))) {
                OutputFiles.write(rigFile.resolveSibling(rigFile.getFileName() + ".bak"), old);
            }
        }
        RigFiles.write(definition, rigFile);
    }

    private static boolean isOurs(String text) {
        try {
            return RigFiles.text(RigFiles.parse(text, Work.RIG)).equals(text);
        } catch (InputException e) {
            return false;
        }
    }
}
