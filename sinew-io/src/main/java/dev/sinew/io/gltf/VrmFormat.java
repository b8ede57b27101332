package dev.sinew.io.gltf;

import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Encoded;
import dev.sinew.io.format.Format;
import dev.sinew.io.format.ModelFile;
import java.io.IOException;
import java.util.function.Consumer;

/** A VRM avatar: a GLB with VRM's extension, of version 0.x or 1.0. */
public final class VrmFormat implements Format {
    @Override
    public String extension() {
        return "vrm";
    }

    @Override
    public Contents read(ModelFile file) throws IOException {
        return GltfReader.read(file.bytes(), file.folder());
    }

    @Override
    public Encoded write(Contents contents, String modelName, Consumer<String> warnings) {
        GltfOriginal.require(contents, modelName, "a VRM avatar", "VRMC_vrm", "VRM");
        return GltfWriter.write(contents, true, warnings);
    }
}
