package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Turns single joints within their limits. A joint that comes in beyond its limit, as motion capture does, is left
 * there until it is turned, and is legal once it has been turned by as much as it was beyond.
 */
final class JointRotator {
    /** A turn of less than this many radians is rounding, and is not made. */
    static final float ROUNDING = 2e-6f;
    /**
     * However far beyond its limit a joint was, it is legal after a turn of this many radians. Less pops; more leaves
     * moved joints illegal.
     */
    static final float LEGALISING_TURN = 0.15f;
    /** A turn fades out as the goal's squared distance from the joint falls under this share of the point's. */
    private static final float NEAR_JOINT_SQUARED = 0.1f;

    final Limits limits;
    /** False at low detail. */
    boolean limited = true;

    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final Vector3f origin = new Vector3f();
    private final Quaternionf before = new Quaternionf();
    private final Quaternionf turn = new Quaternionf();
    private final Quaternionf legal = new Quaternionf();

    JointRotator(Limits limits) {
        this.limits = limits;
    }

    /** Turns a joint {@code share} of the way that puts a point below it in line with a goal; both in model space. */
    void aim(Pose pose, int joint, Vector3fc point, Vector3fc goal, float share) {
        int parent = pose.skeleton().parent(joint);
        pose.translation(joint, origin);
        pose.pointFromModel(parent, point, from).sub(origin);
        pose.pointFromModel(parent, goal, to).sub(origin);
        // A goal on the joint has no direction, so the turn dies away as it comes near.
        float clear = Scalars.smoothstep(0, NEAR_JOINT_SQUARED * from.lengthSquared(), to.lengthSquared());
        Rotations.scale(Rotations.fromTo(from, to, turn), share * clear, turn);
        if (size(turn) > ROUNDING) {
            pose.rotation(joint, before);
            confine(pose.turnInParent(joint, turn), joint, before);
        }
    }

    /** Turns a joint by a share of the turn, in model space, that takes {@code part} below it to {@code rotation}. */
    void orient(Pose pose, int joint, int part, Quaternionfc rotation, float share) {
        Rotations.scale(pose.modelRotation(part, turn).conjugate().premul(rotation), share, turn);
        if (size(turn) > ROUNDING) {
            pose.rotation(joint, before);
            confine(pose.turnInModel(joint, turn), joint, before);
        }
    }

    /** Brings a joint that has been turned from the local rotation {@code unturned} back toward its limit. */
    void confine(Pose pose, int joint, Quaternionfc unturned) {
        if (confine(joint, unturned, pose.rotation(joint, turn))) {
            pose.setRotation(joint, turn);
        }
    }

    /** The same for a local rotation; returns whether that changed it. */
    boolean confine(int joint, Quaternionfc unturned, Quaternionf local) {
        if (!limited || limits.violation(joint, local) == 0) {
            return false;
        }
        limits.clamp(joint, local, legal);
        float kept = keptViolation(limits.violation(joint, unturned), Rotations.angle(unturned, local));
        local.set(ResolvedEffector.mix(legal, local, kept));
        return true;
    }

    /** The share of its excess that a joint which was {@code beyond} its limit keeps after being {@code moved}. */
    static float keptViolation(float beyond, float moved) {
        return 1 - Scalars.smoothstep(0, Math.min(beyond, LEGALISING_TURN), moved);
    }

    /** The angle of a small turn, and less than that of a large one. */
    static float size(Quaternionfc turn) {
        return 2 * Vector3f.length(turn.x(), turn.y(), turn.z());
    }
}
