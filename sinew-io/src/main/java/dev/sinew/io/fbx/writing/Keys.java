package dev.sinew.io.fbx.writing;

import dev.sinew.InputException;
import dev.sinew.io.fbx.scene.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import org.joml.Vector3fc;

/** Linear keys of a number or a vector, at rising frames, on their way to one curve for each component. */
final class Keys {
    final int width;
    private final List<Double> frames = new ArrayList<>();
    private final List<Vector3fc> values = new ArrayList<>();

    Keys(int width) {
        this.width = width;
    }

    static Keys of(double[] frames, int width, DoubleFunction<Vector3fc> valueAt) {
        Keys keys = new Keys(width);
        Arrays.stream(frames).forEach(frame -> keys.add(frame, valueAt.apply(frame)));
        return keys;
    }

    /** Keeps {@code value} itself. */
    void add(double frame, Vector3fc value) {
        if (!value.isFinite()) {
            throw new InputException("its value at frame " + (float) frame + " is too large for the file's unit");
        }
        frames.add(frame);
        values.add(value);
    }

    long[] ticks(Clock clock, long start) {
        return frames.stream().mapToLong(frame -> start + clock.ticks(frame)).toArray();
    }

    float[] component(int axis) {
        float[] all = new float[values.size()];
        for (int key = 0; key < all.length; key++) {
            all[key] = values.get(key).get(axis);
        }
        return all;
    }
}
