package dev.sinew.jme;

import com.jme3.export.InputCapsule;
import com.jme3.export.OutputCapsule;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import java.io.IOException;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A skeleton in a file. It cannot be read from the model again, whose nodes may since have been posed, added or removed. */
final class SavedSkeleton {
    private SavedSkeleton() {}

    static void write(Skeleton skeleton, OutputCapsule out) throws IOException {
        int count = skeleton.jointCount();
        out.write(skeleton.names().toArray(new String[0]), "names", null);
        out.write(IntStream.range(0, count).map(skeleton::parent).toArray(), "parents", null);
        out.write(new Pose(skeleton).locals(), "rest", null);
        out.write(IntStream.range(0, count).filter(skeleton.hints()::isSkinned).toArray(), "skinned", null);
    }

    static Skeleton read(InputCapsule in) throws IOException {
        String[] names = in.readStringArray("names", new String[0]);
        int[] parents = in.readIntArray("parents", new int[0]);
        float[] v = in.readFloatArray("rest", new float[0]);
        if (parents.length != names.length || v.length != names.length * Pose.STRIDE) {
            throw new IOException("the skeleton of an IkControl is damaged");
        }
        Skeleton.Builder builder = Skeleton.builder();
        for (int joint = 0; joint < names.length; joint++) {
            int at = joint * Pose.STRIDE, t = at + Pose.TRANSLATION, r = at + Pose.ROTATION, s = at + Pose.SCALE;
            builder.add(
                    names[joint],
                    parents[joint],
                    new Vector3f(v[t], v[t + 1], v[t + 2]),
                    new Quaternionf(v[r], v[r + 1], v[r + 2], v[r + 3]),
                    new Vector3f(v[s], v[s + 1], v[s + 2]));
        }
        BitSet skinned = new BitSet();
        IntStream.of(in.readIntArray("skinned", new int[0])).forEach(skinned::set);
        return builder.build().withHints(SkeletonHints.NONE.withSkinned(skinned));
    }
}
