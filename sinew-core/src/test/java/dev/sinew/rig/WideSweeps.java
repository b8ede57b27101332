package dev.sinew.rig;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Holds a component to the guarantees on pops and frame rate over many seeded motions, where the contract has a few. */
public final class WideSweeps {
    public static final int SEEDS = 100;

    private static final int TENTHS = 40;

    private WideSweeps() {}

    /** A new rig, and the motion of its targets. */
    public interface Sweep {
        Pose solve(float time, float dt);
    }

    /** A smooth number from -1 to 1: two sines of up to a turn in two seconds. */
    public record Wave(float firstRate, float firstPhase, float secondRate, float secondPhase) {
        public Wave(Random random) {
            this(random.nextFloat(0.5f, 1.5f), random.nextFloat(7), random.nextFloat(1.5f, 3.1f), random.nextFloat(7));
        }

        public float at(float time) {
            return 0.7f * Trig.sin(firstRate * time + firstPhase) + 0.3f * Trig.sin(secondRate * time + secondPhase);
        }
    }

    /** Three waves, each times its part of {@code size}. */
    public static Function<Float, Vector3f> waves(Random random, float x, float y, float z) {
        Wave first = new Wave(random), second = new Wave(random), third = new Wave(random);
        return time -> new Vector3f(x * first.at(time), y * second.at(time), z * third.at(time));
    }

    /** The largest turn or move of a joint in one frame at 600 Hz, over that at 60 Hz. A pop makes it near 1. */
    public static float popRatio(Supplier<Sweep> sweeps) {
        return largestStep(sweeps.get(), 60) / largestStep(sweeps.get(), 6);
    }

    private static float largestStep(Sweep sweep, int perTenth) {
        Pose first = sweep.solve(0, 0), last = new Pose(first.skeleton()).set(first);
        Quaternionf a = new Quaternionf(), b = new Quaternionf();
        Vector3f from = new Vector3f(), to = new Vector3f();
        float largest = 0, dt = 0.1f / perTenth;
        for (int frame = 1; frame <= TENTHS * perTenth; frame++) {
            Pose pose = sweep.solve(frame * dt, dt);
            for (int joint = 0; joint < pose.skeleton().jointCount(); joint++) {
                float move = last.translation(joint, from).distance(pose.translation(joint, to)) / Figures.LEG;
                float turn = Rotations.angle(last.rotation(joint, a), pose.rotation(joint, b));
                largest = Math.max(largest, Math.max(move, turn));
            }
            last.set(pose);
        }
        return largest;
    }

    /** The farthest that a joint at 30 Hz, at 60 Hz or with uneven steps is from where it is at 240 Hz, in model units. */
    public static float rateGap(Supplier<Sweep> sweeps) {
        List<Sweep> runs = Stream.generate(sweeps).limit(4).toList();
        runs.forEach(run -> run.solve(0, 0));
        Random random = new Random(6);
        float largest = 0;
        for (int tenth = 0; tenth < TENTHS; tenth++) {
            Pose fast = crossTenth(runs.get(0), tenth, 24, null);
            for (Pose other : List.of(
                    crossTenth(runs.get(1), tenth, 3, null),
                    crossTenth(runs.get(2), tenth, 6, null),
                    crossTenth(runs.get(3), tenth, 5, random))) {
                for (int joint = 0; joint < fast.skeleton().jointCount(); joint++) {
                    Vector3f at = fast.modelPosition(joint, new Vector3f());
                    largest = Math.max(largest, at.distance(other.modelPosition(joint, new Vector3f())));
                }
            }
        }
        return largest;
    }

    private static Pose crossTenth(Sweep sweep, int tenth, int steps, Random uneven) {
        float last = tenth / 10f;
        Pose pose = null;
        for (int step = 1; step <= steps; step++) {
            float jitter = uneven == null || step == steps ? 0 : 0.6f * (uneven.nextFloat() - 0.5f);
            float time = (tenth + (step + jitter) / steps) / 10f;
            pose = sweep.solve(time, time - last);
            last = time;
        }
        return pose;
    }

    /** The seeds whose figure is not below the bound, with their figures. It prints a summary. */
    public static Map<Integer, Float> failures(String what, float bound, IntToDoubleFunction figure) {
        double[] figures = IntStream.range(0, SEEDS).mapToDouble(figure).toArray();
        Map<Integer, Float> failures = new TreeMap<>();
        IntStream.range(0, SEEDS)
                .filter(seed -> !(figures[seed] < bound))
                .forEach(seed -> failures.put(seed, (float) figures[seed]));
        Arrays.sort(figures);
        System.out.printf(
                "%s: median %.4f, worst %.4f, %d of %d not below %.4f%n",
                what, figures[SEEDS / 2], figures[SEEDS - 1], failures.size(), SEEDS, bound);
        return failures;
    }
}
