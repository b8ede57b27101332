package dev.sinew.solver.limit;

import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;

/** A range on the circle. An angle outside belongs to the nearer end, so the one jump is opposite the middle. */
public record AngleRange(float middle, float half) {
    static AngleRange of(float min, float max) {
        return new AngleRange((min + max) / 2, (max - min) / 2);
    }

    public boolean isFree() {
        return half >= Trig.PI - 1e-6f;
    }

    /** The same direction as {@code angle}, within half a turn of the middle. */
    public float unwrap(float angle) {
        return Math.abs(angle - middle) <= Trig.PI ? angle : middle + Trig.wrap(angle - middle);
    }

    /** How far the angle lies beyond the nearer end; negative inside. */
    float excess(float angle) {
        return isFree() ? -Trig.PI : Math.abs(unwrap(angle) - middle) - half;
    }

    /** The angle within the range, as {@link #ease} has it; {@code angle} itself if nothing is to be done. */
    float confine(float angle, float soft, float margin, boolean eased) {
        float offset = unwrap(angle) - middle;
        float kept = ease(Math.abs(offset), half, soft, margin, eased);
        return isFree() || kept == Math.abs(offset) ? angle : middle + Math.copySign(kept, offset);
    }

    /**
     * Holds a size {@code x} to {@code limit}. The soft zone is {@code soft} to each side of the limit, or as much of
     * that as fits. If {@code eased}, a parabola joins x to the limit across the zone; otherwise the limit is hard, and
     * moved by {@code margin} within the zone.
     */
    public static float ease(float x, float limit, float soft, float margin, boolean eased) {
        float zone = Math.min(soft, limit);
        if (!eased) {
            return Math.min(x, limit + Scalars.clamp(margin, -zone, zone));
        }
        float into = x - (limit - zone);
        return into <= 0 ? x : into >= 2 * zone ? limit : x - into * into / (4 * zone);
    }
}
