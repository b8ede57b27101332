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
    private static final float HELP = 0.6f;

    final Step step;

    private final ResolvedEffector clavicle, upperArm;
    private final BodyLimb arm;
    private final JointRotator turner;
    private final @Nullable Clavicle helper;
    private final int chest;
    private final Vector3f goal = new Vector3f(), a = new Vector3f(), b = new Vector3f();
    private final Quaternionf was = new Quaternionf(), q = new Quaternionf();

    Shoulder(BodyJoints anatomy, JointRotator turner, BodyLimb arm, Slot.Side side, Step step) {
        this.turner = turner;
        this.arm = arm;
        this.step = step;
        clavicle = anatomy.pin(Slot.LEFT_SHOULDER.on(side));
        upperArm = anatomy.pin(Slot.LEFT_UPPER_ARM.on(side));
        boolean absent = clavicle.joint == Skeleton.NONE;
        chest = absent ? Skeleton.NONE : anatomy.skeleton.parent(clavicle.joint);
        // Limits are applied here, with leeway.
        helper = absent || arm.free == null
                ? null
                : Clavicle.find(Limits.none(anatomy.skeleton), anatomy.body, arm.free, null);
    }

    float resist() {
        return Math.max(clavicle.resist, upperArm.resist);
    }

    void solve(Pose pose, boolean helps) {
        if (clavicle.joint == Skeleton.NONE) {
            return;
        }
        float share = HELP * arm.tip.grip * (1 - resist()) * (1 - Math.max(clavicle.turnGrip, upperArm.grip));
        if (helper != null && helps && share > 0) {
            help(pose, helper, share);
        }
        if (clavicle.turnGrip > 0) {
            turner.orient(
                    pose, clavicle.joint, clavicle.joint, clavicle.wanted(pose.modelRotation(clavicle.joint, q)), 1);
        }
        if (upperArm.grip > 0) {
            upperArm.wanted(goal.set(pose.modelPosition(upperArm.joint, a)));
            turner.aim(pose, clavicle.joint, a, goal, 1 - resist());
        }
    }

    /** Part of the arm's step: a hand or elbow with a goal then turns the upper arm on from here. */
    void turnUpperArm(Pose pose) {
        if (upperArm.turnGrip > 0) {
            turner.orient(
                    pose, upperArm.joint, upperArm.joint, upperArm.wanted(pose.modelRotation(upperArm.joint, q)), 1);
        }
    }

    private void help(Pose pose, Clavicle helper, float share) {
        pose.rotation(clavicle.joint, was);
        float before = inChest(pose, arm.upper, a).distance(pose.pointFromModel(chest, arm.tip.position, goal));
        float length = a.distance(inChest(pose, arm.middle.joint, b)) + b.distance(inChest(pose, arm.tip.joint, a));
        helper.help(pose, arm.tip.position);
        if (pose.rotation(clavicle.joint, q).equals(was)) {
            return;
        }
        // Help must never carry the goal out of reach.
        float farther = share * (inChest(pose, arm.upper, a).distance(goal) - before);
        float spare = 0.5f * Math.max(0, length - before) + 1e-3f * length;
        pose.setRotation(
                clavicle.joint, ResolvedEffector.mix(q, was, 1 - share * (farther > spare ? spare / farther : 1)));
        turner.confine(pose, clavicle.joint, was);
    }

    private Vector3f inChest(Pose pose, int joint, Vector3f dest) {
        return pose.pointFromModel(chest, pose.modelPosition(joint, dest), dest);
    }
}
