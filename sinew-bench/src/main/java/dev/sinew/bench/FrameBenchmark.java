package dev.sinew.bench;

import static dev.sinew.bench.FrameWorkload.CHARACTERS;
import static dev.sinew.bench.FrameWorkload.DT;

import dev.sinew.clip.Player;
import dev.sinew.crowd.Crowd;
import dev.sinew.motion.BlendSpace;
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
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One character's frame of the {@link FrameWorkload}: sample the clip, solve, and end with every model-space matrix. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class FrameBenchmark {
    /** Characters as a game would hold them, each with its own player, rig and pose. */
    @State(Scope.Thread)
    public static class Characters {
        final Player[] players = new Player[CHARACTERS];
        final Rig[] rigs = new Rig[CHARACTERS];
        final Pose[] poses = new Pose[CHARACTERS];

        public Characters() {
            FrameWorkload workload = new FrameWorkload();
            for (int i = 0; i < CHARACTERS; i++) {
                players[i] = new Player(workload.clip).seek(workload.phase(i));
                rigs[i] = workload.rig(i);
                poses[i] = new Pose(workload.skeleton);
            }
        }
    }

    @Benchmark
    @Fork(1)
    @OperationsPerInvocation(CHARACTERS)
    public float single(Characters all) {
        float sum = 0;
        for (int i = 0; i < CHARACTERS; i++) {
            Pose pose = all.players[i].advance(DT, all.poses[i]);
            float[] matrices = all.rigs[i].solve(pose, DT, pose).modelMatrices();
            sum += matrices[matrices.length - 1];
        }
        return sum;
    }

    /** The characters of the {@link GameWorkload}. */
    @State(Scope.Thread)
    public static class Walkers {
        final GameWorkload workload = new GameWorkload();
        final BlendSpace[] gaits = new BlendSpace[CHARACTERS];
        final Rig[] rigs = new Rig[CHARACTERS];
        final Pose[] poses = new Pose[CHARACTERS];
        int frame;

        public Walkers() {
            for (int i = 0; i < CHARACTERS; i++) {
                gaits[i] = workload.gait(i);
                rigs[i] = workload.rig(i);
                poses[i] = new Pose(workload.body.skeleton());
            }
        }
    }

    /** The frame that a game runs: blend, stride, locked feet, arms, gaze and fingers, and every matrix. */
    @Benchmark
    @Warmup(iterations = 10, time = 1)
    @Fork(1)
    @OperationsPerInvocation(CHARACTERS)
    public float game(Walkers all) {
        float sum = 0;
        all.frame = (all.frame + 1) % GameWorkload.LAP;
        for (int i = 0; i < CHARACTERS; i++) {
            all.workload.place(all.rigs[i], i, all.frame);
            all.gaits[i].advance(DT, all.poses[i]);
            float[] matrices = all.rigs[i].solve(all.poses[i], DT, all.poses[i]).modelMatrices();
            sum += matrices[matrices.length - 1];
        }
        return sum;
    }

    /** The characters of {@link #single} in a crowd. */
    @State(Scope.Thread)
    public static class Together {
        final Crowd crowd = new FrameWorkload().crowd(CHARACTERS);
    }

    /** The same work on one thread, in SIMD lanes. The matrices end in those, a lane for each character. */
    @Benchmark
    @Warmup(iterations = 8, time = 1)
    @Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
    @OperationsPerInvocation(CHARACTERS)
    public void crowd(Together all) {
        all.crowd.update(DT);
    }

    /** The characters of {@link #game} in a crowd. */
    @State(Scope.Thread)
    public static class WalkingTogether {
        final GameWorkload workload = new GameWorkload();
        final Crowd crowd = new Crowd(RigDefinition.of(workload.rig(0)), workload.body.skeleton());
        final Rig[] rigs = new Rig[CHARACTERS];
        int frame;

        public WalkingTogether() {
            for (int i = 0; i < CHARACTERS; i++) {
                rigs[i] = workload.join(crowd, i).rig();
            }
        }
    }

    /** The work of {@link #game} in a crowd, on one thread. */
    @Benchmark
    @Warmup(iterations = 15, time = 1)
    @Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
    @OperationsPerInvocation(CHARACTERS)
    public void gameCrowd(WalkingTogether all) {
        all.frame = (all.frame + 1) % GameWorkload.LAP;
        for (int i = 0; i < CHARACTERS; i++) {
            all.workload.place(all.rigs[i], i, all.frame);
        }
        all.crowd.update(DT);
    }
}
