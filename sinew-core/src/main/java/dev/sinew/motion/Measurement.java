package dev.sinew.motion;

import dev.sinew.clip.KeyTimes;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** One measure of a {@link Quality} through a clip. Its values are 0 or more. Immutable. */
public final class Measurement {
    /** Faults nearer in time than this, in seconds, are one fault. */
    private static final float APART = 0.25f;

    private final String unit;
    private final KeyTimes times;
    private final int stride;
    private final float[] values;
    private final int[] joints;
    private final float mean;

    private Measurement(Builder series, String unit, double mean) {
        this.unit = unit;
        this.mean = (float) mean;
        times = series.times;
        stride = series.stride;
        values = series.values;
        joints = series.joints;
    }

    /** The unit's short name, for a label. */
    public String unit() {
        return unit;
    }

    /** 1 if every frame was measured, 2 if every second one was, and so on. */
    public int stride() {
        return stride;
    }

    /** At a frame of {@link Quality#times}. One that the {@link #stride} passed over has the last measured value. */
    public float value(int frame) {
        return values[frame];
    }

    public float mean() {
        return mean;
    }

    /** The largest value in any frame, in the measure's own unit. */
    public float max() {
        float max = 0;
        for (float value : values) {
            max = Math.max(max, value);
        }
        return max;
    }

    /** Up to {@code most} separate faults, the worst first. */
    public List<Quality.Fault> worst(int most) {
        List<Quality.Fault> faults = new ArrayList<>();
        IntStream.range(0, values.length)
                .filter(frame -> joints[frame] != Skeleton.NONE)
                .mapToObj(frame -> new Quality.Fault(frame, times.time(frame), joints[frame], values[frame]))
                .sorted(Comparator.comparingDouble(fault -> -fault.value()))
                .forEachOrdered(fault -> {
                    if (faults.size() < most
                            && faults.stream().noneMatch(worse -> Math.abs(worse.time() - fault.time()) < APART)) {
                        faults.add(fault);
                    }
                });
        return List.copyOf(faults);
    }

    /** Collects the worst joint of each measured frame. It is not added to once it has made a measurement. */
    static final class Builder {
        private final KeyTimes times;
        private final int stride;
        private final float[] values;
        /** None at a frame that has no fault of its own. */
        private final int[] joints;

        private double sum;
        private long count;

        Builder(KeyTimes times, int stride) {
            this.times = times;
            this.stride = stride;
            values = new float[times.count()];
            joints = new int[times.count()];
            Arrays.fill(joints, Skeleton.NONE);
        }

        /** NaN is no value. */
        void add(int frame, int joint, float value) {
            if (!Float.isNaN(value)) {
                sum += value;
                count++;
            }
            if (value > values[frame]) {
                Arrays.fill(values, frame, Math.min(values.length, frame + stride), value);
                joints[frame] = joint;
            }
        }

        /** With the mean of all that was added. */
        Measurement overSamples(String unit) {
            return new Measurement(this, unit, sum / Math.max(1, count));
        }

        /** With the mean of the frames' worst values. */
        Measurement overFrames(String unit) {
            double total = 0;
            for (float value : values) {
                total += value;
            }
            return new Measurement(this, unit, total / values.length);
        }
    }
}
