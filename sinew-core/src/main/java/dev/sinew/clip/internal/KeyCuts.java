package dev.sinew.clip.internal;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.internal.SizeLimit;
import dev.sinew.math.Scalars;
import java.util.Arrays;
import org.joml.Quaternionf;

/** Cuts a stretch of time out of a curve. The keys within it, and the interpolation, stay. */
public final class KeyCuts {
    /** In seconds: a key this near to an end of the stretch is that end. */
    private static final float SAME_TIME = 1e-5f;

    private KeyCuts() {}

    /** The clip between two times, starting at 0. */
    public static Clip cut(Clip clip, float from, float to) {
        Clip.Builder result = clip.toBuilder().duration(to - from);
        for (Track track : clip.tracks()) {
            Curve curve = track.curve();
            if (curve.times().count() > 1 || curve.times().last() > 0) {
                result.track(new Track(track.joint(), track.property(), cut(curve, from, to)));
            }
        }
        return result.build();
    }

    /** The curve between two times, starting at 0, with a key at each end. */
    public static Curve cut(Curve curve, float from, float to) {
        KeyTimes keys = curve.times();
        float[] old = curve.values();
        int stride = old.length / keys.count(), count = 0;
        float[] times = new float[keys.count() + 2], values = new float[times.length * stride];
        System.arraycopy(keyAt(curve, old, from), 0, values, stride * count++, stride);
        for (int key = keys.keyAt(from); key < keys.count() && keys.time(key) < to - SAME_TIME; key++) {
            float time = keys.time(key) - from;
            if (time > SAME_TIME && time > times[count - 1] && time < to - from) {
                times[count] = time;
                System.arraycopy(old, key * stride, values, stride * count++, stride);
            }
        }
        if (to > from) {
            times[count] = to - from;
            System.arraycopy(keyAt(curve, old, to), 0, values, stride * count++, stride);
        }
        values = Arrays.copyOf(values, count * stride);
        if (curve.interpolation() == Interpolation.CUBIC) {
            holdBeyondKeys(values, curve.width(), from < keys.time(0) - SAME_TIME, to > keys.last() + SAME_TIME);
        }
        return withKeys(curve, Arrays.copyOf(times, count), values);
    }

    /** A curve that starts at 0, played over and over for this long. Each lap ends just before the next starts. */
    public static Curve repeat(Curve lap, float duration) {
        float period = lap.times().last();
        float[] own = lap.values();
        int keys = lap.times().count(), stride = own.length / keys, count = 0;
        double laps = Math.ceil(duration / period);
        SizeLimit.FRAMES.check((long) (laps * keys));
        float[] times = new float[(int) (laps * keys)], values = new float[times.length * stride];
        for (int i = 0; i < times.length; i++) {
            int lapsDone = i / keys, key = i % keys;
            float time = lapsDone * period + lap.times().time(key);
            time -= key == keys - 1 ? Math.max(2 * SAME_TIME, 2 * Math.ulp(time)) : 0;
            if (count == 0 || time > times[count - 1]) {
                times[count] = time;
                System.arraycopy(own, key * stride, values, stride * count++, stride);
            }
        }
        return cut(withKeys(lap, Arrays.copyOf(times, count), Arrays.copyOf(values, count * stride)), 0, duration);
    }

    private static Curve withKeys(Curve curve, float[] times, float[] values) {
        return switch (curve.width()) {
            case 1 -> Curve.ofNumbers(KeyTimes.of(times), curve.interpolation(), values);
            case 3 -> Curve.ofVectors(KeyTimes.of(times), curve.interpolation(), values);
            default -> Curve.ofRotations(KeyTimes.of(times), curve.interpolation(), values);
        };
    }

    /** A spline's outer tangents were unused, and would bend the stretch in which it held still. */
    private static void holdBeyondKeys(float[] values, int width, boolean before, boolean after) {
        if (before && values.length > 3 * width) {
            Arrays.fill(values, 3 * width, 4 * width, 0);
        }
        if (after && values.length > 3 * width) {
            Arrays.fill(values, values.length - 4 * width, values.length - 3 * width, 0);
        }
    }

    /** A key that leaves the curve as it is: its value at that time and, for a spline, its slope on both sides. */
    private static float[] keyAt(Curve curve, float[] v, float time) {
        KeyTimes keys = curve.times();
        int key = keys.keyAt(time + SAME_TIME), width = curve.width(), stride = v.length / keys.count();
        float[] result = Arrays.copyOfRange(v, key * stride, (key + 1) * stride);
        if (Math.abs(keys.time(key) - time) <= SAME_TIME || curve.interpolation() == Interpolation.STEP) {
            return result;
        }
        float s = keys.shareAt(key, time);
        if (curve.interpolation() == Interpolation.LINEAR && width == Property.ROTATION.width()) {
            Quaternionf q = curve.rotation(time, new Quaternionf());
            return new float[] {q.x, q.y, q.z, q.w};
        }
        for (int i = 0, at = key * stride; i < width; i++, at++) {
            if (curve.interpolation() == Interpolation.LINEAR) {
                result[i] = s > 0 ? Scalars.lerp(v[at], v[at + width], s) : v[at];
            } else if (s > 0) {
                float span = keys.time(key + 1) - keys.time(key), rise = v[at + 4 * width] - v[at + width];
                float leaving = v[at + 2 * width], arriving = v[at + 3 * width];
                result[i + width] +=
                        s * s * (3 - 2 * s) * rise + span * s * (1 - s) * ((1 - s) * leaving - s * arriving);
                result[i] =
                        6 * s * (1 - s) * rise / span + (1 - s) * (1 - 3 * s) * leaving + s * (3 * s - 2) * arriving;
                result[i + 2 * width] = result[i];
            } else {
                result[i] = 0;
                result[i + 2 * width] = 0;
            }
        }
        return result;
    }
}
