package dev.sinew.math;

/**
 * Trigonometry from the basic operations alone, so that every JVM gives the same bits. ({@code Math} does not promise
 * that, and {@code StrictMath} is slow on some JDKs and allocates on others.) Results are within a float's rounding.
 * Angles are radians.
 */
public final class Trig {
    public static final float PI = (float) Math.PI;

    private static final double TAN_PI_8 = 0.41421356237309503;
    private static final double LN_2 = 0.6931471805599453;

    private Trig() {}

    /** Converts degrees to radians. */
    public static float radians(float degrees) {
        return (float) (degrees * (Math.PI / 180));
    }

    /** Converts radians to degrees. */
    public static float degrees(float radians) {
        return (float) (radians * (180 / Math.PI));
    }

    /** The sine of an angle in radians. */
    public static float sin(float angle) {
        return (float) sine(angle);
    }

    /** The cosine of an angle in radians. */
    public static float cos(float angle) {
        return (float) sine(angle + Math.PI / 2);
    }

    /** The angle of the point (x, y), from -π to π; 0 at the origin. */
    public static float atan2(float y, float x) {
        return (float) angleOf(y, x);
    }

    /** The arc cosine, with the argument clamped to ±1. */
    public static float acos(float cosine) {
        double c = Scalars.clamp(cosine, -1, 1);
        return (float) angleOf(Math.sqrt(1 - c * c), c);
    }

    /** The arc sine, with the argument clamped to ±1. */
    public static float asin(float sine) {
        double s = Scalars.clamp(sine, -1, 1);
        return (float) angleOf(s, Math.sqrt(1 - s * s));
    }

    /** The same direction as an angle from -π to π. */
    public static float wrap(float angle) {
        return (float) (angle - 2 * Math.PI * Math.rint(angle / (2 * Math.PI)));
    }

    /** e to the power x. */
    public static float exp(float x) {
        return (float) powerOfTwo(x / LN_2);
    }

    /** 2 to the power x. */
    public static float exp2(float x) {
        return (float) powerOfTwo(x);
    }

    /** Takes out whole half turns. For the usual angles, a branch finds their number sooner than rounding does. */
    private static double sine(double angle) {
        if (angle > 0 && angle < 1.57) {
            return sineSeries(angle);
        }
        if (angle > 1.571 && angle < 4.71) {
            return -sineSeries(angle - Math.PI);
        }
        double halfTurns = Math.rint(angle * (1 / Math.PI));
        double value = sineSeries(angle - halfTurns * Math.PI);
        return ((long) halfTurns & 1) == 0 ? value : -value;
    }

    /** Taylor's series to x¹³. */
    private static double sineSeries(double x) {
        double x2 = x * x;
        double x4 = x2 * x2;
        double high = (1.0 / 362880 - x2 * (1.0 / 39916800)) + x4 * (1.0 / 6227020800L);
        return x * ((1 - x2 * (1.0 / 6)) + x4 * ((1.0 / 120 - x2 * (1.0 / 5040)) + x4 * high));
    }

    /** Folds the point into the first eighth of a half turn, where Gregory's series to t¹⁹ is enough. */
    private static double angleOf(double y, double x) {
        boolean steep = Math.abs(y) > Math.abs(x);
        double small = Math.abs(steep ? x : y);
        double large = Math.abs(steep ? y : x);
        if (large == 0) {
            return 0;
        }
        boolean shifted = small > TAN_PI_8 * large;
        double t = shifted ? (small - large) / (small + large) : small / large;
        double t2 = t * t;
        double t4 = t2 * t2;
        double t8 = t4 * t4;
        double low = (1 - t2 * (1.0 / 3)) + t4 * (1.0 / 5 - t2 * (1.0 / 7));
        double middle = (1.0 / 9 - t2 * (1.0 / 11)) + t4 * (1.0 / 13 - t2 * (1.0 / 15));
        double angle = t * (low + t8 * (middle + t8 * (1.0 / 17 - t2 * (1.0 / 19)))) + (shifted ? Math.PI / 4 : 0);
        angle = steep ? Math.PI / 2 - angle : angle;
        angle = x < 0 ? Math.PI - angle : angle;
        return y < 0 ? -angle : angle;
    }

    private static double powerOfTwo(double x) {
        if (x < -160 || x > 160) {
            return x < 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        double whole = Math.rint(x);
        double r = (x - whole) * LN_2;
        double r2 = r * r;
        double high = (1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720 + r * (1.0 / 5040) + r2 * (1.0 / 40320));
        double series = 1 + r + r2 * (0.5 + r * (1.0 / 6) + r2 * high);
        return series * Double.longBitsToDouble(((long) whole + 1023) << 52);
    }
}
