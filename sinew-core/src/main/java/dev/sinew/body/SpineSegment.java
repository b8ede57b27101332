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
    private final ResolvedEffector effector;
    /** Those above the effector's own joint in the hierarchy. */
    private final int[] joints;

    private final JointRotator rotator;
    private final @Nullable Stretch stretch;
    private final Vector3f goal = new Vector3f(), at = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();

    SpineSegment(Skeleton skeleton, JointRotator rotator, int[] segment, ResolvedEffector effector) {
        this.effector = effector;
        this.rotator = rotator;
        joints = Arrays.stream(segment).filter(joint -> joint < effector.joint).toArray();
        stretch = joints.length == 0 ? null : new Stretch(skeleton, joints[0], effector.joint);
    }

    /** {@code flexibility} is how readily the joints bend, from 0 to 1. */
    void solve(Pose pose, float flexibility) {
        if (effector.rotationWeight > 0) {
            effector.blendToGoal(pose.modelRotation(effector.joint, rotation));
        }
        if (effector.positionWeight > 0) {
            effector.blendToGoal(pose.modelPosition(effector.joint, goal));
        }
        for (int i = 0; i < joints.length && effector.rotationWeight > 0; i++) {
            rotator.orient(
                    pose,
                    joints[i],
                    effector.joint,
                    rotation,
                    flexibility * (1 - effector.positionWeight) / (joints.length + 1 - i));
        }
        // Each joint takes its share of what is left. The first then corrects the rest, as it has the longest lever.
        for (int i = 0; i < joints.length && effector.positionWeight > 0; i++) {
            aim(pose, joints[i], flexibility / (joints.length - i + (joints.length > 1 ? 1 : 0)));
        }
        if (joints.length > 1 && effector.positionWeight > 0) {
            aim(pose, joints[0], flexibility);
        }
        if (effector.rotationWeight > 0) {
            rotator.orient(pose, effector.joint, effector.joint, rotation, 1);
        }
    }

    /** Changes the segment's length toward what its effector asks for, by {@code share} of the bounds. */
    void stretch(Pose pose, BodyGoals goals, float share) {
        if (stretch != null && effector.positionWeight > 0) {
            effector.blendToGoal(pose.modelPosition(effector.joint, goal));
            stretch.apply(pose, goal, 1 - share * goals.squash, 1 + share * goals.stretch, null);
        }
    }

    private void aim(Pose pose, int joint, float share) {
        rotator.aim(
                pose,
                joint,
                pose.modelPosition(effector.joint, at),
                goal,
                share * (1 - rotator.limits.stiffness(joint)));
    }
}
