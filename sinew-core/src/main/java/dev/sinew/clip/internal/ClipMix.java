package dev.sinew.clip.internal;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Player;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The clips that a {@link Player} or a blend space is playing, bottom up: each is blended, by its weight, over the mix of those before. */
public final class ClipMix {
    private Clip[] clips = new Clip[4];
    private float[] times = new float[4];
    private float[] weights = new float[4];
    private int size;
    private @Nullable InPlace inPlace;

    public ClipMix() {}

    public int size() {
        return size;
    }

    public Clip clip(int level) {
        return clips[level];
    }

    /** Seconds into the clip. */
    public float time(int level) {
        return times[level];
    }

    /** From 0 to 1; the first is 1. */
    public float weight(int level) {
        return weights[level];
    }

    /** What is done to each clip's pose first, if anything. */
    public @Nullable InPlace inPlace() {
        return inPlace;
    }

    /** Empties it for a new mix. */
    public void start(@Nullable InPlace inPlace) {
        size = 0;
        // Storing a reference costs a write barrier.
        if (this.inPlace != inPlace) {
            this.inPlace = inPlace;
        }
    }

    /** Keeps so many levels, and lets go of the clips that were above them. */
    @SuppressWarnings("NullAway") // Levels past the size are never read.
    public void keep(int levels) {
        size = levels;
        if (levels == 0) {
            inPlace = null;
        }
        for (int level = levels; level < clips.length && clips[level] != null; level++) {
            clips[level] = null;
        }
    }

    public void add(Clip clip, float time, float weight) {
        if (size == clips.length) {
            clips = Arrays.copyOf(clips, 2 * size);
            times = Arrays.copyOf(times, 2 * size);
            weights = Arrays.copyOf(weights, 2 * size);
        }
        if (clips[size] != clip) {
            clips[size] = clip;
        }
        times[size] = time;
        weights[size++] = weight;
    }
}
