package dev.sinew.io.gltf;

import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Encoded;
import dev.sinew.io.format.Format;
import dev.sinew.io.format.ModelFile;
import java.io.IOException;
import java.util.function.Consumer;

/** glTF, as JSON with its buffer inline or as GLB. Either reads both, since files are often misnamed. */
public enum GltfFormat implements Format {
    TEXT,
    BINARY;

    @Override
    public String extension() {
        return this == BINARY ? "glb" : "gltf";
    }

    @Override
    public Contents read(ModelFile file) throws IOException {
        return GltfReader.read(file.bytes(), file.folder());
    }

    @Override
    public Encoded write(Contents contents, String modelName, Consumer<String> warnings) {
        return GltfWriter.write(contents, this == BINARY, warnings);
    }
}
