package dev.sinew.io.fbx.animation;

import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.fbx.container.MemoryBudget;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Turns a take's curves into linear keys: one at each frame, one at each of the file's keys, and two at a jump. Where
 * an animator's curve bends between those, it gets more. A curve that was baked or captured frame by frame does not,
 * since what lies between its frames is only the exporter's guess, and at a flip of Euler angles a wrong one.
 */
final class Sampler {
    /** How long a jump takes. */
    static final double JUMP_FRAMES = 1.0 / 128;

    /** How far the keys may be from a curve: as a share of a vector's range, and in a quaternion's components. */
    private static final float TOLERANCE = 1e-4f;

    private static final int MOST_HALVINGS = 5;

    /** A curve with this many keys, and one for about every other frame, is taken as baked. */
    private static final int FEWEST_BAKED_KEYS = 16;

    private static final double MOST_BAKED_SPACING = 2.5;

    /** A longer take with few keys is not sampled at every frame. */
    private static final int MOST_SPARSE_FRAMES = 10_000;

    /** A value that is made of the take's curves. */
    interface Function {
        void put(double frame, float[] dest, int at);
    }

    private final Take take;
    private final MemoryBudget memory;

    /** The frames and times for the last keys that had no jumps, since most curves are keyed alike. */
    private double[] lastKeys = {}, lastGrid = {};

    private KeyTimes lastTimes = KeyTimes.of(0);

    Sampler(Take take, MemoryBudget memory) {
        this.take = take;
        this.memory = memory;
    }

    /** @param width 1 for a number, 3 for a vector, 4 for a rotation */
    Curve sample(List<KeyCurve> moving, int width, Function function) {
        double[] grid = moving.isEmpty() ? new double[1] : grid(moving);
        memory.spend((long) Float.BYTES * width * grid.length);
        float[] values = new float[width * grid.length];
        for (int key = 0; key < grid.length; key++) {
            function.put(grid[key], values, width * key);
        }
        if (grid.length == 1 || moving.stream().anyMatch(Sampler::isBaked)) {
            return curve(grid, width, values);
        }
        Refinement refined =
                new Refinement(function, width, width == 4 ? TOLERANCE : TOLERANCE * range(values, width), memory);
        refined.refine(grid, values, MOST_HALVINGS, 2 * JUMP_FRAMES);
        return curve(refined.frames(), width, refined.values());
    }

    private static boolean isBaked(KeyCurve curve) {
        double[] keys = curve.frames();
        return keys.length >= FEWEST_BAKED_KEYS && keys[keys.length - 1] - keys[0] <= MOST_BAKED_SPACING * keys.length;
    }

    private static float range(float[] values, int width) {
        float range = 0, size = 0;
        for (int i = 0; i < values.length; i++) {
            range = Math.max(range, Math.abs(values[i] - values[i % width]));
            size = Math.max(size, Math.abs(values[i]));
        }
        // What moves by no more than its rounding needs no more keys.
        return Math.max(range, size / 100);
    }

    private double[] grid(List<KeyCurve> moving) {
        double[] jumps = moving.stream().flatMapToDouble(KeyCurve::jumps).toArray();
        double[] first = moving.get(0).frames();
        boolean plain = jumps.length == 0 && moving.stream().allMatch(curve -> Arrays.equals(curve.frames(), first));
        if (plain && Arrays.equals(first, lastKeys)) {
            return lastGrid;
        }
        int mostKeys =
                moving.stream().mapToInt(curve -> curve.frames().length).max().orElse(0);
        double stride =
                Math.max(1, Math.ceil(take.frames() / Math.max(MOST_SPARSE_FRAMES, MOST_BAKED_SPACING * mostKeys)));
        Times times = new Times(stride);
        for (KeyCurve curve : moving) {
            for (double key : curve.frames()) {
                times.add(key);
            }
        }
        for (double jump : jumps) {
            times.add(jump - JUMP_FRAMES);
            times.add(jump);
        }
        double[] grid = times.merged();
        if (plain) {
            lastKeys = first;
            lastGrid = grid;
        }
        return grid;
    }

    /** Every {@code stride}th frame and the take's end, and any other times that are added. */
    private final class Times {
        private final double stride;
        private final DoubleStream.Builder others = DoubleStream.builder();

        Times(double stride) {
            this.stride = stride;
            others.add(take.frames());
        }

        void add(double frame) {
            if (frame > 0 && frame < take.frames() && frame != stride * Math.rint(frame / stride)) {
                memory.spend(Double.BYTES);
                others.add(frame);
            }
        }

        double[] merged() {
            double[] extra = others.build().toArray();
            int regular = (int) Math.ceil(take.frames() / stride);
            double[] all = Arrays.copyOf(extra, extra.length + regular);
            for (int i = 0; i < regular; i++) {
                all[extra.length + i] = i * stride;
            }
            Arrays.sort(all);
            int count = 1;
            for (double frame : all) {
                if (frame > all[count - 1]) {
                    all[count++] = frame;
                }
            }
            SizeLimit.FRAMES.check(count);
            return Arrays.copyOf(all, count);
        }
    }

    private Curve curve(double[] frames, int width, float[] values) {
        boolean constant = Arrays.equals(values, width, values.length, values, 0, values.length - width);
        KeyTimes times = constant ? KeyTimes.of(0) : times(frames);
        float[] kept = constant ? Arrays.copyOf(values, width) : values;
        return switch (width) {
            case 1 -> Curve.ofNumbers(times, Interpolation.LINEAR, kept);
            case 3 -> Curve.ofVectors(times, Interpolation.LINEAR, kept);
            default -> Curve.ofRotations(times, Interpolation.LINEAR, kept);
        };
    }

    /** Late in a long take, a float cannot tell close times apart. The earlier then gives way. */
    private KeyTimes times(double[] frames) {
        float[] seconds = new float[frames.length];
        double rate = take.clock().framesPerSecond();
        for (int key = frames.length - 1; key >= 0; key--) {
            seconds[key] = (float) (frames[key] / rate);
            if (key + 1 < frames.length && seconds[key] >= seconds[key + 1]) {
                seconds[key] = Math.nextDown(seconds[key + 1]);
            }
        }
        KeyTimes times = KeyTimes.of(seconds);
        if (!times.equals(lastTimes)) {
            memory.spend((long) Float.BYTES * seconds.length);
            lastTimes = times;
        }
        return lastTimes;
    }
}
