package dev.sinew.feet;

import static dev.sinew.feet.Walker.DT;
import static dev.sinew.feet.Walker.FLAT;
import static dev.sinew.feet.Walker.terraces;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.ground.Ground;
import dev.sinew.ground.MovingGround;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Figures;
import dev.sinew.testing.Garbage;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class FootLockTest {
    private static Walker locked(Ground ground) {
        Walker walker = new Walker(ground);
        walker.feet.lock(true);
        return walker.solve(0);
    }

    @Test
    void feetStayPutWhileTheBodyIsPushedAndTurnedEvenWithNoGround() {
        for (Ground ground : new Ground[] {FLAT, Walker.slope(15), null}) {
            Walker walker = locked(ground);
            Vector3f toes = walker.at("leftToes"), tip = walker.at("leftToesEnd");
            for (int frame = 1; frame <= 30; frame++) {
                walker.place(0.003f * frame, 0, 0.003f * frame, 0.01f * frame).solve(DT);
                assertThat(walker.at("leftToes").distance(toes)).isLessThan(1e-3f);
                assertThat(walker.at("leftToesEnd").distance(tip)).isLessThan(1e-3f);
                assertThat(walker.feet.isPlanted(0)).isTrue();
            }
        }
    }

    @Test
    void aFootThatIsDraggedTooFarStepsAfterTheBodyWithNoPop() {
        float[] largest = new float[2];
        for (int run = 0; run < 2; run++) {
            Walker walker = locked(FLAT);
            int frames = run == 0 ? 120 : 1200;
            float highest = 0;
            for (int frame = 1; frame <= frames; frame++) {
                Vector3f ankle = walker.at("leftFoot"), knee = walker.at("leftLowerLeg");
                walker.place(0, 0, (float) frame / frames, 0).solve(2f / frames);
                float step = Math.max(ankle.distance(walker.at("leftFoot")), knee.distance(walker.at("leftLowerLeg")));
                largest[run] = Math.max(largest[run], step);
                highest = Math.max(highest, walker.rise("leftToes"));
                assertThat(walker.at("hips").z - walker.at("leftFoot").z).isLessThan(0.35f * Figures.LEG);
            }
            assertThat(highest).isGreaterThan(0.03f);
        }
        assertThat(largest[1]).isLessThan(largest[0] / 3);
    }

    @Test
    void draggedFeetTakeTurnsToStep() {
        Walker walker = locked(FLAT);
        for (int frame = 1; frame <= 240; frame++) {
            walker.place(0, 0, 0.005f * frame, 0).solve(DT);
            assertThat(walker.feet.isPlanted(0) || walker.feet.isPlanted(1)).isTrue();
        }
    }

    @Test
    void theCallersWordOverridesDetection() {
        Walker walker = locked(FLAT);
        walker.feet.contact(0, Contact.LIFTED).contact(1, Contact.PLANTED);
        for (int frame = 1; frame <= 4; frame++) {
            walker.animated.setTranslation(0, new Vector3f(0, 0, 0.03f * frame));
            walker.solve(DT);
        }
        assertThat(walker.at("leftToes").z).isCloseTo(0.25f, within(1e-4f));
        assertThat(walker.at("rightToes").z).isCloseTo(0.13f, within(1e-4f));
        walker.feet.contact(1, Contact.LIFTED);
        assertThat(walker.solve(DT).at("rightToes").z).as("it sets off gently").isLessThan(0.135f);
        assertThat(walker.waitFor(2).solved.locals()).isEqualTo(walker.animated.locals());
        assertThatThrownBy(() -> walker.feet.contact(2, Contact.PLANTED))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no foot 2");
    }

    @Test
    void aTeleportLeavesNoFootBehind() {
        Walker walker = locked(FLAT).place(50, 0, 0, 0).solve(DT);
        assertThat(walker.solved.locals()).isEqualTo(walker.animated.locals());
    }

    @Test
    void aShortTeleportAHitchAndASnapTurnLeaveNoFootBehind() {
        for (Walker walker : List.of(
                locked(FLAT).waitFor(0.1f).place(0.55f, 0, 0, 0).solve(DT),
                locked(FLAT).waitFor(0.1f).place(0, 0, 0.6f, 0).solve(0.5f),
                locked(FLAT).waitFor(0.1f).place(0, 0, 0, 3).solve(DT))) {
            assertThat(walker.solved.locals()).isEqualTo(walker.animated.locals());
        }
    }

    @Test
    void feetSettleBackToTheClipsStanceAfterATurnThatIsTooSmallForAStep() {
        Walker walker = locked(FLAT);
        for (int frame = 1; frame <= 30; frame++) {
            walker.place(0, 0, 0, 0.01f * frame).solve(DT);
        }
        assertThat(walker.turn(Slot.LEFT_FOOT)).isGreaterThan(15);
        walker.waitFor(1.2f);
        assertThat(walker.turn(Slot.LEFT_FOOT)).isLessThan(0.01);
        assertThat(walker.turn(Slot.RIGHT_FOOT)).isLessThan(0.01);
    }

    @Test
    void aJumpLetsTheFeetGoWithoutBeingAnnounced() {
        Walker walker = locked(FLAT);
        for (int frame = 1; frame <= 36; frame++) {
            float time = frame * DT;
            walker.place(0, 3 * time - 5 * time * time, 0, 0).solve(DT);
            if (frame >= 12 && frame < 34) {
                assertThat(walker.rise("leftFoot")).as("in frame %d", frame).isGreaterThan(-0.01f);
                assertThat(walker.feet.isPlanted(0)).isFalse();
            }
        }
        assertThat(walker.waitFor(0.2f).feet.isPlanted(0)).isTrue();
    }

    @Test
    void plantedFeetRideAPlatformThatMovesAndTurnsAtAnyFrameRate() {
        for (int rate : new int[] {30, 240}) {
            MovingGround deck = new MovingGround(FLAT);
            Walker walker = new Walker(deck).place(2, 0, 0, 0);
            walker.feet.lock(true);
            walker.solve(0);
            for (int frame = 1; frame <= 3 * rate; frame++) {
                float time = (float) frame / rate;
                Vector3f position = new Vector3f(3 * time, 0.5f * time * time, 0);
                Quaternionf turn = new Quaternionf().rotationY(0.8f * time);
                deck.moveTo(position, turn, 1f / rate);
                // The character is carried, and also drifts over the deck.
                walker.rig.place(new Vector3f(2, 0, 0.03f * time).rotate(turn).add(position), turn);
                Vector3f onDeck =
                        walker.solve(1f / rate).at("leftToes").sub(position).rotate(turn.conjugate());
                assertThat(onDeck.distance(2.09f, 0.02f, 0.13f))
                        .as("at %s s", time)
                        .isLessThan(0.005f);
            }
        }
    }

    @Test
    void theHeelLiftsBeforeTheHipsDrop() {
        Walker shallow = locked(terraces((x, z) -> x > 0 ? -0.02f : 0));
        assertThat(shallow.rise("hips")).isZero();
        assertThat(shallow.rise("leftToes")).isCloseTo(-0.02f, within(1e-4f));
        assertThat(shallow.turn(Slot.LEFT_FOOT)).isGreaterThan(5);
        assertThat(shallow.turn(Slot.LEFT_TOES)).isLessThan(0.01);

        Walker deep = locked(terraces((x, z) -> x > 0 ? -0.2f : 0));
        assertThat(deep.rise("hips")).isBetween(-0.18f, -0.15f);
        assertThat(deep.rise("leftToes")).isCloseTo(-0.2f, within(1e-4f));
    }

    @Test
    void stairsAndPlatformsMakeNoGarbage() {
        MovingGround escalator = new MovingGround(terraces((x, z) -> 0.17f * (float) Math.floor(z / 0.3f)));
        Walker walker = locked(escalator);
        Vector3f position = new Vector3f();
        Quaternionf turn = new Quaternionf();
        assertThat(Garbage.bytes(300, frame -> {
                    float z = 0.02f * (frame % 100);
                    escalator.moveTo(position.set(0, 0, 0.1f * z), turn, DT);
                    walker.rig.place(position.set(0, z / 2, z), turn);
                    walker.solve(DT);
                }))
                .isZero();
    }
}
