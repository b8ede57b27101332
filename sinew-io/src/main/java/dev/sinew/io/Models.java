package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.io.bvh.BvhReader;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.gltf.GltfReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes .bvh, .gltf, .glb, .vrm and .vrma. The extension, in any case, picks the format. Every failure,
 * the file system's too, is an {@link InputException} that starts with the file's name.
 */
public final class Models {
    private Models() {}

    /** Reads a file, with any buffers and images under its folder. Nothing is read later. */
    public static Model read(Path file, ReadOption... options) {
        byte[] bytes;
        try {
            bytes = FileErrors.readAll(file);
        } catch (IOException e) {
            throw new InputException(file + ": cannot read: " + FileErrors.cause(e), e);
        }
        return parse(bytes, file.toString(), file.toAbsolutePath().getParent(), options);
    }

    /** Reads a self-contained file to the end of {@code in}, which stays open. */
    public static Model read(InputStream in, String fileName, ReadOption... options) {
        try {
            return parse(in.readAllBytes(), fileName, null, options);
        } catch (IOException e) {
            throw new InputException(fileName + ": cannot read: " + FileErrors.cause(e), e);
        }
    }

    private static Model parse(byte[] bytes, String path, @Nullable Path folder, ReadOption... options) {
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        try {
            Contents contents = FileFormat.toRead(name, bytes) == FileFormat.BVH
                    ? BvhReader.read(
                            bytes,
                            name.substring(0, name.lastIndexOf('.')),
                            List.of(options).contains(ReadOption.ADD_BVH_OFFSETS))
                    : GltfReader.read(bytes, folder);
            return new Model(name, PoseSamples.addTo(contents));
        } catch (InputException e) {
            throw e.at(path);
        }
    }
}
