package dev.sinew.io.fuzz;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.io.Meshes;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Pose;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads glTF, GLB and VRM from a scratch folder, replaces a clip, and reads back what that writes. */
final class GltfSubject implements Subject {
    private final JsonEdits edits = new JsonEdits(GltfSeeds.documents(), JsonEdits.JSON.readTree("""
            ["extras", "byteStride", "KHR_draco_mesh_compression", "KHR_meshopt_compression", "JOINTS_1", "NORMAL",
             "LINEAR", "data:,%00", "."]"""));
    private final Path folder;

    GltfSubject(Path folder) {
        this.folder = folder;
        write(GltfSeeds.BUFFER_FILE, GltfSeeds.buffer());
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>(edits.seeds());
        for (byte[] script : edits.seeds()) {
            byte[] text = edits.apply(script);
            seeds.add(text);
            seeds.add(Models.bytes(read(text), "seed.glb"));
        }
        return seeds;
    }

    @Override
    public void use(byte[] input) {
        Model model = read(JsonEdits.isScript(input) ? edits.apply(input) : input);
        Clip clip = Clip.builder(model.skeleton(), "new")
                .translation(model.skeleton().jointCount() - 1, KeyTimes.of(0), 1, 2, 3)
                .build();
        byte[] written = Models.bytes(
                model.clips().isEmpty() ? model.withAddedClip(clip) : model.withReplacedClip(0, clip), "written.glb");
        try {
            read(written);
        } catch (InputException e) {
            throw new AssertionError("what was written cannot be read", e);
        }
        Meshes.of(model).in(new Pose(model.skeleton()));
    }

    /** The content tells the forms apart, so one name serves for all. */
    private Model read(byte[] file) {
        return Models.read(write("fuzz.vrm", file));
    }

    private Path write(String name, byte[] bytes) {
        try {
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
