package dev.sinew.crowd.lanes;

import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** A skeleton as plain arrays, which all blocks of a crowd share. */
final class Tree {
    final Skeleton skeleton;
    final float[] rest;
    final int[] all;
    final int[] parents;
    final int[] lastDescendants;

    /** The joints by their depth. In this order a joint seldom has to wait for its parent's matrix to be stored. */
    final int[] byDepth;

    /** Each joint's place in {@link #byDepth}. */
    private final int[] ranks;

    Tree(Skeleton skeleton) {
        this.skeleton = skeleton;
        rest = new Pose(skeleton).locals();
        all = IntStream.range(0, skeleton.jointCount()).toArray();
        parents = Arrays.stream(all).map(skeleton::parent).toArray();
        int[] depths = new int[all.length];
        Arrays.setAll(depths, joint -> parents[joint] == Skeleton.NONE ? 0 : depths[parents[joint]] + 1);
        byDepth = Arrays.stream(all)
                .boxed()
                .sorted(Comparator.comparingInt(joint -> depths[joint]))
                .mapToInt(Integer::intValue)
                .toArray();
        ranks = new int[all.length];
        for (int rank = 0; rank < all.length; rank++) {
            ranks[byDepth[rank]] = rank;
        }
        lastDescendants = all.clone();
        for (int joint = all.length - 1; joint >= 0; joint--) {
            if (parents[joint] != Skeleton.NONE) {
                lastDescendants[parents[joint]] = Math.max(lastDescendants[parents[joint]], lastDescendants[joint]);
            }
        }
    }

    /** The joint's place in {@link #byDepth}; -1 for {@link Skeleton#NONE}. */
    int rank(int joint) {
        return joint == Skeleton.NONE ? -1 : ranks[joint];
    }

    /** From the root down to the joint; none for {@link Skeleton#NONE}. */
    int[] lineage(int joint) {
        return IntStream.iterate(joint, above -> above != Skeleton.NONE, above -> parents[above])
                .sorted()
                .toArray();
    }
}
