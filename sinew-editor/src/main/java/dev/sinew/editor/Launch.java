package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.internal.OutputFiles;
import dev.sinew.motion.StarterRig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.skeleton.Pose;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the editor was started with, and the one file that it may write. */
final class Launch {
    /** The rig file is no longer what the page's work started from. */
    static final class Conflict extends RuntimeException {
        Conflict(Path file) {
            super(file.getFileName() + " has changed on disk since it was opened here.");
        }
    }

    /** The version of a rig file that is not there. */
    private static final String ABSENT = "absent";

    private final Library library;
    private final @Nullable Path rigFile;
    /** The same for the same character and rig file, whatever is in that file. */
    private final String id;

    /** What the first release called the model, as far as can be told. */
    private final String formerModel;

    private Work work;
    /** Names the bytes that {@link #work} was read from. */
    private String version = ABSENT;

    Launch(Library library, @Nullable Model given, @Nullable Path rigFile) {
        this.library = library;
        this.rigFile = rigFile;
        Model model = given != null ? given : Mannequin.model();
        String names = model.name() + model.skeleton().names();
        id = Hashes.id(
                rigFile == null ? "" : rigFile.toAbsolutePath().normalize().toString(),
                names.getBytes(StandardCharsets.UTF_8));
        work = Work.of(library.keep(model), given != null ? emptyRig() : starterRig(model), null);
        formerModel = model.name().equals(Mannequin.model().name()) ? FormerWork.MANNEQUIN : work.model();
        if (rigFile != null) {
            Path folder = rigFile.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                throw new InputException(rigFile + ": there is no folder " + folder + " to save it in");
            }
            read(rigFile);
        }
    }

    private static Map<String, Object> emptyRig() {
        return Json.object("version", RigDefinition.VERSION, "components", List.of());
    }

    private static Map<String, Object> starterRig(Model model) {
        Pose first = model.clips().get(0).sample(0, new Pose(model.skeleton()));
        Map<String, Object> rig = Json.members(
                StarterRig.of(Humanoid.detect(model.skeleton()), first).data());
        Map<String, Object> targets = Json.members(rig.get("targets"));
        // The mannequin's clips stay on the spot, so the numbers hold. A motion that is dropped on it may travel.
        targets.replaceAll((name, target) -> {
            Map<String, Object> travelling = Json.members(target);
            travelling.put("space", "travel");
            return travelling;
        });
        rig.put("targets", targets);
        return rig;
    }

    private void read(Path file) {
        String now = versionOf(file);
        if (!now.equals(ABSENT) && !now.equals(version)) {
            Model model = library.get(work.model());
            RigDefinition definition = RigFiles.read(file);
            definition.newRig(model.skeleton(), model.clips());
            Map<String, Object> rig = definition.data();
            String ground = Json.members(rig.get("ground")).get("mesh") instanceof String mesh
                    ? library.keep(Models.read(file.resolveSibling(mesh)))
                    : null;
            work = Work.of(work.model(), rig, ground);
        }
        version = now;
    }

    private static String versionOf(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return Hashes.id("", in.readNBytes(Api.LARGEST_DOCUMENT + 1));
        } catch (NoSuchFileException e) {
            return ABSENT;
        } catch (IOException e) {
            throw FileErrors.cannotRead(file.toString(), e);
        }
    }

    /** The launch with the rig file as it is now or, if that no longer opens, as it last did. */
    synchronized Map<String, Object> describe() {
        String problem = null;
        try {
            if (rigFile != null) {
                read(rigFile);
            }
        } catch (InputException e) {
            problem = e.getMessage();
        }
        return Json.object(
                "id",
                id,
                "formerId",
                FormerWork.launchId(rigFile, formerModel, work),
                "formerModel",
                formerModel,
                "work",
                work,
                "rigFile",
                rigFile == null ? null : String.valueOf(rigFile.getFileName()),
                "version",
                version,
                "problem",
                problem);
    }

    /**
     * Writes the rig file. One that was written by hand, or that is overwritten by force, is kept as a .bak.
     *
     * @param expected the version that the work started from; null for the last that was read
     * @return the launch as a restart would now describe it
     * @throws Conflict if the file has another version, unless {@code force} is set
     */
    synchronized Map<String, Object> save(RigDefinition definition, @Nullable String expected, boolean force)
            throws IOException {
        if (rigFile == null) {
            throw new InputException("the editor was started with no rig file to save to");
        }
        String found = versionOf(rigFile);
        if (!found.equals(ABSENT)) {
            boolean changed = !found.equals(Objects.requireNonNullElse(expected, version));
            if (changed && !force) {
                throw new Conflict(rigFile);
            }
            byte[] old = Files.readAllBytes(rigFile);
            if (changed || !isOurs(new String(old, StandardCharsets.UTF_8))) {
                OutputFiles.write(rigFile.resolveSibling(rigFile.getFileName() + ".bak"), old);
            }
        }
        RigFiles.write(definition, rigFile);
        try {
            read(rigFile);
        } catch (InputException e) {
            version = versionOf(rigFile);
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
