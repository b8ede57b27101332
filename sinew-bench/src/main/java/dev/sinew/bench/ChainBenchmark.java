package dev.sinew.bench;

import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.ChainSolver;
import dev.sinew.solver.Limits;
import java.util.concurrent.TimeUnit;
import org.joml.Vector3f;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time of a chain's solve from rest, and how that of an iteration grows with the chain. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH fills the states.
public class ChainBenchmark {
    /** One of the workloads, solved to 1e-3 of the chain. */
    @State(Scope.Thread)
    public static class Solving {
        @Param
        public ChainWorkload workload;

        ChainSolver solver;
        Pose pose;
        Vector3f[] targets;
        int next;

        @Setup
        public void setUp() {
            solver = workload.solver().tolerance(1e-3f);
            pose = new Pose(ChainWorkload.skeleton(workload.bones()));
            targets = workload.targets(10_000);
        }
    }

    /** A free chain that gets three iterations, too few to finish. */
    @State(Scope.Thread)
    public static class Growing {
        @Param({"10", "100", "1000"})
        public int bones;

        @Param({"CCD", "FABRIK", "LEAST_SQUARES"})
        public ChainSolver.Method method;

        ChainSolver solver;
        Pose pose;
        Vector3f target;

        @Setup
        public void setUp() {
            Skeleton skeleton = ChainWorkload.skeleton(bones);
            solver = ChainSolver.between(Limits.none(skeleton), 0, bones);
            solver.method(method).tolerance(0).maxIterations(3);
            pose = new Pose(skeleton);
            target = new Vector3f(0.5f, 0.3f, 0.7f).mul(bones);
        }
    }

    @Benchmark
    public boolean solve(Solving state) {
        state.next = (state.next + 1) % state.targets.length;
        return state.solver.solve(state.pose.setToRest(), state.targets[state.next]);
    }

    @Benchmark
    public boolean threeIterations(Growing state) {
        return state.solver.solve(state.pose.setToRest(), state.target);
    }
}
