package dev.sinew.body;

import dev.sinew.humanoid.Slot;
import dev.sinew.limb.internal.Clavicle;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** A clavicle, which meets its own and the upper arm's effectors, or else helps the hand toward its goal. */
final class Shoulder {
    /** The share of a lone arm's help that it gives, since here the trunk helps too. */
    private static final float HELP_SHARE = 0.6f;
    /**
     * The share of the arm's slack, and the least in arm lengths, by which help may move the shoulder away from the
     * goal.
     */
    private static final float SLACK_SHARE = 0.5f, MIN_SLACK = 1e-3f;

    final Step step;

    private final ResolvedEffector clavicle, upperArm;
    private final BodyLimb arm;
    private final JointRotator rotator;
    private final @Nullable Clavicle helper;
    private final int chest;
    private final Vector3f goal = new Vector3f(), a = new Vector3f(), b = new Vector3f();
    private final Quaternionf unturned = new Quaternionf(), q = new Quaternionf();

    Shoulder(BodyJoints joints, JointRotator rotator, BodyLimb arm, Slot.Side side, Step step) {
        this.rotator = rotator;
        this.arm = arm;
        this.step = step;
        clavicle = joints.effector(Slot.LEFT_SHOULDER.on(side));
        upperArm = joints.effector(Slot.LEFT_UPPER_ARM.on(side));
        boolean absent = clavicle.joint == Skeleton.NONE;
        chest = absent ? Skeleton.NONE : joints.skeleton.parent(clavicle.joint);
        // Limits are applied here, by the rotator's rule for joints that come in beyond them.
        helper = absent || arm.freeSolver == null
                ? null
                : Clavicle.find(Limits.none(joints.skeleton), joints.body, arm.freeSolver, null);
    }

    float resist() {
        return Math.max(clavicle.resist, upperArm.resist);
    }

    void solve(Pose pose, boolean helps) {
        if (clavicle.joint == Skeleton.NONE) {
            return;
        }
        float share = HELP_SHARE
                * arm.tip.positionWeight
                * (1 - resist())
                * (1 - Math.max(clavicle.rotationWeight, upperArm.positionWeight));
        if (helper != null && helps && share > 0) {
            help(pose, helper, share);
        }
        if (clavicle.rotationWeight > 0) {
            rotator.orient(
                    pose,
                    clavicle.joint,
                    clavicle.joint,
                    clavicle.blendToGoal(pose.modelRotation(clavicle.joint, q)),
                    1);
        }
        if (upperArm.positionWeight > 0) {
            upperArm.blendToGoal(goal.set(pose.modelPosition(upperArm.joint, a)));
            rotator.aim(pose, clavicle.joint, a, goal, 1 - resist());
        }
    }

    /** Part of the arm's step: a hand or elbow with a goal then turns the upper arm on from here. */
    void turnUpperArm(Pose pose) {
        if (upperArm.rotationWeight > 0) {
            rotator.orient(
                    pose,
                    upperArm.joint,
                    upperArm.joint,
                    upperArm.blendToGoal(pose.modelRotation(upperArm.joint, q)),
                    1);
        }
    }

    private void help(Pose pose, Clavicle helper, float share) {
        pose.rotation(clavicle.joint, unturned);
        float before = inChest(pose, arm.upper, a).distance(pose.pointFromModel(chest, arm.tip.position, goal));
        float length = a.distance(inChest(pose, arm.middle.joint, b)) + b.distance(inChest(pose, arm.tip.joint, a));
        helper.help(pose, arm.tip.position);
        if (pose.rotation(clavicle.joint, q).equals(unturned)) {
            return;
        }
        // Help must never carry the goal out of reach.
        float farther = share * (inChest(pose, arm.upper, a).distance(goal) - before);
        float spare = SLACK_SHARE * Math.max(0, length - before) + MIN_SLACK * length;
        pose.setRotation(
                clavicle.joint, ResolvedEffector.mix(q, unturned, 1 - share * (farther > spare ? spare / farther : 1)));
        rotator.confine(pose, clavicle.joint, unturned);
    }

    private Vector3f inChest(Pose pose, int joint, Vector3f dest) {
        return pose.pointFromModel(chest, pose.modelPosition(joint, dest), dest);
    }
}
