package dev.sinew.clip.internal;

import dev.sinew.clip.KeyTimes;
import java.util.Arrays;

/**
 * The keys of a file or an engine, where several may share a time. That is a jump: the first of them is moved earlier by
 * the least that a float allows, and any between it and the last are dropped.
 */
public final class StoredKeys {
    private final KeyTimes times;
    private final int[] kept;
    private final boolean repeats;

    /** Times that fall, or are not finite, are refused as by {@link KeyTimes#of}. */
    public StoredKeys(float[] stored) {
        float[] rising = new float[stored.length];
        int[] indices = new int[stored.length];
        int count = 0;
        boolean repeated = false;
        for (int key = 0; key < stored.length; key++) {
            float time = stored[key];
            if (key + 1 < stored.length && stored[key + 1] == time) {
                repeated = true;
                time = Math.nextDown(time);
                if (count == 0 || time <= rising[count - 1]) {
                    continue;
                }
            }
            rising[count] = time;
            indices[count++] = key;
        }
        times = KeyTimes.of(Arrays.copyOf(rising, count));
        kept = Arrays.copyOf(indices, count);
        repeats = repeated;
    }

    public KeyTimes times() {
        return times;
    }

    /** Which stored key a key of {@link #times} is. */
    public int stored(int key) {
        return kept[key];
    }

    /** The same for every key, in a new array. */
    public int[] stored() {
        return kept.clone();
    }

    public boolean hasRepeats() {
        return repeats;
    }
}
