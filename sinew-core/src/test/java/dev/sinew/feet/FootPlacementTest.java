package dev.sinew.feet;

import static dev.sinew.feet.Walker.BODY;
import static dev.sinew.feet.Walker.DT;
import static dev.sinew.feet.Walker.slope;
import static dev.sinew.feet.Walker.terraces;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Status;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class FootPlacementTest {
    @Test
    void hipsGoWithTheLowerFootAndTheOtherKneeBendsForward() {
        Walker walker = new Walker(terraces((x, z) -> x > 0 ? 0.1f : -0.15f)).solve(0);
        assertThat(walker.rise("leftFoot")).isCloseTo(0.1f, within(1e-5f));
        assertThat(walker.rise("rightFoot")).isCloseTo(-0.15f, within(1e-5f));
        assertThat(walker.rise("hips")).isCloseTo(-0.15f, within(1e-5f));
        assertThat(walker.at("leftLowerLeg").z).isGreaterThan(0.2f);
        assertThat(walker.turn(Slot.LEFT_FOOT)).isLessThan(0.01);
        assertThat(walker.feet.status().reached()).isTrue();
    }

    @Test
    void feetLeanWithTheSlopeByTheirShareAndUpToTheirLimit() {
        assertThat(new Walker(slope(20)).solve(0).turn(Slot.LEFT_FOOT)).isCloseTo(20, within(0.01));
        assertThat(new Walker(slope(45)).solve(0).turn(Slot.LEFT_FOOT)).isCloseTo(35, within(0.01));
        assertThat(new Walker(slope(60)).solve(0).turn(Slot.LEFT_FOOT)).isCloseTo(35, within(0.01));
        Walker half = new Walker(slope(20));
        half.feet.tilt(0.5f);
        assertThat(half.solve(0).turn(Slot.LEFT_FOOT)).isCloseTo(10, within(0.01));
    }

    @Test
    void groundThatIsMissingOutOfRangeOrOnAnotherLayerLeavesTheClipAlone() {
        for (Ground ground : new Ground[] {
            terraces((x, z) -> Float.NaN),
            terraces((x, z) -> 0.43f),
            terraces((x, z) -> -0.43f),
            slope(20).onLayer(3)
        }) {
            Walker walker = new Walker(ground).bendKnees();
            walker.feet.layers(0, 2);
            assertThat(walker.waitFor(0.1f).solved.locals()).isEqualTo(walker.animated.locals());
            assertThat(walker.feet.status().reason()).contains("no ground");
        }
        assertThat(new Walker(null).solve(0).feet.status().state()).isEqualTo(Status.State.WAITING);
    }

    @Test
    void aChangeOfGroundSettlesByItsHalfLifeAtAnyFrameRate() {
        float[][] rates = {{1 / 30f}, {1 / 60f}, {1 / 240f}, {0.01f, 0.07f, 0, 0.02f}};
        for (float step : new float[] {0.2f, -0.2f}) {
            for (float[] rate : rates) {
                Walker walker = new Walker(Walker.FLAT);
                walker.feet.smooth(0.1f);
                walker.solve(0).rig.ground(terraces((x, z) -> step));
                assertThat(walker.solve(0).rise("leftFoot")).isCloseTo(0, within(1e-6f));
                float time = 0;
                for (int frame = 0; time < 0.199f; frame++) {
                    time += rate[frame % rate.length];
                    walker.solve(rate[frame % rate.length]);
                }
                assertThat(walker.rise("leftFoot") / step).isCloseTo(0.75f, within(1e-3f));
                assertThat(walker.solve(10).rise("leftFoot")).isCloseTo(step, within(1e-5f));
            }
        }
    }

    @Test
    void aFootOnAnEdgeRestsOnWhicheverEndIsHigher() {
        assertThat(new Walker(terraces((x, z) -> z > 0.15f ? 0.17f : 0))
                        .solve(0)
                        .rise("leftFoot"))
                .isCloseTo(0.17f, within(1e-5f));
        assertThat(new Walker(terraces((x, z) -> z > -0.02f ? -0.17f : 0))
                        .solve(0)
                        .rise("leftFoot"))
                .isZero();
        assertThat(new Walker(terraces((x, z) -> z > 0.1f ? Float.NaN : -0.1f))
                        .solve(0)
                        .rise("leftFoot"))
                .as("with the toes out over a ledge")
                .isCloseTo(-0.1f, within(1e-5f));
    }

    @Test
    void aFootRisesBeforeAStepAndWithNoPop() {
        float[] largest = new float[2];
        for (int run = 0; run < 2; run++) {
            Walker walker = new Walker(terraces((x, z) -> z > 0.7f ? 0.17f : 0)).solve(0);
            int frames = run == 0 ? 30 : 300;
            for (int frame = 1; frame <= frames; frame++) {
                float before = walker.rise("leftFoot");
                walker.place(0, 0, (float) frame / frames, 0).solve(1f / frames);
                largest[run] = Math.max(largest[run], Math.abs(walker.rise("leftFoot") - before));
                Vector3f tip = walker.at("leftToesEnd");
                assertThat(tip.y).isGreaterThan(tip.z > 0.7f ? 0.17f : 0);
            }
        }
        assertThat(largest[0]).isLessThan(0.06f);
        assertThat(largest[1]).isLessThan(largest[0] / 5);
    }

    /** Decay at the half-life of 0.05 s would take 37% of the step in the first thirtieth of a second. */
    @Test
    void theHipsEaseIntoAStepDownAtAnyFrameRate() {
        for (int fps : new int[] {30, 240}) {
            Walker walker = new Walker(terraces((x, z) -> x > 0.3f ? -0.17f : 0)).solve(0);
            walker.place(0.3f, 0, 0, 0);
            for (int frame = 0; frame < fps / 30; frame++) {
                walker.solve(1f / fps);
            }
            assertThat(-walker.rise("hips")).as("at %d Hz", fps).isBetween(0.1f * 0.17f, 0.2f * 0.17f);
            assertThat(-walker.waitFor(0.15f).rise("hips")).isBetween(0.9f * 0.17f, 0.17f);
        }
    }

    @Test
    void aControllerThatJumpsUpAStepDoesNotJoltTheBody() {
        for (boolean lock : new boolean[] {false, true}) {
            Walker walker = new Walker(terraces((x, z) -> x > 0 ? 0.17f : 0)).bendKnees();
            walker.feet.lock(lock);
            Vector3f hips = walker.waitFor(0.1f).at("hips"), foot = walker.at("rightToes");
            walker.place(0, 0.17f, 0, 0).solve(1 / 240f);
            assertThat(walker.at("hips").distance(hips)).isLessThan(0.01f);
            assertThat(walker.at("rightToes").distance(foot)).isLessThan(1e-4f);
        }
    }

    @Test
    void inTheAirTheFeetEaseBackToTheClipAndOnLandingToTheGround() {
        Walker walker = new Walker(terraces((x, z) -> -0.2f));
        walker.feet.lock(true);
        walker.solve(0).feet.airborne(true);
        assertThat(walker.solve(0.05f).rise("leftFoot")).isCloseTo(-0.1f, within(1e-4f));
        assertThat(walker.feet.isPlanted(0)).isFalse();
        assertThat(walker.waitFor(2).solved.locals()).isEqualTo(walker.animated.locals());
        walker.feet.airborne(false);
        assertThat(walker.solve(0.05f).rise("leftFoot")).isCloseTo(-0.1f, within(1e-4f));
        assertThat(walker.waitFor(0.1f).feet.isPlanted(0)).isTrue();
    }

    @Test
    void solesThatTheClipSinksAreLiftedToTheGround() {
        Walker walker = new Walker(Walker.FLAT);
        walker.animated.setTranslation(0, new Vector3f(0, -0.1f, 0));
        assertThat(walker.solve(0).rise("leftFoot")).isCloseTo(0.1f - 0.02f * Figures.LEG, within(1e-4f));
    }

    @Test
    void jointLimitsHold() {
        Walker walker = new Walker(terraces((x, z) -> x > 0 ? 0.4f : -0.4f));
        Limits limits = Limits.humanoid(BODY);
        int knee = BODY.joint(Slot.LEFT_LOWER_LEG), ankle = BODY.joint(Slot.LEFT_FOOT);
        walker.solve(0);
        assertThat(limits.violation(walker.solved, knee)).isGreaterThan(0.05f);
        assertThat(limits.violation(walker.solved, ankle)).isGreaterThan(0.05f);
        walker.rig.limits(limits);
        walker.solve(DT);
        for (int joint : walker.feet.movedJoints()) {
            assertThat(limits.violation(walker.solved, joint)).isLessThan(1e-3f);
        }
        assertThat(walker.feet.status().reached()).isFalse();
    }

    @Test
    void theSoleLiesOnTheFloorFromBehindTheAnkleToTheEndOfTheToes() {
        Sole sole = Sole.of(BODY, Slot.RIGHT_FOOT);
        Pose rest = new Pose(BODY.skeleton());
        assertThat(sole.heel(rest, new Vector3f()).distance(-0.09f, 0, -0.052f)).isLessThan(1e-5f);
        assertThat(sole.ball(rest, new Vector3f()).distance(-0.09f, 0, 0.13f)).isLessThan(1e-5f);
        assertThat(sole.toe(rest, new Vector3f()).distance(-0.09f, 0, 0.2f)).isLessThan(1e-5f);
    }
}
