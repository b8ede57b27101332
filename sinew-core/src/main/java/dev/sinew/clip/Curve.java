package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * A number, vector or rotation that is keyed over time, and holds at both ends. Immutable. Values are given key by key;
 * a {@link Interpolation#CUBIC} key has three: in-tangent, value and out-tangent. Times are seconds, and values are in
 * the space and unit of whatever the curve drives.
 */
public final class Curve {
    private static final int ROTATION_WIDTH = 4;

    private final KeyTimes times;
    private final Interpolation interpolation;
    private final int width;
    final float[] values;

    private Curve(KeyTimes times, Interpolation interpolation, int width, float[] values) {
        this.times = times;
        this.interpolation = interpolation;
        this.width = width;
        this.values = values.clone();
        if (values.length != (long) times.count() * stride()) {
            throw new InputException(times.count() + " keys need " + (long) times.count() * stride()
                    + " values, but there are " + values.length);
        }
        for (int i = 0; i < values.length; i++) {
            if (!Float.isFinite(values[i])) {
                throw new InputException("key " + i / stride() + " has the value " + values[i]);
            }
        }
    }

    /** A curve of single numbers. */
    public static Curve ofNumbers(KeyTimes times, Interpolation interpolation, float... values) {
        return new Curve(times, interpolation, 1, values);
    }

    /** A curve of (x, y, z). */
    public static Curve ofVectors(KeyTimes times, Interpolation interpolation, float... values) {
        return new Curve(times, interpolation, 3, values);
    }

    /** A curve of quaternions (x, y, z, w). Linear and step keys are normalised if they need it; signs are kept. */
    public static Curve ofRotations(KeyTimes times, Interpolation interpolation, float... values) {
        Curve curve = new Curve(times, interpolation, ROTATION_WIDTH, values);
        if (interpolation != Interpolation.CUBIC) {
            for (int at = 0; at < values.length; at += ROTATION_WIDTH) {
                if (!normalize(curve.values, at, 1e-6f)) {
                    throw new InputException("key " + at / ROTATION_WIDTH + " is no rotation: its length is "
                            + "zero or too large. No turn is (0, 0, 0, 1).");
                }
            }
        }
        return curve;
    }

    /**
     * A cubic curve through the same keys (Catmull-Rom), which starts and ends at rest. A cubic curve is returned as it
     * is.
     */
    public Curve smoothed() {
        if (interpolation == Interpolation.CUBIC) {
            return this;
        }
        float[] points = values.clone();
        for (int at = width; width == ROTATION_WIDTH && at < points.length; at += width) {
            ClipRecorder.alignWithPrevious(points, at);
        }
        float[] cubic = new float[3 * points.length];
        for (int i = 0; i < points.length; i++) {
            int key = i / width;
            int at = i + 2 * key * width;
            cubic[at + width] = points[i];
            if (key > 0 && key < times.count() - 1) {
                cubic[at] = (points[i + width] - points[i - width]) / (times.time(key + 1) - times.time(key - 1));
                cubic[at + 2 * width] = cubic[at];
            }
        }
        return new Curve(times, Interpolation.CUBIC, width, cubic);
    }

    public KeyTimes times() {
        return times;
    }

    public Interpolation interpolation() {
        return interpolation;
    }

    /** Floats in a value: 1 for numbers, 3 for vectors, 4 for rotations. */
    public int width() {
        return width;
    }

    /** The values as they were given, in a new array. */
    public float[] values() {
        return values.clone();
    }

    /** Whether the value is the same at all times. */
    public boolean isConstant() {
        int first = interpolation == Interpolation.CUBIC ? width : 0;
        for (int i = 0; i < values.length; i++) {
            int part = i % stride() - first;
            if (values[i] != (part >= 0 && part < width ? values[first + part] : 0)) {
                return false;
            }
        }
        return true;
    }

    /** The value of a curve of numbers. */
    public float number(float time) {
        requireWidth(1);
        int key = times.keyAt(time);
        return component(key, times.shareAt(key, time), 0);
    }

    /** The value of a curve of vectors. */
    public Vector3f vector(float time, Vector3f dest) {
        requireWidth(3);
        int key = times.keyAt(time);
        float share = times.shareAt(key, time);
        return dest.set(component(key, share, 0), component(key, share, 1), component(key, share, 2));
    }

    /** The value of a curve of rotations. */
    public Quaternionf rotation(float time, Quaternionf dest) {
        requireWidth(ROTATION_WIDTH);
        int key = times.keyAt(time);
        float share = times.shareAt(key, time);
        if (interpolation == Interpolation.LINEAR && share > 0) {
            float[] v = values;
            int a = key * ROTATION_WIDTH, b = a + ROTATION_WIDTH;
            float dot = v[a] * v[b] + v[a + 1] * v[b + 1] + v[a + 2] * v[b + 2] + v[a + 3] * v[b + 3];
            float near = Rotations.slerpWeight(Math.abs(dot), 1 - share);
            float far = Rotations.slerpWeight(Math.abs(dot), share) * (dot < 0 ? -1 : 1);
            return dest.set(
                    v[a] * near + v[b] * far,
                    v[a + 1] * near + v[b + 1] * far,
                    v[a + 2] * near + v[b + 2] * far,
                    v[a + 3] * near + v[b + 3] * far);
        }
        dest.set(
                component(key, share, 0), component(key, share, 1), component(key, share, 2), component(key, share, 3));
        return interpolation == Interpolation.CUBIC ? Rotations.normalize(dest) : dest;
    }

    /** Writes the value at {@code share} of the way past {@code key}. Linear rotations need a share of 0. */
    void write(int key, float share, float[] dest, int at) {
        for (int i = 0; i < width; i++) {
            dest[at + i] = component(key, share, i);
        }
        if (width == ROTATION_WIDTH && interpolation == Interpolation.CUBIC && !normalize(dest, at, 0)) {
            Arrays.fill(dest, at, at + 3, 0);
            dest[at + 3] = 1;
        }
    }

    private float component(int key, float s, int index) {
        int at = key * stride() + index;
        if (interpolation != Interpolation.CUBIC) {
            return s > 0 && interpolation == Interpolation.LINEAR
                    ? Scalars.lerp(values[at], values[at + width], s)
                    : values[at];
        }
        float from = values[at + width];
        if (s == 0) {
            return from;
        }
        float span = times.time(key + 1) - times.time(key);
        float leaving = values[at + 2 * width] * span;
        float arriving = values[at + 3 * width] * span;
        float to = values[at + 4 * width];
        return from + s * s * (3 - 2 * s) * (to - from) + s * (1 - s) * ((1 - s) * leaving - s * arriving);
    }

    private int stride() {
        return interpolation == Interpolation.CUBIC ? 3 * width : width;
    }

    private void requireWidth(int wanted) {
        if (width != wanted) {
            throw new IllegalStateException("this curve's values have " + width + " floats, not " + wanted);
        }
    }

    /** Normalises a quaternion whose squared length is further than {@code slack} from 1; false if it has none. */
    private static boolean normalize(float[] q, int at, float slack) {
        float squared = q[at] * q[at] + q[at + 1] * q[at + 1] + q[at + 2] * q[at + 2] + q[at + 3] * q[at + 3];
        if (squared < 1e-12f || !Float.isFinite(squared)) {
            return false;
        }
        if (Math.abs(squared - 1) > slack) {
            float scale = 1 / Scalars.sqrt(squared);
            for (int i = at; i < at + ROTATION_WIDTH; i++) {
                q[i] *= scale;
            }
        }
        return true;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Curve that
                && interpolation == that.interpolation
                && times.equals(that.times)
                && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return 31 * times.hashCode() + Arrays.hashCode(values);
    }
}
