package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.internal.PoseSamples;
import dev.sinew.input.SizeLimit;
import dev.sinew.io.bvh.BvhReader;
import dev.sinew.io.bvh.BvhWriter;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.gltf.GltfReader;
import dev.sinew.io.gltf.GltfWriter;
import dev.sinew.io.internal.OutputFiles;
import dev.sinew.skeleton.Skeleton;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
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
            bytes = FileErrors.readAll(file, SizeLimit.MODEL_BYTES);
        } catch (IOException e) {
            throw FileErrors.cannotRead(file.toString(), e);
        }
        return parse(bytes, file.toString(), file.toAbsolutePath().getParent(), options);
    }

    /** Reads a self-contained file to the end of {@code in}, which stays open. */
    public static Model read(InputStream in, String fileName, ReadOption... options) {
        try {
            return parse(FileErrors.readAll(in, SizeLimit.MODEL_BYTES), fileName, null, options);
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
        OutputFiles.write(file, bytes(model, file.toString(), warnings));
    }

    /** What {@link #write(Model, Path)} would put in a file of this name. */
    public static byte[] bytes(Model model, String fileName) {
        return bytes(model, fileName, warning -> {});
    }

    /** The same, telling {@code warnings} what had to change to fit the format. */
    public static byte[] bytes(Model model, String fileName, Consumer<String> warnings) {
        try {
            FileFormat format = FileFormat.toWrite(fileName);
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
            return GltfWriter.write(model.contents(), format != FileFormat.GLTF).toArray();
        } catch (InputException e) {
            throw e.at(fileName);
        }
    }

    private static void requireExtension(Model model, String kind, String... names) {
        for (String name : names) {
            if (GltfWriter.hasExtension(model.contents(), name)) {
                return;
            }
        }
        throw new InputException(model.name() + " is not " + kind + ", so it cannot be written as one. Write a .glb.");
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
            checkDepth(contents.skeleton());
            return new Model(name, withPoseSamples(contents));
        } catch (InputException e) {
            throw e.at(path);
        }
    }

    private static void checkDepth(Skeleton skeleton) {
        int[] depths = new int[skeleton.jointCount()];
        for (int joint = 0; joint < depths.length; joint++) {
            int parent = skeleton.parent(joint);
            depths[joint] = parent == Skeleton.NONE ? 1 : depths[parent] + 1;
            SizeLimit.JOINT_DEPTH.check(depths[joint]);
        }
    }

    /** The same contents, whose skeleton has the samples, and whose clips refer to that skeleton. */
    private static Contents withPoseSamples(Contents contents) {
        Skeleton skeleton = PoseSamples.addTo(contents.skeleton(), contents.clips(), contents.skins());
        List<Clip> clips =
                contents.clips().stream().map(clip -> moved(clip, skeleton)).toList();
        return new Contents(skeleton, clips, contents.skins(), contents.warnings(), contents.original());
    }

    private static Clip moved(Clip clip, Skeleton skeleton) {
        Clip.Builder builder = Clip.builder(skeleton, clip.name()).duration(clip.duration());
        clip.tracks().forEach(builder::track);
        return builder.build();
    }
}
