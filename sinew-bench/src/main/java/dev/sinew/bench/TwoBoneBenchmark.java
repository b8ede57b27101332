package dev.sinew.bench;

import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One two-bone solve, over 4,096 problems: bones 0.25 to 0.55 long, in any orientation, bent 0° to 150°, with a random
 * reachable goal and a random pole. Loading each problem into the pose is part of the time.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class TwoBoneBenchmark {
    static final int PROBLEMS = 4096;

    final Pose pose;
    final float[][] locals = new float[PROBLEMS][];
    final Vector3f[] goals = new Vector3f[PROBLEMS];
    final Vector3f[] poles = new Vector3f[PROBLEMS];
    final TwoBoneSolver solver;

    public TwoBoneBenchmark() {
        Skeleton.Builder limb = Skeleton.builder();
        limb.add("tip", limb.add("middle", limb.add("upper", Skeleton.NONE, 0, 0, 0), 0, -0.4f, 0), 0, -0.4f, 0);
        pose = new Pose(limb.build());
        solver = new TwoBoneSolver(pose.skeleton(), 0, 1, 2).hinge(new Vector3f(1, 0, 0));
        Random random = new Random(1);
        for (int i = 0; i < PROBLEMS; i++) {
            float upper = random.nextFloat(0.25f, 0.55f), lower = random.nextFloat(0.25f, 0.55f);
            pose.setTranslation(0, direction(random))
                    .setRotation(0, new Quaternionf().rotationAxis(random.nextFloat(6.28f), direction(random)))
                    .setTranslation(1, new Vector3f(0, -upper, 0))
                    .setRotation(1, new Quaternionf().rotationX((float) Math.toRadians(random.nextFloat(150))))
                    .setTranslation(2, new Vector3f(0, -lower, 0));
            locals[i] = pose.locals().clone();
            Vector3f start = pose.translation(0, new Vector3f());
            goals[i] = direction(random)
                    .mul(random.nextFloat(Math.abs(upper - lower), upper + lower))
                    .add(start);
            poles[i] = direction(random).add(start);
        }
    }

    private static Vector3f direction(Random random) {
        Vector3f direction = new Vector3f(
                (float) random.nextGaussian(), (float) random.nextGaussian(), (float) random.nextGaussian());
        Vectors.normalize(direction);
        return direction;
    }

    /** From a pose and a goal to the two rotations, which is the job that other libraries' solvers do. */
    @Benchmark
    @OperationsPerInvocation(PROBLEMS)
    public float twoBone() {
        float sum = 0;
        for (int i = 0; i < PROBLEMS; i++) {
            solver.apply(pose.setLocals(locals[i]), goals[i], poles[i]);
            sum += pose.locals()[Pose.ROTATION];
        }
        return sum;
    }

    /** The same, then forward kinematics of the limb to measure the error that is left. */
    @Benchmark
    @OperationsPerInvocation(PROBLEMS)
    public float twoBoneMeasured() {
        float sum = 0;
        for (int i = 0; i < PROBLEMS; i++) {
            sum += solver.solve(pose.setLocals(locals[i]), goals[i], poles[i]);
        }
        return sum;
    }
}
