package dev.sinew.io.bvh;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Track;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** The evenly spaced frames that a clip is written in: if it can be done, there is one at every key. */
final class Frames {
    /** How far from a frame, as a share of the frame time, a key still counts as on it. */
    private static final double ON_FRAME_TOLERANCE = 2e-3;

    private static final int LOWEST_RATE = 24;
    private static final int HIGHEST_RATE = 240;
    private static final int RESAMPLING_RATE = 120;
    private static final int MOST_DIGITS = 9;

    /** Seconds from one frame to the next. */
    final double step;

    private final float[] times;

    /** A frame is sampled at its key's own time, since an instant earlier a step key has yet to happen. */
    private Frames(double step, float duration, List<KeyTimes> keys) {
        this.step = step;
        times = KeyTimes.spanning(duration, step).toArray();
        boolean[] keyed = new boolean[times.length];
        for (KeyTimes some : keys) {
            for (float time : some.toArray()) {
                long frame = Math.round(time / step);
                if (frame >= 0 && frame < times.length && isOnFrame(time, step)) {
                    times[(int) frame] = keyed[(int) frame] ? Math.max(times[(int) frame], time) : time;
                    keyed[(int) frame] = true;
                }
            }
        }
    }

    /**
     * @param usualStep the frame time to use where the keys allow it, or say nothing
     * @param statedRate that of the clip's file, whose keys between frames only trace its curves
     */
    static Frames of(Clip clip, double usualStep, OptionalDouble statedRate, Consumer<String> warnings) {
        float duration = clip.duration();
        List<Curve> keyed = clip.tracks().stream()
                .map(Track::curve)
                .filter(curve -> curve.times().count() > 1)
                .toList();
        List<Curve> moving = keyed.stream().filter(curve -> !curve.isConstant()).toList();
        List<Curve> curves = moving.isEmpty() ? keyed : moving;
        List<KeyTimes> keys = curves.stream().map(Curve::times).distinct().toList();
        if (keys.isEmpty() || duration == 0) {
            return new Frames(usualStep, duration, List.of());
        }
        KeyTimes densest =
                keys.stream().max(Comparator.comparingInt(KeyTimes::count)).orElseThrow();
        boolean sampled = keys.size() == 1
                && densest.time(0) == 0
                && densest.last() == duration
                && curves.stream().allMatch(curve -> curve.interpolation() == Interpolation.LINEAR);
        double step = spacing(densest, densest.count() - 1, usualStep);
        boolean fineEnough =
                step * LOWEST_RATE < 1 + ON_FRAME_TOLERANCE && step * HIGHEST_RATE > 1 - ON_FRAME_TOLERANCE;
        if ((sampled || fineEnough) && allOnFrames(keys, step)) {
            return new Frames(step, duration, keys);
        }
        if (sampled && densest.count() > 3) {
            // A baked clip: even steps, then a shorter one to its last instant.
            int steps = densest.count() - 2;
            step = spacing(densest, steps, usualStep);
            if (duration - densest.time(steps) < step && onFrames(densest, steps + 1, step)) {
                return new Frames(step, duration, keys);
            }
        }
        if (statedRate.isPresent()) {
            return new Frames(round(1 / statedRate.getAsDouble(), MOST_DIGITS), duration, List.of());
        }
        for (int rate = LOWEST_RATE; rate <= HIGHEST_RATE; rate++) {
            if (allOnFrames(keys, 1.0 / rate)) {
                return new Frames(round(1.0 / rate, MOST_DIGITS), duration, keys);
            }
        }
        warnings.accept("the keys of \"" + clip.name() + "\" fit no frame rate, so it was resampled at about "
                + RESAMPLING_RATE + " frames a second");
        return new Frames(
                round(duration / Math.ceil((double) duration * RESAMPLING_RATE), MOST_DIGITS), duration, keys);
    }

    int count() {
        return times.length;
    }

    /** The time in the clip that a frame shows. */
    float time(int frame) {
        return times[frame];
    }

    /** The mean of the first steps, as the shortest decimal that gives the same keys: the one a BVH file had. */
    private static double spacing(KeyTimes keys, int steps, double usualStep) {
        double span = (double) keys.time(steps) - keys.time(0);
        if ((float) (usualStep * steps) == (float) span) {
            return usualStep;
        }
        int digits = 1;
        while (digits < MOST_DIGITS && (float) (round(span / steps, digits) * steps) != (float) span) {
            digits++;
        }
        return round(span / steps, digits);
    }

    private static double round(double value, int digits) {
        return BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue();
    }

    private static boolean allOnFrames(List<KeyTimes> keys, double step) {
        return keys.stream().allMatch(some -> onFrames(some, some.count(), step));
    }

    private static boolean onFrames(KeyTimes keys, int count, double step) {
        for (int key = 0; key < count; key++) {
            if (!isOnFrame(keys.time(key), step)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isOnFrame(float time, double step) {
        return Math.abs(time - step * Math.rint(time / step)) <= ON_FRAME_TOLERANCE * step + 2 * Math.ulp(time);
    }
}
