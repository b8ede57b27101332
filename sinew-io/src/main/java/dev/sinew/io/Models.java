package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.io.format.Encoded;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.format.ModelFile;
import dev.sinew.io.internal.Formats;
import dev.sinew.io.internal.OutputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Reads and writes .bvh, .fbx, .gltf, .glb, .vrm and .vrma. The extension, in any case, picks the format. Every failure,
 * the file system's too, is an {@link InputException} that starts with the file's name.
 */
public final class Models {
    private Models() {}

    /** Reads a file, with any buffers and images under its folder. Nothing is read later. */
    public static Model read(Path file, ReadOption... options) {
        try {
            return ModelReader.read(ModelFile.of(file, options), file.toString());
        } catch (IOException e) {
            throw FileErrors.cannotRead(file.toString(), e);
        }
    }

    /** Reads a self-contained file to the end of {@code in}, which stays open. */
    public static Model read(InputStream in, String fileName, ReadOption... options) {
        try {
            return ModelReader.read(ModelFile.of(in, fileName, options), fileName);
        } catch (IOException e) {
            throw FileErrors.cannotRead(fileName, e);
        }
    }

    /** Writes one self-contained file, whole or not at all. A BVH file gets the first clip, or else the rest pose. */
    public static void write(Model model, Path file) {
        write(model, file, warning -> {});
    }

    /** The same, telling {@code warnings} what had to change to fit the format. */
    public static void write(Model model, Path file, Consumer<String> warnings) {
        OutputFiles.write(file, encode(model, file.toString(), warnings));
    }

    /** What {@link #write(Model, Path)} would put in a file of this name. */
    public static byte[] bytes(Model model, String fileName) {
        return bytes(model, fileName, warning -> {});
    }

    /** The same, telling {@code warnings} what had to change to fit the format. */
    public static byte[] bytes(Model model, String fileName, Consumer<String> warnings) {
        return encode(model, fileName, warnings).toArray();
    }

    private static Encoded encode(Model model, String fileName, Consumer<String> warnings) {
        try {
            Encoded content = Formats.toWrite(fileName).write(model.contents(), model.name(), warnings);
            return out -> {
                try {
                    content.writeTo(out);
                } catch (InputException e) {
                    throw e.at(fileName);
                }
            };
        } catch (InputException e) {
            throw e.at(fileName);
        }
    }
}
