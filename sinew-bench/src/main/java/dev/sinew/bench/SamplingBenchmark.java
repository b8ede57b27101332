package dev.sinew.bench;

import static dev.sinew.bench.FrameWorkload.CHARACTERS;
import static dev.sinew.bench.FrameWorkload.DT;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Player;
import dev.sinew.crowd.Crowd;
import dev.sinew.edit.ClipEditor;
import dev.sinew.edit.Edits;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.skeleton.Pose;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Sampling the {@link FrameWorkload}'s clip: as it is, or reduced so that its tracks have key times of their own. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@OperationsPerInvocation(CHARACTERS)
public class SamplingBenchmark {
    @Param({"dense", "reduced"})
    public String keys = "";

    private final Player[] players = new Player[CHARACTERS];
    private final Pose[] poses = new Pose[CHARACTERS];

    static Clip clip(FrameWorkload workload, String keys) {
        return keys.equals("dense")
                ? workload.clip
                : ClipEditor.of(workload.body)
                        .edit(workload.clip, Edits.NONE.reduce(0.002f))
                        .clip();
    }

    @Setup
    public void setUp() {
        FrameWorkload workload = new FrameWorkload();
        Clip clip = clip(workload, keys);
        for (int i = 0; i < CHARACTERS; i++) {
            players[i] = new Player(clip).seek(workload.phase(i));
            poses[i] = new Pose(workload.skeleton);
        }
    }

    @Benchmark
    public Pose[] sample() {
        for (int i = 0; i < CHARACTERS; i++) {
            players[i].advance(DT, poses[i]);
        }
        return poses;
    }

    /** The same characters in a crowd, with no components. */
    @State(Scope.Thread)
    @SuppressWarnings("NullAway.Init") // JMH calls the set-up.
    public static class Together {
        @Param({"dense", "reduced"})
        public String keys = "";

        Crowd crowd;

        @Setup
        public void join() {
            FrameWorkload workload = new FrameWorkload();
            Clip clip = clip(workload, keys);
            crowd = new Crowd(RigDefinition.of(new Rig(workload.body)), workload.skeleton);
            for (int i = 0; i < CHARACTERS; i++) {
                crowd.join(clip).player().seek(workload.phase(i));
            }
        }
    }

    /** A crowd's update always ends with the matrices, so this has those too. */
    @Benchmark
    @Warmup(iterations = 6, time = 1)
    @Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
    public void crowd(Together all) {
        all.crowd.update(DT);
    }
}
