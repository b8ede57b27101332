package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;

/** A weight from 0 to 1 for each joint, which says how much of a {@link Layer} it takes. Immutable. */
public final class Mask {
    private final Skeleton skeleton;
    private final float[] weights;

    private Mask(Skeleton skeleton, float[] weights) {
        this.skeleton = skeleton;
        this.weights = weights;
    }

    /** A mask that gives every joint weight 0. */
    public static Mask none(Skeleton skeleton) {
        return new Mask(skeleton, new float[skeleton.jointCount()]);
    }

    /** A mask that gives every joint weight 1. */
    public static Mask all(Skeleton skeleton) {
        Mask mask = none(skeleton);
        Arrays.fill(mask.weights, 1);
        return mask;
    }

    /** A joint and all below it, such as the spine for the upper body. */
    public static Mask branch(Skeleton skeleton, int top) {
        return none(skeleton).withBranch(top, 1);
    }

    /** A copy in which a joint and all below it have this weight. */
    public Mask withBranch(int top, float weight) {
        Mask mask = withJoint(top, weight);
        for (int joint = top + 1; joint < weights.length; joint++) {
            if (skeleton.isAncestor(top, joint)) {
                mask.weights[joint] = weight;
            }
        }
        return mask;
    }

    /** A copy in which one joint has this weight. */
    public Mask withJoint(int joint, float weight) {
        if (joint < 0 || joint >= weights.length) {
            throw new InputException("no joint " + joint + " to mask: the skeleton has " + weights.length);
        }
        Mask mask = new Mask(skeleton, weights.clone());
        mask.weights[joint] = checked(weight);
        return mask;
    }

    /** From 0 to 1. */
    public float weight(int joint) {
        return weights[joint];
    }

    int jointCount() {
        return weights.length;
    }

    static float checked(float weight) {
        if (!(weight >= 0 && weight <= 1)) {
            throw new InputException("the weight is " + weight + "; it must be from 0 to 1");
        }
        return weight;
    }
}
