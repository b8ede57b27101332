package dev.sinew.tracking;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import dev.sinew.solver.limit.FittedLimit;
import org.joml.Quaternionf;

/**
 * Keeps a joint that a device turns within its limit, with no jump. A clamp jumps from one side of the limit to the
 * other, and does so just where the joint is a half turn from the limit's middle. So this eases back to the middle on
 * the way there.
 */
final class LimitFold {
    /** In radians: how far before the half turn that starts, unless the limit itself reaches farther. */
    private static final float FOLD = Trig.radians(60);

    private final Limits limits;
    private final Quaternionf wanted = new Quaternionf(), clamped = new Quaternionf(), middle = new Quaternionf();

    LimitFold(Limits limits) {
        this.limits = limits;
    }

    /** From 1 down to 0 as an angle nears a half turn, for whatever would jump there. */
    static float fade(float angle) {
        return Math.min(1, (Trig.PI - Math.abs(angle)) / FOLD);
    }

    void apply(Pose pose, int joint) {
        FittedLimit limit = limits.fitted(joint);
        pose.rotation(joint, wanted);
        if (!limits.clamp(pose, joint, clamped) || limit == null || limit.isHinge) {
            return;
        }
        limit.toLocal(Rotations.axisAngle(0, 1, 0, limit.twist.middle(), middle));
        float left = Trig.PI - Rotations.angle(middle, wanted);
        float room = Math.min(FOLD, Trig.PI - Rotations.angle(middle, pose.rotation(joint, clamped)));
        if (left < room) {
            pose.setRotation(joint, Rotations.slerp(middle, clamped, Math.max(0, left) / room, clamped));
            limits.clamp(pose, joint, clamped);
        }
    }
}
