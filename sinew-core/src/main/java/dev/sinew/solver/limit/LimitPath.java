package dev.sinew.solver.limit;

import static dev.sinew.solver.limit.FittedLimit.length;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;

/**
 * The way between two legal rotations that stays legal: a straight line in the limit's own three angles, in which the
 * limit is convex. They are a hinge's bend, play and twist, or a cone's swing about X, swing about Z and twist.
 */
public final class LimitPath {
    private LimitPath() {}

    /** Goes from {@code from} toward {@code to}, turning by {@code angle} at most. {@code dest} may be either. */
    public static Quaternionf step(
            FittedLimit limit, Quaternionfc from, Quaternionfc to, float angle, Quaternionf dest) {
        float x = to.x(), y = to.y(), z = to.z(), w = to.w();
        limit.toTurn(from, dest);
        float first = first(limit, dest), second = second(limit, dest), twist = twist(limit, dest);
        limit.toTurn(dest.set(x, y, z, w), dest);
        float byFirst = first(limit, dest) - first, bySecond = second(limit, dest) - second;
        float byTwist = twist(limit, dest) - twist;
        byFirst = limit.isHinge && limit.range.isFree() ? Trig.wrap(byFirst) : byFirst;
        byTwist = limit.twist.isFree() ? Trig.wrap(byTwist) : byTwist;
        // Turns about several axes at once come to no more than their sum.
        float share = Math.min(1, angle / (length(byFirst, bySecond) + Math.abs(byTwist)));
        first += share * byFirst;
        second += share * bySecond;
        twist += share * byTwist;
        if (limit.isHinge) {
            Rotations.axisAngle(1, 0, 0, first, dest).mul(0, 0, Trig.sin(second / 2), Trig.cos(second / 2));
        } else {
            float swing = length(first, second), scale = swing > 1e-6f ? Trig.sin(swing / 2) / swing : 0.5f;
            dest.set(first * scale, 0, second * scale, Trig.cos(swing / 2));
        }
        return limit.toLocal(dest.mul(0, Trig.sin(twist / 2), 0, Trig.cos(twist / 2)));
    }

    private static float first(FittedLimit limit, Quaternionf q) {
        return limit.isHinge
                ? limit.range.unwrap(limit.hingeAngle(q.x, q.y, q.z, q.w))
                : swingScale(q) * (q.x * q.w + q.z * q.y);
    }

    private static float second(FittedLimit limit, Quaternionf q) {
        return limit.isHinge ? FittedLimit.playAngle(q.x, q.y, q.z, q.w) : swingScale(q) * (q.z * q.w - q.x * q.y);
    }

    private static float twist(FittedLimit limit, Quaternionf q) {
        return limit.twist.unwrap(limit.isHinge ? FittedLimit.rollAngle(q.x, q.y, q.z, q.w) : 2 * Trig.atan2(q.y, q.w));
    }

    /** The swing's angle, over the sine and the cosine of half of it. */
    private static float swingScale(Quaternionf q) {
        float sine = length(q.x, q.z), cosine = length(q.y, q.w);
        return sine * cosine > 1e-12f ? 2 * Trig.atan2(sine, cosine) / (sine * cosine) : 0;
    }
}
