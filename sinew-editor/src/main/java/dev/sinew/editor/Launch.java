package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.io.internal.OutputFiles;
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
    private final Library library;
    private final @Nullable Path rigFile;
    private Work work;

    Launch(Library library, @Nullable Model given, @Nullable Path rigFile) {
        this.library = library;
        this.rigFile = rigFile;
        Model model = given != null ? given : Mannequin.model();
        String id = library.keep(model);
        if (rigFile != null) {
            work = read(library, id, rigFile);
        } else {
            work = new Work(id, given != null ? emptyRig() : starterRig(model), null, 0, null, null, List.of());
        }
    }

    private static Map<String, Object> emptyRig() {
        return Json.object("version", RigDefinition.VERSION, "components", List.of());
    }

    private static Map<String, Object> starterRig(Model model) {
        Pose first = model.clips().get(0).sample(0, new Pose(model.skeleton()));
        return StarterRig.of(Humanoid.detect(model.skeleton()), first).data();
    }

    private static Work read(Library library, String modelId, Path rigFile) {
        Model model = library.get(modelId);
        RigDefinition definition = RigFiles.read(rigFile);
        definition.newRig(model.skeleton(), model.clips());
        Map<String, Object> rig = definition.data();
        String ground = Json.members(rig.get("ground")).get("mesh") instanceof String mesh
                ? library.keep(Models.read(rigFile.resolveSibling(mesh)))
                : null;
        return new Work(modelId, rig, ground, 0, null, null, List.of());
    }

    /** The page keeps its edits under the id, so that the same files come back with them and other files do not. */
    synchronized Map<String, Object> describe() {
        String id = Hashes.id(String.valueOf(rigFile), Json.write(work).getBytes(StandardCharsets.UTF_8));
        return Json.object(
                "id", id, "work", work, "rigFile", rigFile == null ? null : String.valueOf(rigFile.getFileName()));
    }

    /**
     * Writes the rig file. One that was written by hand is kept as a .bak, since its comments would be lost.
     *
     * @return the launch as a restart would now describe it
     */
    synchronized Map<String, Object> save(RigDefinition definition) throws IOException {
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
        try {
            work = read(library, work.model(), rigFile);
        } catch (InputException e) {
            throw new InputException("the rig was saved, but will not open until this is mended: " + e.getMessage(), e);
        }
        return describe();
    }

    private static boolean isOurs(String text) {
        try {
            return RigFiles.text(RigFiles.parse(text, Work.RIG)).equals(text);
        } catch (InputException e) {
            return false;
        }
    }
}
