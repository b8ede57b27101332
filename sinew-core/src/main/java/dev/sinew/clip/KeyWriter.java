package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;

/** Writes a pose into a clip at one time. */
public final class KeyWriter {
    /** A key this near, in seconds, is the same key. */
    private static final float SAME_TIME = 1e-5f;
    /** A smaller difference, relative to the value's size, is rounding. */
    private static final float SAME_VALUE = 5e-7f;

    private KeyWriter() {}

    /**
     * A copy of the clip that gives {@code pose} at {@code time}, in seconds. Only the properties in which the pose
     * differs from the clip get a key; all other keys, and each track's interpolation, stay. A property that never
     * moved is also keyed, as it was, at the clip's key times on either side, so that the change does not spread over
     * the whole clip.
     */
    public static Clip key(Clip clip, float time, Pose pose) {
        if (!(time >= 0 && Float.isFinite(time))) {
            throw new InputException("cannot key at " + time + " s: the time must be 0 or more");
        }
        float[] wanted = new Pose(clip.skeleton()).set(pose).locals();
        float[] played = clip.sample(time, new Pose(clip.skeleton())).locals();
        float[] neighbours = neighbours(clip, time);
        Clip.Builder builder = clip.toBuilder();
        for (int joint = 0; joint < clip.skeleton().jointCount(); joint++) {
            for (Property property : Property.values()) {
                int at = property.index(joint);
                float[] old = Arrays.copyOfRange(played, at, at + property.width());
                float[] value = Arrays.copyOfRange(wanted, at, at + property.width());
                if (property == Property.ROTATION) {
                    alignSign(value, old);
                }
                if (differ(old, value)) {
                    Curve curve = clip.curve(joint, property)
                            .orElseGet(() -> property.curve(KeyTimes.of(time), Interpolation.LINEAR, old));
                    for (float pin : curve.isConstant() ? neighbours : new float[0]) {
                        curve = keyNear(curve.times(), pin) < 0 ? withKey(property, curve, pin, old) : curve;
                    }
                    builder.track(new Track(joint, property, withKey(property, curve, time, value)));
                    builder.duration(Math.max(time, clip.duration()));
                }
            }
        }
        return builder.build();
    }

    /** The nearest key times of any track before and after {@code time}, where there are any. */
    private static float[] neighbours(Clip clip, float time) {
        float before = Float.NEGATIVE_INFINITY, after = Float.POSITIVE_INFINITY;
        for (KeyTimes times : clip.tracks().stream()
                .map(track -> track.curve().times())
                .distinct()
                .toList()) {
            for (float key : times.toArray()) {
                before = key < time - SAME_TIME ? Math.max(before, key) : before;
                after = key > time + SAME_TIME ? Math.min(after, key) : after;
            }
        }
        if (Float.isInfinite(before)) {
            return Float.isInfinite(after) ? new float[0] : new float[] {after};
        }
        return Float.isInfinite(after) ? new float[] {before} : new float[] {before, after};
    }

    private static Curve withKey(Property property, Curve curve, float time, float[] value) {
        int width = curve.width();
        boolean cubic = curve.interpolation() == Interpolation.CUBIC;
        int stride = cubic ? 3 * width : width;
        float[] times = curve.times().toArray(), values = curve.values();
        int key = keyNear(curve.times(), time);
        if (key < 0) {
            key = time < times[0] ? 0 : curve.times().keyAt(time) + 1;
            times = inserted(times, key, new float[] {time});
            values = inserted(values, key * stride, cubic ? cubicKey(curve, time) : value);
        } else if (curve.interpolation() == Interpolation.STEP) {
            // A step a hair later would not show at this time yet.
            times[key] = Math.min(times[key], time);
        }
        System.arraycopy(value, 0, values, key * stride + (cubic ? width : 0), width);
        return property.curve(KeyTimes.of(times), curve.interpolation(), values);
    }

    /** A key with room for its value, between tangents that have the slope which the curve has there now. */
    private static float[] cubicKey(Curve curve, float time) {
        int width = curve.width(), key = curve.times().keyAt(time);
        float s = curve.times().shareAt(key, time);
        float[] result = new float[3 * width], v = curve.values;
        for (int i = 0; s > 0 && i < width; i++) {
            int at = 3 * width * key + i;
            float span = curve.times().time(key + 1) - curve.times().time(key);
            result[i] = 6 * s * (1 - s) * (v[at + 4 * width] - v[at + width]) / span
                    + (1 - s) * (1 - 3 * s) * v[at + 2 * width]
                    + s * (3 * s - 2) * v[at + 3 * width];
            result[i + 2 * width] = result[i];
        }
        return result;
    }

    private static int keyNear(KeyTimes times, float time) {
        int key = times.keyAt(time + SAME_TIME);
        return Math.abs(times.time(key) - time) <= 2 * SAME_TIME ? key : -1;
    }

    private static float[] inserted(float[] array, int at, float[] part) {
        float[] result = Arrays.copyOf(array, array.length + part.length);
        System.arraycopy(array, at, result, at + part.length, array.length - at);
        System.arraycopy(part, 0, result, at, part.length);
        return result;
    }

    /** A cubic curve would swing the long way round to a rotation of the other sign. */
    private static void alignSign(float[] q, float[] like) {
        if (q[0] * like[0] + q[1] * like[1] + q[2] * like[2] + q[3] * like[3] < 0) {
            for (int i = 0; i < q.length; i++) {
                q[i] = -q[i];
            }
        }
    }

    private static boolean differ(float[] a, float[] b) {
        float size = 0, difference = 0;
        for (int i = 0; i < a.length; i++) {
            size = Math.max(size, Math.abs(a[i]));
            difference = Math.max(difference, Math.abs(a[i] - b[i]));
        }
        return !(difference <= SAME_VALUE * size);
    }
}
