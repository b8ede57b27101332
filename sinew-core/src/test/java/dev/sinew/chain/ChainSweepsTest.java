package dev.sinew.chain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.rig.WideSweeps;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.ChainSolver.Method;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import dev.sinew.testing.Slow;
import java.util.Random;
import java.util.function.Function;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** An arm under a person's limits, and a tail of cones, after targets that wander in and out of reach all round them. */
@Slow
class ChainSweepsTest {
    private static final Humanoid BODY = Humanoid.detect(Figures.person());
    private static final Limits LIMITS = limits();

    private static Limits limits() {
        Limits.Builder limits = Limits.humanoid(BODY).toBuilder();
        for (int i = 1; i < 6; i++) {
            limits.set("tail" + i, JointLimit.cone(0.7f, 0.7f));
        }
        return limits.build();
    }

    /** Each method in turn, on the arm and then on the tail. */
    static WideSweeps.Sweep sweep(int seed) {
        Random random = new Random(seed * 7919L + 21);
        boolean arm = seed / 4 % 2 == 0;
        Rig rig = new Rig(BODY).limits(LIMITS);
        Target target = Target.inWorld();
        rig.add((arm ? ChainIk.of("leftHand", 3) : ChainIk.of("tail1", "tail6"))
                .solver(Method.values()[seed % 4])
                .target(target));
        Vector3f middle = arm ? new Vector3f(0.4f, 1.35f, 0.2f) : new Vector3f(0, 0.95f, -0.45f);
        Function<Float, Vector3f> path = WideSweeps.waves(random, 0.45f, 0.45f, 0.35f);
        Pose rest = new Pose(BODY.skeleton()), solved = new Pose(BODY.skeleton());
        return (time, dt) -> {
            target.position(path.apply(time).add(middle));
            return rig.solve(rest, dt, solved);
        };
    }

    @Test
    void neverPops() {
        assertThat(WideSweeps.failures("chain, pops", 1 / 1.5f, seed -> WideSweeps.popRatio(() -> sweep(seed))))
                .isEmpty();
    }

    /** In the rest the chain finds another way round at another moment. The component's page says so. */
    @Test
    void mostMoveTheSameAtAnyFrameRate() {
        assertThat(WideSweeps.failures(
                        "chain, frame rate", 0.01f * Figures.ARM, seed -> WideSweeps.rateGap(() -> sweep(seed))))
                .hasSizeLessThanOrEqualTo(4);
    }
}
