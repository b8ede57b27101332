package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.bvh.BvhWriter;
import dev.sinew.io.format.Encoded;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.gltf.GltfWriter;
import dev.sinew.io.internal.OutputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Reads and writes .bvh, .gltf, .glb, .vrm and .vrma. The extension, in any case, picks the format. Every failure,
 * the file system's too, is an {@link InputException} that starts with the file's name.
 */
public final class Models {
    private Models() {}

    /** Reads a file, with any buffers and images under its folder. Nothing is read later. */
    public static Model read(Path file, ReadOption... options) {
        try {
            return ModelReader.read(file, options);
        } catch (IOException e) {
            throw FileErrors.cannotRead(file.toString(), e);
        }
    }

    /** Reads a self-contained file to the end of {@code in}, which stays open. */
    public static Model read(InputStream in, String fileName, ReadOption... options) {
        try {
            return ModelReader.parse(FileErrors.readAll(in, SizeLimit.MODEL_BYTES), fileName, null, options);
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
            Encoded content = encode(model, FileFormat.toWrite(fileName), warnings);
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

    private static Encoded encode(Model model, FileFormat format, Consumer<String> warnings) {
        if (format == FileFormat.BVH) {
            if (model.clips().size() > 1) {
                warnings.accept("BVH holds one clip, so of " + model.clips().size() + " only \""
                        + model.clips().get(0).name() + "\" was written");
            }
            return BvhWriter.write(model.contents(), model.clips().isEmpty() ? -1 : 0, warnings);
        }
        if (format == FileFormat.VRM) {
            requireExtension(model, "a VRM avatar", "VRMC_vrm", "VRM");
        } else if (format == FileFormat.VRMA) {
            requireExtension(model, "a VRM animation", "VRMC_vrm_animation");
            model = VrmAnimation.withAllowedTracks(model, warnings);
        }
        return GltfWriter.write(model.contents(), format != FileFormat.GLTF);
    }

    private static void requireExtension(Model model, String kind, String... names) {
        for (String name : names) {
            if (GltfWriter.hasExtension(model.contents(), name)) {
                return;
            }
        }
        throw new InputException(model.name() + " is not " + kind + ", so it cannot be written as one. Write a .glb.");
    }
}
