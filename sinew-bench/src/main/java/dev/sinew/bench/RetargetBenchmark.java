package dev.sinew.bench;

import static dev.sinew.bench.FrameWorkload.CHARACTERS;
import static dev.sinew.bench.FrameWorkload.DT;

import dev.sinew.clip.Player;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.retarget.Retargeter;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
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
 * One retargeted frame: sample the {@link FrameWorkload}'s clip, move it onto as many joints in other proportions with
 * the contact pass on, and end with every model-space matrix.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class RetargetBenchmark {
    /** Characters that each follow a player of their own. */
    @State(Scope.Thread)
    public static class Characters {
        final Player[] players = new Player[CHARACTERS];
        final Retargeter[] retargeters = new Retargeter[CHARACTERS];
        final Pose[] captured = new Pose[CHARACTERS];
        final Pose[] posed = new Pose[CHARACTERS];

        public Characters() {
            this(false);
        }

        Characters(boolean avoid) {
            FrameWorkload workload = new FrameWorkload();
            Humanoid stocky = Humanoid.detect(stocky(workload.skeleton));
            for (int i = 0; i < CHARACTERS; i++) {
                players[i] = new Player(workload.clip).seek(workload.phase(i));
                retargeters[i] =
                        Retargeter.of(workload.body, stocky).avoid(avoid).floorOf(workload.clip);
                captured[i] = new Pose(workload.skeleton);
                posed[i] = new Pose(stocky.skeleton());
            }
        }

        private static Skeleton stocky(Skeleton usual) {
            Skeleton.Builder body = Skeleton.builder();
            for (int joint = 0; joint < usual.jointCount(); joint++) {
                Vector3f offset = usual.restTranslation(joint, new Vector3f()).mul(1.2f, 0.7f, 1.3f);
                body.add(usual.name(joint), usual.parent(joint), offset, new Quaternionf(), new Vector3f(1));
            }
            return body.build();
        }
    }

    /** The same with avoidance and touches, on shapes that are estimated from the joints. */
    @State(Scope.Thread)
    public static class Avoiding {
        final Characters all = new Characters(true);
    }

    @Benchmark
    @Fork(1)
    @OperationsPerInvocation(CHARACTERS)
    public float avoiding(Avoiding characters) {
        return frame(characters.all);
    }

    @Benchmark
    @Fork(1)
    @OperationsPerInvocation(CHARACTERS)
    public float frame(Characters all) {
        float sum = 0;
        for (int i = 0; i < CHARACTERS; i++) {
            all.players[i].advance(DT, all.captured[i]);
            float[] matrices = all.retargeters[i]
                    .retarget(all.captured[i], DT, all.posed[i])
                    .modelMatrices();
            sum += matrices[matrices.length - 1];
        }
        return sum;
    }
}
