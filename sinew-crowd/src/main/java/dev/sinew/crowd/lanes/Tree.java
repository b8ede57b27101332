package dev.sinew.crowd.lanes;

import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A skeleton as plain arrays, which all blocks of a crowd share. */
final class Tree {
    final Skeleton skeleton;
    final float[] rest;
    final int[] all;
    final int[] parents;
    final int[] lastDescendants;

    Tree(Skeleton skeleton) {
        this.skeleton = skeleton;
        rest = new Pose(skeleton).locals();
        all = IntStream.range(0, skeleton.jointCount()).toArray();
        parents = Arrays.stream(all).map(skeleton::parent).toArray();
        lastDescendants = all.clone();
        for (int joint = all.length - 1; joint >= 0; joint--) {
            if (parents[joint] != Skeleton.NONE) {
                lastDescendants[parents[joint]] = Math.max(lastDescendants[parents[joint]], lastDescendants[joint]);
            }
        }
    }

    /** From the root down to the joint; none for {@link Skeleton#NONE}. */
    int[] lineage(int joint) {
        return IntStream.iterate(joint, above -> above != Skeleton.NONE, above -> parents[above])
                .sorted()
                .toArray();
    }
}
