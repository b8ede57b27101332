package dev.sinew.body;

import dev.sinew.limb.internal.Stretch;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The spine under the chest, or the neck under the head: joints that share a bend toward their effector. */
final class SpineSegment {
    private final ResolvedEffector pin;
    /** Those above the effector's own joint in the hierarchy. */
    private final int[] joints;

    private final JointRotator turner;
    private final @Nullable Stretch stretch;
    private final Vector3f goal = new Vector3f(), at = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();

    SpineSegment(Skeleton skeleton, JointRotator turner, int[] column, ResolvedEffector pin) {
        this.pin = pin;
        this.turner = turner;
        joints = Arrays.stream(column).filter(joint -> joint < pin.joint).toArray();
        stretch = joints.length == 0 ? null : new Stretch(skeleton, joints[0], pin.joint);
    }

    /** {@code give} is how readily the joints bend, from 0 to 1. */
    void solve(Pose pose, float give) {
        if (pin.turnGrip > 0) {
            pin.wanted(pose.modelRotation(pin.joint, rotation));
        }
        if (pin.grip > 0) {
            pin.wanted(pose.modelPosition(pin.joint, goal));
        }
        for (int i = 0; i < joints.length && pin.turnGrip > 0; i++) {
            turner.orient(pose, joints[i], pin.joint, rotation, give * (1 - pin.grip) / (joints.length + 1 - i));
        }
        // Each joint takes its share of what is left. The first then has the last word, having the longest lever.
        for (int i = 0; i < joints.length && pin.grip > 0; i++) {
            aim(pose, joints[i], give / (joints.length - i + (joints.length > 1 ? 1 : 0)));
        }
        if (joints.length > 1 && pin.grip > 0) {
            aim(pose, joints[0], give);
        }
        if (pin.turnGrip > 0) {
            turner.orient(pose, pin.joint, pin.joint, rotation, 1);
        }
    }

    /** Changes the column's length toward what its effector asks for, by {@code share} of the bounds. */
    void stretch(Pose pose, BodyGoals goals, float share) {
        if (stretch != null && pin.grip > 0) {
            pin.wanted(pose.modelPosition(pin.joint, goal));
            stretch.apply(pose, goal, 1 - share * goals.squash, 1 + share * goals.stretch, null);
        }
    }

    private void aim(Pose pose, int joint, float share) {
        turner.aim(pose, joint, pose.modelPosition(pin.joint, at), goal, share * (1 - turner.limits.stiffness(joint)));
    }
}
