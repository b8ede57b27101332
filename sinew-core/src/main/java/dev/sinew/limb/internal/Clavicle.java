package dev.sinew.limb.internal;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Turns the clavicle toward a far goal, and lifts it for a high one. It adds only what the goal asks for beyond where
 * the hand is already, since the animation has seen to that much.
 */
public final class Clavicle {
    /** In radians: the most that it turns, under half of what the humanoid limits allow a clavicle. */
    private static final float MAX_TURN = Trig.radians(30);
    /** In limb lengths: it starts to help a far reach at the first distance, and does all it can at the second. */
    private static final float HELP_START = 0.85f, HELP_FULL = 1.2f;
    /** In limb lengths: how far above the shoulder a goal is when it lifts the clavicle all that it can. */
    private static final float FULL_LIFT_HEIGHT = 1.2f;

    public final int joint;
    private final int parent;
    private final TwoBoneSolver limb;
    private final Limits limits;
    private final @Nullable Vector3fc plane;

    // In the space of the clavicle's parent, which is the chest.
    private final Vector3f up = new Vector3f();
    private final Vector3f shoulder = new Vector3f();
    private final Vector3f hand = new Vector3f();
    private final Vector3f wanted = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    private Clavicle(Limits limits, @Nullable Humanoid body, int joint, TwoBoneSolver limb, @Nullable Vector3fc plane) {
        this.joint = joint;
        this.limb = limb;
        this.limits = limits;
        this.plane = plane;
        parent = limits.skeleton().parent(joint);
        Pose standing = new Pose(limits.skeleton());
        up.set(0, 1, 0);
        if (body != null) {
            body.referencePose(standing);
            body.up(up);
        }
        Vectors.normalize(standing.vectorFromModel(parent, up, up));
    }

    /** The humanoid's clavicle above the limb or, on other limbs, the upper joint's parent; null if there is none. */
    public static @Nullable Clavicle find(
            Limits limits, @Nullable Humanoid body, TwoBoneSolver limb, @Nullable Vector3fc plane) {
        Skeleton skeleton = limits.skeleton();
        int joint = skeleton.parent(limb.upper());
        Slot slot = body == null ? null : body.slotOf(limb.middle());
        if (body != null && slot != null) {
            joint = body.joint(Slot.LEFT_SHOULDER.on(slot.side()));
        }
        return joint != Skeleton.NONE && skeleton.isAncestor(joint, limb.upper())
                ? new Clavicle(limits, body, joint, limb, plane)
                : null;
    }

    /** {@code goal} is for the wrist, in model space. */
    public void help(Pose pose, Vector3fc goal) {
        locate(pose, limb.upper(), shoulder);
        locate(pose, limb.middle(), scratch);
        float length = scratch.distance(shoulder) + scratch.distance(locate(pose, limb.tip(), hand));
        pull(pose.pointFromModel(parent, goal, wanted), length).sub(pull(hand, length));
        Vectors.normalize(shoulder.sub(pose.translation(joint, scratch)));
        shoulder.cross(wanted, wanted);
        if (plane != null && Vectors.normalize(pose.vectorFromModel(parent, plane, scratch))) {
            scratch.mul(wanted.dot(scratch), wanted);
        }
        float size = wanted.length();
        if (size > 1e-6f && size < Float.POSITIVE_INFINITY) {
            pose.turnInParent(joint, Rotations.fromVector(wanted.mul(MAX_TURN / Math.max(1, size)), turn));
        }
        limits.clampSoftly(pose, joint, turn);
    }

    /** Turns a place for the hand into the pull that it has on the shoulder, where 1 is the most. */
    private Vector3f pull(Vector3f point, float length) {
        float reach = point.sub(shoulder).div(length).length(), height = point.dot(up);
        // An arm that hangs is at full reach too, and must not drag the shoulder down.
        point.fma(-Math.min(0, height), up)
                .mul(Scalars.smoothstep(HELP_START, HELP_FULL, reach) / Math.max(HELP_START, reach));
        return point.fma(Scalars.smoothstep(0, FULL_LIFT_HEIGHT, height), up);
    }

    private Vector3f locate(Pose pose, int other, Vector3f dest) {
        return pose.pointFromModel(parent, pose.modelPosition(other, dest), dest);
    }
}
