package dev.sinew.io.fbx.animation;

/**
 * The slopes of a cubic curve at its keys, for each frame. A file states only those that an animator set; the rest
 * follow from the neighbouring keys. The rules were fitted to curves that Maya and MotionBuilder exported.
 */
final class Tangents {
    /** A bias beyond this moves the slope further the same way: {@link #EXCESS_SLOPE} a second times the excess squared. */
    private static final double EXCESS_BIAS = 5, EXCESS_SLOPE = 40;

    private static final double PERCENT = 100;

    private final double[] frames;
    private final float[] values;
    private final KeyAttributes attributes;
    private final double framesPerSecond;

    Tangents(double[] frames, float[] values, KeyAttributes attributes, double framesPerSecond) {
        this.frames = frames;
        this.values = values;
        this.attributes = attributes;
        this.framesPerSecond = framesPerSecond;
    }

    /** Leaving a key that is not the last. */
    double right(int key) {
        if (attributes.has(key, KeyAttributes.TCB)) {
            return kochanekBartels(key, 1);
        }
        double stated = attributes.number(key, 0);
        return isAutomatic(key) ? automatic(key, stated / PERCENT) : stated / framesPerSecond;
    }

    /** Arriving at a key that is not the first. Its number is stored with the key before. */
    double left(int key) {
        if (attributes.has(key, KeyAttributes.TCB)) {
            return kochanekBartels(key, -1);
        }
        double stated = attributes.has(key - 1, KeyAttributes.TCB) ? 0 : attributes.number(key - 1, 1);
        return isAutomatic(key) ? automatic(key, -stated / PERCENT) : stated / framesPerSecond;
    }

    private boolean isAutomatic(int key) {
        return attributes.has(key, KeyAttributes.AUTO)
                && !attributes.has(key, KeyAttributes.USER | KeyAttributes.CONSTANT);
    }

    /** @param bias from -1, which follows the chord that arrives, to 1, which follows the one that leaves */
    private double automatic(int key, double bias) {
        boolean progressive = attributes.has(key, KeyAttributes.PROGRESSIVE);
        if (key == 0 || key == values.length - 1) {
            return progressive ? 0 : chord(key == 0 ? 0 : key - 1) + excess(bias);
        }
        double in = chord(key - 1), out = chord(key);
        if (attributes.has(key, KeyAttributes.CLAMP) && (in == 0 || out == 0)) {
            return 0;
        }
        double mean = (in + out) / 2;
        double slope = attributes.has(key, KeyAttributes.TIME_INDEPENDENT)
                ? slope(key - 1, key + 1)
                : mean + bias * (out - mean) + (out < in ? -excess(bias) : excess(bias));
        if (!progressive) {
            return slope;
        }
        // Neither handle may pass the value of the key that it points to.
        double steepest = Math.min(
                Math.abs(in) / attributes.nextLeftWeight(key - 1), Math.abs(out) / attributes.rightWeight(key));
        return in * out > 0 && in * slope > 0 ? Math.copySign(Math.min(Math.abs(slope), steepest), slope) : 0;
    }

    private double excess(double bias) {
        double beyond = Math.max(0, Math.abs(bias) - EXCESS_BIAS);
        return Math.copySign(EXCESS_SLOPE * beyond * beyond, bias) / framesPerSecond;
    }

    /** @param side 1 for the right, -1 for the left */
    private double kochanekBartels(int key, int side) {
        double tension = attributes.number(key, 0),
                continuity = side * attributes.number(key, 1),
                bias = attributes.number(key, 2);
        boolean first = key == 0, last = key == values.length - 1;
        double in = first ? 0 : (1 + continuity) * (1 + bias) * chord(key - 1);
        double out = last ? 0 : (1 - continuity) * (1 - bias) * chord(key);
        return (1 - tension) * (in + out) / (first || last ? 1 : 2);
    }

    private double chord(int key) {
        return slope(key, key + 1);
    }

    private double slope(int from, int to) {
        return frames[to] > frames[from] ? ((double) values[to] - values[from]) / (frames[to] - frames[from]) : 0;
    }
}
