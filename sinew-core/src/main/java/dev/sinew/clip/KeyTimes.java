package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.internal.SizeLimit;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rising times of a curve's keys, in seconds. Immutable, so that many curves can share one. */
public final class KeyTimes {
    private final float[] times;
    private final float keysPerSecond;
    private final int hash;

    private KeyTimes(float[] times) {
        if (times.length == 0) {
            throw new InputException("there are no keys; a curve needs at least one");
        }
        for (int key = 0; key < times.length; key++) {
            if (!Float.isFinite(times[key])) {
                throw new InputException("key " + key + " has the time " + times[key]);
            }
            if (key > 0 && times[key] <= times[key - 1]) {
                throw new InputException("key " + key + " at " + times[key] + " s is not later than the one before, at "
                        + times[key - 1] + " s");
            }
        }
        this.times = times;
        keysPerSecond = times.length > 1 ? (times.length - 1) / (last() - times[0]) : 0;
        hash = Arrays.hashCode(times);
    }

    /** Copies {@code times}, which must rise. */
    public static KeyTimes of(float... times) {
        return new KeyTimes(times.clone());
    }

    /** {@code count} times from 0, {@code step} seconds apart. */
    public static KeyTimes evenly(int count, double step) {
        float[] times = new float[count];
        for (int key = 0; key < count; key++) {
            times[key] = (float) (key * step);
        }
        return new KeyTimes(times);
    }

    /** Times from 0, {@code step} seconds apart, whose last is {@code duration} itself. */
    public static KeyTimes spanning(float duration, double step) {
        if (!(duration >= 0 && step > 0)) {
            throw new InputException(
                    "cannot key " + duration + " s in steps of " + (float) step + " s: the step must be above 0");
        }
        // A duration that is a whole number of steps, but for rounding, gets no extra key.
        double exact = duration / step;
        double whole = duration == 0 ? 0 : Math.max(1, Math.ceil(exact - Math.min(0.5, 2e-3 + exact * 2e-7)));
        if (!(whole < SizeLimit.FRAMES.most())) {
            throw new InputException(duration + " s at " + (float) (1 / step) + " frames a second is "
                    + SizeLimit.FRAMES.refusal((long) (whole + 1)) + ". Use a shorter clip or a lower rate.");
        }
        int steps = (int) whole;
        float[] times = new float[steps + 1];
        for (int key = 0; key < steps; key++) {
            times[key] = (float) (key * step);
        }
        times[steps] = duration;
        return new KeyTimes(times);
    }

    /** Every time that any of them has. */
    @Internal
    public static KeyTimes union(List<KeyTimes> sets) {
        float[] times = new float[sets.stream().mapToInt(KeyTimes::count).sum()];
        int filled = 0;
        for (KeyTimes set : sets) {
            System.arraycopy(set.times, 0, times, filled, set.count());
            filled += set.count();
        }
        Arrays.sort(times);
        int count = 1;
        for (float time : times) {
            if (time > times[count - 1]) {
                times[count++] = time;
            }
        }
        return new KeyTimes(Arrays.copyOf(times, count));
    }

    public int count() {
        return times.length;
    }

    /** A key's time, in seconds. */
    public float time(int key) {
        return times[key];
    }

    /** The last key's time, in seconds. */
    public float last() {
        return times[times.length - 1];
    }

    /** The last key at or before {@code time}; the first if there is none. */
    public int keyAt(float time) {
        int last = times.length - 1;
        if (time >= times[last] || !(time > times[0])) {
            return time >= times[last] ? last : 0;
        }
        int guess = Math.min((int) ((time - times[0]) * keysPerSecond), last - 1);
        if (times[guess] <= time && time < times[guess + 1]) {
            return guess;
        }
        int found = Arrays.binarySearch(times, time + 0f);
        return found >= 0 ? found : -found - 2;
    }

    /** How far {@code time} is from {@code key}, which {@link #keyAt} gave, to the next key: 0 up to 1. */
    public float shareAt(int key, float time) {
        return key + 1 < times.length && time > times[key] ? (time - times[key]) / (times[key + 1] - times[key]) : 0;
    }

    /** The times in seconds, in a new array. */
    public float[] toArray() {
        return times.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyTimes that && hash == that.hash && Arrays.equals(times, that.times);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
