package dev.sinew.solver.gaze;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import dev.sinew.solver.limit.FittedLimit;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Brings the joints of a solved gaze within their limits, and passes what one cannot turn on to the others. It works in
 * the space of the first joint's parent.
 */
public final class GazeLimiter {
    /** Passes that give up the roll for the sake of the direction; hinges need several. */
    private static final int AIMING_PASSES = 4;

    private final Limits limits;
    private final int[] joints;
    private final Vector3fc forward;
    private final Quaternionf[] incoming;
    private final Quaternionf[] unlimited;
    private final Orientation[] parentFrames;
    private final Orientation bone = new Orientation();
    private final Orientation unlimitedBone = new Orientation();

    /** The turn that the bone has still to make. */
    private final Quaternionf remainingTurn = new Quaternionf();

    private final Vector3f wanted = new Vector3f();
    private final Vector3f gaze = new Vector3f();
    private final Quaternionf before = new Quaternionf();
    private final Quaternionf turn = new Quaternionf();

    public GazeLimiter(Limits limits, int[] joints, Vector3fc forward) {
        this.limits = limits;
        this.joints = joints;
        this.forward = forward;
        incoming = new Quaternionf[joints.length];
        unlimited = new Quaternionf[joints.length];
        parentFrames = new Orientation[joints.length];
        Arrays.setAll(incoming, i -> new Quaternionf());
        Arrays.setAll(unlimited, i -> new Quaternionf());
        Arrays.setAll(parentFrames, i -> new Orientation());
    }

    public void keepIncoming(Pose pose) {
        for (int i = 0; i < joints.length; i++) {
            pose.rotation(joints[i], incoming[i]);
        }
    }

    /** Takes the pose as the one to come near, and returns whether any limit has a say in it. */
    public boolean keepUnlimited(Pose pose) {
        boolean limited = false;
        for (int i = 0; i < joints.length; i++) {
            pose.rotation(joints[i], unlimited[i]);
            limited |= limits.stiffness(joints[i]) > 0
                    || !limits.clampSoftly(joints[i], unlimited[i], turn).equals(unlimited[i]);
        }
        measureFrames(pose);
        unlimitedBone.set(bone);
        return limited;
    }

    /** Poses the joints legally, with the bone as near as may be to its unlimited rotation turned by {@code shift}. */
    public void fit(Pose pose, Quaternionfc shift) {
        int last = joints.length - 1;
        for (int i = 0; i <= last; i++) {
            applyOwnShare(pose, i);
        }
        measureFrames(pose);
        bone.rotation()
                .conjugate(remainingTurn)
                .premul(unlimitedBone.rotation())
                .premul(shift);
        for (int i = last; i >= 0; i--) {
            turnWithinLimit(pose, i, Rotations.scale(remainingTurn, 1 - limits.stiffness(joints[i]), turn));
        }
        Rotations.rotate(shift, unlimitedBone.toOuter(forward, wanted), wanted);
        for (int pass = 0; pass < AIMING_PASSES; pass++) {
            measureFrames(pose);
            for (int i = last; i >= 0; i--) {
                FittedLimit limit = limits.fitted(joints[i]);
                if (Rotations.unrotate(remainingTurn, wanted, gaze).distanceSquared(wanted) < 1e-12f) {
                    return;
                }
                // A soft limit has eased its joint already, and must not do so twice.
                if (limit == null || (limit.soft == 0 && limit.limit.stiffness() < 1)) {
                    turnWithinLimit(pose, i, Rotations.fromTo(gaze, wanted, turn));
                }
            }
        }
    }

    /** Gives a joint as much of its even share as it takes freely: short of a soft zone, and less if it is stiff. */
    private void applyOwnShare(Pose pose, int i) {
        FittedLimit limit = limits.fitted(joints[i]);
        turn.set(unlimited[i]);
        if (limit != null) {
            Rotations.slerp(unlimited[i], incoming[i], limit.limit.stiffness(), turn);
            if (limit.confine(limit.toTurn(turn, before), -limit.soft, false)) {
                turn.set(limit.toLocal(before));
            }
        }
        pose.setRotation(joints[i], turn);
    }

    /** Turns a joint as far as its limit allows, and takes that off the remaining turn. */
    private void turnWithinLimit(Pose pose, int i, Quaternionf wantedTurn) {
        pose.rotation(joints[i], before);
        pose.turnInParent(joints[i], parentFrames[i].turnToInner(wantedTurn, turn));
        limits.clampSoftly(pose, joints[i], turn);
        parentFrames[i].turnToOuter(pose.rotation(joints[i], turn).mul(before.conjugate()), turn);
        Rotations.normalize(remainingTurn.mul(turn.conjugate()));
    }

    private void measureFrames(Pose pose) {
        bone.identity();
        for (int i = 0; i < joints.length; i++) {
            parentFrames[i].set(bone);
            pose.appendLocal(joints[i], bone);
        }
    }
}
