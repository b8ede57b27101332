package dev.sinew.io.fbx;

import dev.sinew.io.fbx.container.Container;
import dev.sinew.io.fbx.writing.FileMaker;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.Encoded;
import dev.sinew.io.format.Format;
import dev.sinew.io.format.ModelFile;
import java.io.IOException;
import java.util.function.Consumer;

/** FBX 7: binary or text to read, and binary to write. */
public final class FbxFormat implements Format {
    @Override
    public String extension() {
        return "fbx";
    }

    @Override
    public boolean recognises(byte[] head) {
        return Container.recognises(head);
    }

    @Override
    public Contents read(ModelFile file) throws IOException {
        return FbxReader.read(file);
    }

    @Override
    public Encoded write(Contents contents, String modelName, Consumer<String> warnings) {
        return contents.original() instanceof FbxOriginal original
                ? original.edited(contents, warnings)
                : FileMaker.write(contents, warnings);
    }
}
