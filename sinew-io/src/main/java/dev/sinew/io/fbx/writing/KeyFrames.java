package dev.sinew.io.fbx.writing;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Chooses when FBX gets keys for a clip's curves, in frames. All its keys are linear. */
final class KeyFrames {
    /** How long before a step its old value is keyed again, in frames. */
    private static final double STEP_LEAD = 1.0 / 128;

    /** A key this near a frame is on it: its time is only a float. */
    private static final double ON_FRAME = 0.004;

    /** A longer gap between keys is filled with frames, but with no more than so many in a whole clip. */
    private static final double LONGEST_GAP = 1.5, MOST_FILLED = 10_000;

    private static final double USUAL_RATE = 30, LOWEST_RATE = 10, HIGHEST_RATE = 240;

    private KeyFrames() {}

    /** The rate of the clips' evenly spaced keys, or else 30. */
    static double rate(List<Clip> clips) {
        return clips.stream()
                .flatMap(clip -> clip.tracks().stream())
                .map(track -> track.curve().times())
                .distinct()
                .mapToDouble(KeyFrames::rate)
                .filter(rate -> rate >= LOWEST_RATE && rate <= HIGHEST_RATE)
                .max()
                .orElse(USUAL_RATE);
    }

    /** 0 unless the keys are even, from time 0. The last may come early. */
    private static double rate(KeyTimes times) {
        int steps = times.count() - 2;
        if (steps < 2) {
            return 0;
        }
        double exact = steps / (double) times.time(steps);
        return DoubleStream.of(Math.rint(exact), exact)
                .filter(rate -> IntStream.rangeClosed(0, steps)
                        .allMatch(key -> Math.abs(times.time(key) * rate - key) < ON_FRAME))
                .findFirst()
                .orElse(0);
    }

    static double frame(float seconds, double rate) {
        double frame = seconds * rate;
        return Math.abs(frame - Math.rint(frame)) < ON_FRAME ? Math.rint(frame) : frame;
    }

    /** Rising from 0 to {@code end}: the curves' own keys, and the frames between those that are far apart. */
    static double[] of(List<Curve> curves, double end, double rate) {
        DoubleStream.Builder own = DoubleStream.builder().add(0).add(end);
        List<Curve> moving =
                curves.stream().filter(curve -> !curve.isConstant()).toList();
        for (Curve curve : moving) {
            for (int key = 0; key < curve.times().count(); key++) {
                double frame = frame(curve.times().time(key), rate);
                own.add(frame).add(curve.interpolation() == Interpolation.STEP ? frame - STEP_LEAD : frame);
            }
        }
        double[] keys = own.build()
                .filter(frame -> frame >= 0 && frame <= end)
                .sorted()
                .distinct()
                .toArray();
        double stride = Math.max(1, Math.ceil(end / MOST_FILLED));
        DoubleStream.Builder all = DoubleStream.builder().add(0);
        for (int key = 1; key < keys.length; key++) {
            if (!moving.isEmpty() && keys[key] - keys[key - 1] > LONGEST_GAP) {
                for (long i = (long) (keys[key - 1] / stride) + 1; i * stride < keys[key]; i++) {
                    all.add(i * stride);
                }
            }
            all.add(keys[key]);
        }
        return all.build().toArray();
    }

    /** When to sample a curve for a key at this frame. A step on the frame has then been taken, whatever the rounding. */
    static float seconds(Curve curve, double frame, double rate) {
        return (float) ((curve.interpolation() == Interpolation.STEP ? frame + ON_FRAME : frame) / rate);
    }
}
