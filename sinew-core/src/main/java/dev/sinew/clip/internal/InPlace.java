package dev.sinew.clip.internal;

import dev.sinew.clip.Clip;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Takes the travel out of each clip of a {@link ClipMix}, before it is blended with the others. */
public interface InPlace {
    /** All the joints that {@link #takeOut} reads or moves. Do not change the array. */
    int[] joints();

    /** Puts a pose of the clip, at {@code time} seconds, back on the spot. */
    void takeOut(Clip clip, float time, Pose pose);

    /** The joints and all above them, sorted. */
    static int[] withAncestors(Skeleton skeleton, int... joints) {
        return Arrays.stream(joints)
                .flatMap(joint -> IntStream.iterate(joint, above -> above != Skeleton.NONE, skeleton::parent))
                .distinct()
                .sorted()
                .toArray();
    }
}
