package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.internal.PoseSamples;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.bvh.BvhReader;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.format.Text;
import dev.sinew.io.gltf.GltfReader;
import dev.sinew.skeleton.Skeleton;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a file to its format's reader, and what that found to a model. */
final class ModelReader {
    private ModelReader() {}

    /** The text of a BVH file is read in parts where it can be, as it may be larger than the memory. */
    static Model read(Path file, ReadOption... options) throws IOException {
        String path = file.toString();
        if (BakedModel.isBvh(path) && Files.isRegularFile(file)) {
            int size = FileErrors.size(file, SizeLimit.MODEL_BYTES);
            try (FileChannel channel = FileChannel.open(file)) {
                byte[] head = Channels.newInputStream(channel).readNBytes(FileFormat.HEAD_BYTES);
                if (!Text.isWide(head)) {
                    return parse(path, name -> {
                        FileFormat.toRead(name, head);
                        return BvhReader.read(channel, size, stem(name), addsOffsets(options));
                    });
                }
            }
        }
        byte[] bytes = FileErrors.readAll(file, SizeLimit.MODEL_BYTES);
        return parse(bytes, path, file.toAbsolutePath().getParent(), options);
    }

    static Model parse(byte[] bytes, String path, @Nullable Path folder, ReadOption... options) throws IOException {
        return parse(
                path,
                name -> FileFormat.toRead(name, bytes) == FileFormat.BVH
                        ? BvhReader.read(bytes, stem(name), addsOffsets(options))
                        : GltfReader.read(bytes, folder));
    }

    private interface Parser {
        Contents read(String fileName) throws IOException;
    }

    private static String stem(String name) {
        return name.substring(0, name.lastIndexOf('.'));
    }

    private static boolean addsOffsets(ReadOption... options) {
        return List.of(options).contains(ReadOption.ADD_BVH_OFFSETS);
    }

    private static Model parse(String path, Parser parser) throws IOException {
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        try {
            Contents contents = parser.read(name);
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
