package dev.sinew.io.fbx.animation;

import dev.sinew.InputException;
import dev.sinew.io.fbx.container.Node;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One number over time, as FBX keys it. Times are frames from the take's start. It is for one thread. */
final class KeyCurve {
    /** Halving a segment this often finds a time to a float's precision. */
    private static final int BISECTIONS = 26;

    private final double[] frames;
    private final float[] values;
    private final KeyAttributes attributes;
    private final Tangents tangents;
    private final Extrapolation before, after;
    private final boolean constant;

    /** The key that was last used, since a curve is read in order. */
    private int cursor;

    /** @param frames of its keys, at least one, which do not go back */
    KeyCurve(Node curve, double[] frames, double framesPerSecond) {
        this.frames = frames;
        values = curve.array("KeyValueFloat").floats();
        if (values.length != frames.length) {
            throw new InputException("it has " + frames.length + " times and " + values.length + " values");
        }
        boolean level = true;
        for (int key = 0; key < values.length; key++) {
            if (!Float.isFinite(values[key])) {
                throw new InputException("key " + key + " has the value " + values[key]);
            }
            level &= values[key] == values[0];
        }
        attributes = new KeyAttributes(curve, values.length);
        tangents = new Tangents(frames, values, attributes, framesPerSecond);
        before = Extrapolation.of(curve.child("Pre-Extrapolation"));
        after = Extrapolation.of(curve.child("Post-Extrapolation"));
        constant = values.length == 1 || (level && !attributes.mayHaveSlopes());
    }

    boolean isConstant() {
        return constant;
    }

    /** The times of its keys, which the caller must not change. Curves that are keyed alike share the array. */
    double[] frames() {
        return frames;
    }

    /** Where its value jumps. */
    DoubleStream jumps() {
        if (!attributes.anyHas(KeyAttributes.CONSTANT)) {
            return DoubleStream.empty();
        }
        // A key that takes the next one's value jumps just after its own time.
        return IntStream.range(0, values.length - 1)
                .filter(key -> attributes.has(key, KeyAttributes.CONSTANT) && values[key] != values[key + 1])
                .mapToDouble(key ->
                        attributes.has(key, KeyAttributes.NEXT) ? frames[key] + Sampler.JUMP_FRAMES : frames[key + 1]);
    }

    double value(double frame) {
        if (constant) {
            return values[0];
        }
        if (frame < frames[0]) {
            return beyond(before, frames[0] - frame, -1);
        }
        double past = frame - frames[frames.length - 1];
        return past > 0 ? beyond(after, past, 1) : within(frame);
    }

    /** @param side -1 before the first key, 1 after the last */
    private double beyond(Extrapolation rule, double distance, int side) {
        int last = values.length - 1, near = side < 0 ? 0 : last, far = last - near;
        double period = frames[last] - frames[0];
        if (rule.kind() == Extrapolation.Kind.HOLD || period == 0) {
            return values[near];
        }
        if (rule.kind() == Extrapolation.Kind.SLOPE) {
            return values[near] + side * distance * (side < 0 ? tangents.right(0) : tangents.left(last));
        }
        double cycles = Math.min(Math.floor(distance / period), rule.repetitions() - 1);
        double into = Math.min(distance - cycles * period, period);
        boolean backwards = rule.kind() == Extrapolation.Kind.MIRROR && cycles % 2 == 0;
        double value = within(backwards ? frames[near] - side * into : frames[far] + side * into);
        return rule.kind() == Extrapolation.Kind.ACCUMULATE
                ? value + (cycles + 1) * (values[near] - values[far])
                : value;
    }

    private double within(double frame) {
        int key = seek(frame);
        if (frame <= frames[key] || key == values.length - 1) {
            return values[key];
        }
        if (attributes.has(key, KeyAttributes.CONSTANT)) {
            return values[attributes.has(key, KeyAttributes.NEXT) ? key + 1 : key];
        }
        double span = frames[key + 1] - frames[key], share = (frame - frames[key]) / span;
        double from = values[key], to = values[key + 1];
        if (!attributes.has(key, KeyAttributes.CUBIC)) {
            return from + share * (to - from);
        }
        double leaving = attributes.rightWeight(key), arriving = attributes.nextLeftWeight(key);
        double along = attributes.isWeighted(key) ? parameterAt(share, leaving, 1 - arriving) : share;
        return bezier(
                from,
                from + leaving * span * tangents.right(key),
                to - arriving * span * tangents.left(key + 1),
                to,
                along);
    }

    /** The last key at or before the frame, or the first. */
    private int seek(double frame) {
        if (cursor + 1 < frames.length && frames[cursor + 1] <= frame) {
            cursor++;
        }
        if (frames[cursor] > frame || (cursor + 1 < frames.length && frames[cursor + 1] <= frame)) {
            int low = 0, high = frames.length - 1;
            while (low < high) {
                int middle = (low + high + 1) >>> 1;
                if (frames[middle] <= frame) {
                    low = middle;
                } else {
                    high = middle - 1;
                }
            }
            cursor = low;
        }
        return cursor;
    }

    /** With weighted handles, time too is a Bézier curve of the parameter. It never falls, so halving finds it. */
    private static double parameterAt(double share, double firstHandle, double secondHandle) {
        double parameter = 0.5, step = 0.25;
        for (int i = 0; i < BISECTIONS; i++, step /= 2) {
            parameter += bezier(0, firstHandle, secondHandle, 1, parameter) < share ? step : -step;
        }
        return parameter;
    }

    private static double bezier(double a, double b, double c, double d, double s) {
        double r = 1 - s;
        return r * r * (r * a + 3 * s * b) + s * s * (3 * r * c + s * d);
    }
}
