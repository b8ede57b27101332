package dev.sinew.solver.limb;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.solver.limit.FittedLimit;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

/**
 * Finds how far to turn a joint about a given axis to bring it within its limit.
 *
 * <p>The nearest legal angle jumps from one end of a forbidden arc to the other. So this walks instead toward the middle
 * of the best arc, and stops a little inside it. The answer is continuous, but for single points.
 */
final class SwivelSearch {
    /** The angles tried round the circle. More find narrower legal arcs, and cost more. */
    private static final int SAMPLES = 32;

    private static final float STEP = 2 * Trig.PI / SAMPLES;
    private static final float[] HALF_SINES = new float[SAMPLES], HALF_COSINES = new float[SAMPLES];
    /**
     * In radians: the walk slows to a stop over this much of the limit's angle. Less keeps nearer the unlimited pose,
     * and starts the swivel more abruptly.
     */
    private static final float SLOWDOWN_ANGLE = Trig.radians(3);
    /**
     * In radians: angles this far inside the limit are all as good, and those {@code SPREAD} worse than the best do
     * not count. More of either is smoother, and less exact.
     */
    private static final float GOOD_MARGIN = Trig.radians(10), SPREAD = Trig.radians(15);
    /**
     * The most radians that it turns for each radian of violation that this removes, which also bounds how fast it
     * turns.
     */
    private static final float MAX_GAIN = 10;
    /** In radians: within this of having the best arc right behind, the two ways round are blended. */
    private static final float OPPOSITE_BLEND = Trig.radians(40);
    /**
     * The swivel fades out as the mean direction of the good angles, from 0 to 1 long, falls under this: they lie all
     * round.
     */
    private static final float MIN_RESULTANT = 0.03f;

    static {
        for (int i = 0; i < SAMPLES; i++) {
            HALF_SINES[i] = Trig.sin(i * STEP / 2);
            HALF_COSINES[i] = Trig.cos(i * STEP / 2);
        }
    }

    private final float[] excess = new float[SAMPLES];
    // In the limit's frame: the joint turned by θ is cos(θ/2) × now + sin(θ/2) × opposite.
    private final Quaternionf now = new Quaternionf();
    private final Quaternionf opposite = new Quaternionf();

    /** The angle about {@code axis}, of the joint's parent space, that makes {@code local} legal or most nearly so. */
    float toward(FittedLimit limit, Quaternionfc local, Vector3fc axis) {
        if (limit.soft == 0 && Math.abs(limit.part(3, local.x(), local.y(), local.z(), local.w())) > limit.minLegalW) {
            return 0;
        }
        start(limit, local, axis);
        if (!(excessAt(limit, 0, 1) + limit.soft > FittedLimit.ROUNDING)) {
            return 0;
        }
        float least = Trig.PI;
        for (int i = 0; i < SAMPLES; i++) {
            excess[i] = excessAt(limit, HALF_SINES[i], HALF_COSINES[i]) + limit.soft;
            least = Math.min(least, excess[i]);
        }
        float gain = excess[0] - Math.max(0, least);
        if (!(gain > 0)) {
            return 0;
        }
        float x = 0, y = 0, total = 0, best = Math.max(least, -GOOD_MARGIN);
        for (int i = 0; i < SAMPLES; i++) {
            float weight = 1 - Scalars.smoothstep(0, SPREAD, excess[i] - best);
            x += weight * (1 - 2 * HALF_SINES[i] * HALF_SINES[i]);
            y += weight * 2 * HALF_SINES[i] * HALF_COSINES[i];
            total += weight;
        }
        float middle = Math.abs(Trig.atan2(y, x));
        float most = Math.min(Trig.PI, MAX_GAIN * gain)
                * Scalars.smoothstep(0, MIN_RESULTANT * total, FittedLimit.length(x, y));
        float slowdown = Math.min(SLOWDOWN_ANGLE, gain);
        float angle = Math.min(most, walk(middle, y < 0 ? -1 : 1, Math.max(-slowdown, least), slowdown));
        float clear = Scalars.smoothstep(0, Math.min(OPPOSITE_BLEND, angle), Trig.PI - middle);
        if (clear < 1) {
            angle = Trig.atan2(clear * Trig.sin(angle), Scalars.lerp(Trig.cos(most), Trig.cos(angle), clear));
        }
        return y < 0 ? -angle : angle;
    }

    /** As much of a turn by {@code angle} about {@code axis} as keeps {@code local} legal all the way. */
    float within(FittedLimit limit, Quaternionfc local, Vector3fc axis, float angle) {
        start(limit, local, axis);
        float last = excessAt(limit, 0, 1), allowed = 0, step = angle / SAMPLES;
        for (int i = 1; i <= SAMPLES && last < 0; i++) {
            float next = Math.max(last, excessAt(limit, Trig.sin(i * step / 2), Trig.cos(i * step / 2)));
            allowed += step * meanRamp(-last / (2 * SLOWDOWN_ANGLE), -next / (2 * SLOWDOWN_ANGLE));
            last = next;
        }
        return allowed;
    }

    /** How far a walk of at most {@code length} gets, if it slows as the least excess so far nears {@code floor}. */
    private float walk(float length, int way, float floor, float slowdown) {
        float walked = 0, last = excess[0];
        for (int i = 0; i * STEP < length && last > floor; i++) {
            float part = Math.min(1, length / STEP - i);
            float next = Math.min(last, Scalars.lerp(last, excess[(SAMPLES + way * (i + 1)) % SAMPLES], part));
            walked += part * STEP * meanRamp((last - floor) / slowdown, (next - floor) / slowdown);
            last = next;
        }
        return walked;
    }

    /** The mean of x, held between 0 and 1, as x falls evenly from {@code high} to {@code low}. */
    private static float meanRamp(float high, float low) {
        float top = Scalars.clamp(high, 0, 1), bottom = Scalars.clamp(low, 0, 1);
        if (top == bottom) {
            return top;
        }
        return (Math.max(0, high - 1) + (top - bottom) * (top + bottom) / 2) / (high - low);
    }

    private void start(FittedLimit limit, Quaternionfc local, Vector3fc axis) {
        limit.toTurn(local, now);
        limit.toTurn(
                Rotations.normalize(
                        opposite.set(axis.x(), axis.y(), axis.z(), 0).mul(local)),
                opposite);
    }

    private float excessAt(FittedLimit limit, float halfSine, float halfCosine) {
        return limit.excess(
                halfCosine * now.x + halfSine * opposite.x,
                halfCosine * now.y + halfSine * opposite.y,
                halfCosine * now.z + halfSine * opposite.z,
                halfCosine * now.w + halfSine * opposite.w);
    }
}
