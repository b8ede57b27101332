package dev.sinew.io.fbx.animation;

import dev.sinew.io.fbx.container.MemoryBudget;
import java.util.Arrays;

/** Adds keys between linear ones, by halving, until they follow a function. */
final class Refinement {
    private static final int ROTATION = 4;

    private final Sampler.Function function;
    private final int width;
    private final float tolerance;
    private final MemoryBudget memory;
    private double[] frames = {};
    private float[] values = {};
    private int count;

    Refinement(Sampler.Function function, int width, float tolerance, MemoryBudget memory) {
        this.function = function;
        this.width = width;
        this.tolerance = tolerance;
        this.memory = memory;
    }

    /** @param shortest a span of fewer frames is left as it is */
    void refine(double[] grid, float[] atGrid, int halvings, double shortest) {
        frames = new double[grid.length];
        values = new float[atGrid.length];
        // One value for each depth: the end of the span that is being looked at.
        float[] ends = new float[width * (halvings + 1)];
        add(grid[0], atGrid, 0);
        for (int key = 1; key < grid.length; key++) {
            System.arraycopy(atGrid, width * key, ends, 0, width);
            reach(grid[key], ends, 0, width, shortest);
        }
    }

    /** Adds the key whose value is at {@code end}, after any that are needed on the way. From {@code free} on, {@code ends} is scratch. */
    private void reach(double frame, float[] ends, int end, int free, double shortest) {
        double from = frames[count - 1], middle = (from + frame) / 2;
        if (free < ends.length && frame - from >= shortest) {
            function.put(middle, ends, free);
            if (strays(ends, end, free)) {
                memory.spend((long) Float.BYTES * width);
                reach(middle, ends, free, free + width, shortest);
                reach(frame, ends, end, free + width, shortest);
                return;
            }
        }
        add(frame, ends, end);
    }

    /** Half way between two rotations is their sum, the short way round, at unit length. */
    private boolean strays(float[] ends, int end, int middle) {
        int start = width * (count - 1);
        float sign = 1, scale = 0.5f;
        if (width == ROTATION) {
            float between = dot(values, start, ends, end);
            sign = between < 0 ? -1 : 1;
            scale = Math.copySign(1 / (float) Math.sqrt(2 + 2 * Math.abs(between)), dot(values, start, ends, middle));
        }
        for (int i = 0; i < width; i++) {
            if (Math.abs(scale * (values[start + i] + sign * ends[end + i]) - ends[middle + i]) > tolerance) {
                return true;
            }
        }
        return false;
    }

    private static float dot(float[] a, int i, float[] b, int j) {
        return a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2] + a[i + 3] * b[j + 3];
    }

    private void add(double frame, float[] source, int at) {
        if (count == frames.length) {
            frames = Arrays.copyOf(frames, 2 * count);
            values = Arrays.copyOf(values, 2 * count * width);
        }
        frames[count] = frame;
        System.arraycopy(source, at, values, width * count++, width);
    }

    double[] frames() {
        return Arrays.copyOf(frames, count);
    }

    float[] values() {
        return Arrays.copyOf(values, width * count);
    }
}
