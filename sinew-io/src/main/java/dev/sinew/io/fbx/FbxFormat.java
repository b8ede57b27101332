package dev.sinew.io.fbx;

import dev.sinew.io.fbx.container.Container;
import dev.sinew.io.fbx.writing.FileMaker;
import dev.sinew.io.fbx.writing.RootWriter;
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
        if (contents.original() instanceof RootedOriginal rooted) {
            if (RootWriter.fits(rooted.file().joints(), rooted.root())) {
                return rooted.file().edited(contents, rooted.root(), warnings);
            }
            warnings.accept(
                    "the root joint cannot go under a scale that the hips do not inherit, so the file is written"
                            + " anew, without what Sinew does not read");
        }
        return contents.original() instanceof FbxOriginal original
                ? original.edited(contents, null, warnings)
                : FileMaker.write(contents, warnings);
    }
}
