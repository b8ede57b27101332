package dev.sinew.solver;

import static dev.sinew.math.Trig.degrees;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwoLinkMethod.RootTurn;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class TwoLinkMethodTest {
    private static Skeleton twoAndFive() {
        Skeleton.Builder builder = Skeleton.builder();
        builder.add("tip", builder.add("elbow", builder.add("root", Skeleton.NONE, 0, 0, 0), 2, 0, 0), 5, 0, 0);
        return builder.build();
    }

    @Test
    void theWorkedExampleComesOutBothWays() {
        Vector3f goal = new Vector3f(-4, 3, 0);
        for (RootTurn way : RootTurn.values()) {
            Pose pose = new Pose(twoAndFive());
            TwoLinkMethod method = new TwoLinkMethod(pose.skeleton(), 2).hinge(new Vector3f(0, 0, 1));
            assertThat(method.rootTurn(way).solve(pose, goal)).isTrue();
            assertThat(new float[] {method.distance(), method.upperLength(), method.lowerLength()})
                    .containsExactly(5, 2, 5);
            assertThat(degrees(method.elbowAngle())).isCloseTo(101.537f, within(1e-3f));
            // (2 + 5 cos θ, 5 sin θ) with cos θ = -0.2.
            assertThat(method.bentTip(new Vector3f()).distance(1, (float) Math.sqrt(24), 0))
                    .isLessThan(1e-5f);
            assertThat(Math.abs(degrees(method.heading()))).isCloseTo(180, within(1e-3f));
            assertThat(degrees(method.elevation())).isCloseTo(36.870f, within(1e-3f));
            assertThat(degrees(method.rootAngle())).isCloseTo(143.130f - 78.463f, within(1e-3f));
            assertThat(method.rootAxis(new Vector3f()).distance(0, 0, 1)).isLessThan(1e-6f);
            assertThat(Figures.position(pose, "tip").distance(goal)).isLessThan(1e-5f);
        }
    }

    @Test
    void reachesOrPointsFromAnyPose() {
        Random random = new Random(3);
        Pose pose = new Pose(twoAndFive());
        for (int i = 0; i < 500; i++) {
            pose.setRotation(0, Figures.randomRotation(random)).setRotation(1, Figures.randomRotation(random));
            float distance = 1 + 9 * random.nextFloat();
            Quaternionf direction = Figures.randomRotation(random);
            TwoLinkMethod method = new TwoLinkMethod(pose.skeleton(), 2).rootTurn(RootTurn.values()[i % 2]);
            method.solve(pose, new Vector3f(distance, 0, 0).rotate(direction));
            float possible = Math.max(3, Math.min(7, distance));
            assertThat(Figures.position(pose, "tip").distance(new Vector3f(possible, 0, 0).rotate(direction)))
                    .isLessThan(1e-4f);
            assertThat(method.error()).isCloseTo(Math.abs(possible - distance), within(1e-4f));
        }
    }

    @Test
    void theNaturalHingePutsAKneeForward() {
        Pose pose = new Pose(Figures.leg());
        new TwoLinkMethod(pose.skeleton(), 3).solve(pose, new Vector3f(0, -0.8f, 0));
        assertThat(Figures.position(pose, "knee").distance(0, -0.4f, 0.3f)).isLessThan(1e-5f);
    }
}
