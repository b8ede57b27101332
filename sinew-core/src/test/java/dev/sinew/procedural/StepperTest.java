package dev.sinew.procedural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.ground.Ground;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StepperTest {
    private static final Vector3f UP = new Vector3f(0, 1, 0), FORWARD = new Vector3f(0, 0, 1), STILL = new Vector3f();
    private static final float DT = 1f / 60;

    private static Stepper stepper(int legs) {
        List<Vector3f> homes = IntStream.range(0, legs)
                .mapToObj(leg -> new Vector3f(leg % 2 == 0 ? 0.1f : -0.1f, 0, -0.4f * (leg - leg % 2)))
                .toList();
        return new Stepper(UP, FORWARD, 1, homes);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 6, 8, 12})
    void everyFootStepsAStrideAndHalfOfThemAreAlwaysDown(int legs) {
        Stepper stepper = stepper(legs).pace(1.2f, 1.2f);
        Vector3f[] last = new Vector3f[legs];
        int strides = 0;
        for (int frame = 0; frame < 600; frame++) {
            stepper.advance(DT, new Vector3f(0, 0, frame * DT), 0, FORWARD, 0);
            int down = 0;
            for (int leg = 0; leg < legs; leg++) {
                Foot foot = stepper.foot(leg);
                if (foot.isPlanted()) {
                    down++;
                    if (frame > 200 && !foot.position().equals(last[leg])) {
                        assertThat(foot.position().distance(last[leg])).isCloseTo(1.2f, within(0.01f));
                        strides++;
                    }
                    last[leg] = new Vector3f(foot.position());
                }
            }
            assertThat(down).isGreaterThanOrEqualTo(legs / 2);
        }
        assertThat(strides).isBetween(5 * legs, 6 * legs);
    }

    @Test
    void fourLegsLandHindThenForeOnEachSide() {
        Stepper stepper = stepper(4);
        List<Integer> landings = new ArrayList<>();
        boolean[] inAir = new boolean[4];
        for (int frame = 0; frame < 400; frame++) {
            stepper.advance(DT, new Vector3f(0, 0, frame * DT), 0, FORWARD, 0);
            for (int leg = 0; leg < 4; leg++) {
                if (inAir[leg] && stepper.foot(leg).isPlanted()) {
                    landings.add(leg);
                }
                inAir[leg] = !stepper.foot(leg).isPlanted();
            }
        }
        assertThat(landings).containsSequence(2, 0, 3, 1, 2, 0, 3, 1);
    }

    @Test
    void aBodyThatOnlySwaysTakesNoStep() {
        Stepper stepper = stepper(2);
        for (int frame = 0; frame < 300; frame++) {
            float sway = (float) Math.sin(frame * 0.05);
            stepper.advance(DT, new Vector3f(0.04f * sway, 0, 0), 0.15f * sway, STILL, 0);
            assertThat(stepper.isStepping()).isFalse();
        }
    }

    @Test
    void feetThatAreLeftBehindComeHomeAndRest() {
        Stepper stepper = stepper(2);
        Vector3f body = new Vector3f();
        for (int frame = 0; frame < 300; frame++) {
            float share = Math.min(1, frame / 30f);
            stepper.advance(DT, body.set(0, 0, 0.3f * share), share * (float) Math.PI / 2, STILL, 0);
        }
        assertThat(stepper.isStepping()).isFalse();
        assertThat(stepper.foot(0).position().distance(0, 0, 0.2f)).isLessThan(0.06f);
        assertThat(stepper.foot(1).position().distance(0, 0, 0.4f)).isLessThan(0.06f);
    }

    @Test
    void feetDoNotCrossGoingSideways() {
        Stepper stepper = stepper(2);
        for (int frame = 0; frame < 400; frame++) {
            stepper.advance(DT, new Vector3f(0.6f * frame * DT, 0, 0), 0, new Vector3f(0.6f, 0, 0), 0);
            assertThat(stepper.foot(0).position().x()
                            - stepper.foot(1).position().x())
                    .isGreaterThan(0.1f);
        }
    }

    private static float stair(float z) {
        return 0.2f
                * (float) (Math.min(6, Math.max(0, Math.floor(z / 0.35)))
                        - Math.min(6, Math.max(0, Math.floor(z / 0.35) - 10)));
    }

    @Test
    void solesLieWhollyOnOneStairAndPassOverEveryEdge() {
        Ground stairs = (origin, direction, max, layers, hit) -> {
            float distance = origin.y() - stair(origin.z());
            return hit.set(distance, 0, 1, 0).distance() >= 0 && distance <= max;
        };
        Stepper stepper = stepper(2).ground(stairs).sole(0.06f, 0.22f);
        float highest = 0;
        for (float z = -1; z < 7; z += 0.6f * DT) {
            stepper.advance(DT, new Vector3f(0, stair(z), z), 0, new Vector3f(0, 0, 0.6f), 0);
            for (int leg = 0; leg < 2; leg++) {
                Foot foot = stepper.foot(leg);
                for (float along : new float[] {-0.06f, 0.22f}) {
                    assertThat(foot.position().y() - stair(foot.position().z() + along))
                            .as("the height at %s", foot.position())
                            .isBetween(-0.01f, foot.isPlanted() ? 1e-5f : 1);
                }
                highest = Math.max(highest, foot.isPlanted() ? foot.position().y() : 0);
            }
        }
        assertThat(highest).isCloseTo(1.2f, within(1e-5f));
    }

    @Test
    void aFrameThatIsNotFiniteChangesNothing() {
        Stepper stepper = stepper(2);
        stepper.advance(0.2f, STILL, 0, FORWARD, 0);
        Vector3f before = new Vector3f(stepper.foot(0).position());
        stepper.advance(DT, new Vector3f(Float.NaN), 0, FORWARD, 0);
        stepper.advance(Float.NaN, STILL, 0, FORWARD, 0);
        assertThat(stepper.foot(0).position()).isEqualTo(before);
    }

    @Test
    void aGaitForOtherLegsIsRefused() {
        assertThatThrownBy(() -> stepper(2).gait(Gait.walk(4)))
                .isInstanceOf(InputException.class)
                .hasMessage("the gait is for 4 legs, and there are 2");
    }
}
