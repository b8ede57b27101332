package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.internal.PoseSamples;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.ModelFile;
import dev.sinew.io.internal.Formats;
import dev.sinew.mesh.LazyMesh;
import dev.sinew.skeleton.Skeleton;
import java.io.IOException;
import java.util.List;

/** Takes a file to its format's reader, and what that found to a model. */
final class ModelReader {
    private ModelReader() {}

    /** Errors start with {@code place}. */
    static Model read(ModelFile file, String place) throws IOException {
        try {
            return model(file.name(), Formats.toRead(file).read(file));
        } catch (InputException e) {
            throw e.at(place);
        }
    }

    static Model model(String name, Contents contents) {
        checkDepth(contents.skeleton());
        return new Model(name, withPoseSamples(contents));
    }

    private static void checkDepth(Skeleton skeleton) {
        int[] depths = new int[skeleton.jointCount()];
        for (int joint = 0; joint < depths.length; joint++) {
            int parent = skeleton.parent(joint);
            depths[joint] = parent == Skeleton.NONE ? 1 : depths[parent] + 1;
            SizeLimit.JOINT_DEPTH.check(depths[joint]);
        }
    }

    /** The same contents, whose skeleton has the samples and the way to the mesh, and whose clips refer to that skeleton. */
    private static Contents withPoseSamples(Contents contents) {
        Skeleton sampled = PoseSamples.addTo(contents.skeleton(), contents.clips(), contents.skins());
        Skeleton skeleton = LazyMesh.addTo(sampled, contents.original()::mesh);
        List<Clip> clips =
                contents.clips().stream().map(clip -> moved(clip, skeleton)).toList();
        return new Contents(
                skeleton,
                clips,
                contents.skins(),
                contents.warnings(),
                contents.original(),
                contents.clipOrigins(),
                contents.cuts(),
                contents.addedMorphs());
    }

    /** The clip for a skeleton that has the same joints. */
    static Clip moved(Clip clip, Skeleton skeleton) {
        Clip.Builder builder = Clip.builder(skeleton, clip.name()).duration(clip.duration());
        clip.tracks().forEach(builder::track);
        return builder.build();
    }
}
