package dev.sinew.math;

/** Small functions of one float. */
public final class Scalars {
    private Scalars() {}

    /** The square root, rounded to a float. */
    public static float sqrt(float x) {
        return (float) Math.sqrt(x);
    }

    /** The nearest value from {@code min} to {@code max}; NaN passes through. */
    public static float clamp(float x, float min, float max) {
        return x < min ? min : x > max ? max : x;
    }

    /** {@code from} at share 0 and {@code to} at 1; the share is not clamped. */
    public static float lerp(float from, float to, float share) {
        return from + (to - from) * share;
    }

    /** Rises from 0 at {@code start} to 1 at {@code end}, level at both. */
    public static float smoothstep(float start, float end, float x) {
        if (x <= start || x >= end) {
            return x >= end ? 1 : 0;
        }
        float t = (x - start) / (end - start);
        return t * t * (3 - 2 * t);
    }

    /** The share of a difference that is left after {@code dt}; none if {@code halfLife} is 0. */
    public static float decay(float halfLife, float dt) {
        float left = halfLife > 0 ? Trig.exp2(-dt / halfLife) : 0;
        return left < 1e-12f ? 0 : left;
    }
}
