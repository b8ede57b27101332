package dev.sinew.bench;

import static dev.sinew.bench.FrameWorkload.CHARACTERS;

import dev.sinew.body.Detail;
import dev.sinew.body.FullBody;
import dev.sinew.body.Steps;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import java.util.concurrent.TimeUnit;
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
 * The frame of {@link FrameBenchmark#single} with full-body IK for its rig. Both feet, both hands and the head pull, and
 * the head and the right hand are always out of their own reach, so every frame moves the whole body.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 12, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@OperationsPerInvocation(CHARACTERS)
@State(Scope.Thread)
public class FullBodyBenchmark {
    private final FrameBenchmark frame = new FrameBenchmark();
    private final FrameBenchmark.Characters full = characters(Steps.ALL, Detail.FULL);
    private final FrameBenchmark.Characters low = characters(Steps.ALL, Detail.LOW);
    private final FrameBenchmark.Characters upperBody = characters(Steps.UPPER_BODY, Detail.FULL);

    @Benchmark
    public float full() {
        return frame.single(full);
    }

    @Benchmark
    public float low() {
        return frame.single(low);
    }

    /** The same five effectors, with only the steps of the upper body. */
    @Benchmark
    public float upperBody() {
        return frame.single(upperBody);
    }

    private static FrameBenchmark.Characters characters(Steps steps, Detail detail) {
        FrameWorkload workload = new FrameWorkload();
        FrameBenchmark.Characters all = new FrameBenchmark.Characters();
        for (int i = 0; i < CHARACTERS; i++) {
            all.rigs[i] = new Rig(workload.body);
            FullBody whole =
                    all.rigs[i].add(FullBody.of(workload.body).steps(steps).detail(detail));
            Vector3f[] goals = FrameWorkload.goals(i);
            goals[3].add(0, -0.35f, 0.35f);
            goals[4].add(-0.8f, -0.4f, -1.8f);
            for (int part = 0; part < goals.length; part++) {
                whole.effector(part < FrameWorkload.TIPS.size() ? FrameWorkload.TIPS.get(part) : Slot.HEAD)
                        .target(Target.inWorld().position(goals[part]))
                        .pull(1);
            }
        }
        return all;
    }
}
