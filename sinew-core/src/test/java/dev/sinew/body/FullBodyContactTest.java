package dev.sinew.body;

import static dev.sinew.humanoid.Slot.LEFT_FOOT;
import static dev.sinew.humanoid.Slot.RIGHT_FOOT;
import static dev.sinew.humanoid.Slot.RIGHT_HAND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.ground.Ground;
import dev.sinew.ground.MeshGround;
import dev.sinew.ground.PlaneGround;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Floor contact among furniture. */
class FullBodyContactTest {
    private static final Ground PLANE = new PlaneGround(new Vector3f(), new Vector3f(0, 1, 0));
    private static final Ground SLAB = box(-0.2f, 0, -5);
    /** Half the thickness of a palm. */
    private static final float PALM = 0.03f * Figures.ARM;

    private final Rig rig = new Rig(Figures.person());
    private final Pose animated = Figures.sway(0, new Pose(rig.skeleton())), solved = new Pose(rig.skeleton());
    private final FullBody whole = rig.add(new FullBody().pin(LEFT_FOOT).pin(RIGHT_FOOT));
    private final Target target = Target.inWorld();

    /** A wide box from {@code front} on along Z. With no height it is a single sheet. */
    private static Ground box(float bottom, float top, float front) {
        float[] corners = new float[24];
        for (int i = 0; i < 8; i++) {
            corners[3 * i] = (i & 1) == 0 ? -5 : 5;
            corners[3 * i + 1] = (i & 2) == 0 ? bottom : top;
            corners[3 * i + 2] = (i & 4) == 0 ? front : 5;
        }
        return new MeshGround(corners, new int[] {
            0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6
        });
    }

    private Vector3f hand(float y, float z) {
        whole.effector(RIGHT_HAND).target(target.position(-0.2f, y, z)).pull(1);
        return Figures.position(rig.solve(animated, 0, solved), "rightHand");
    }

    @Test
    void aShelfOverheadIsNoFloor() {
        for (Ground shelf : List.of(box(1.77f, 1.8f, 0.2f), box(1.8f, 1.8f, 0.2f), box(1.3f, 1.33f, 0.2f))) {
            for (Ground ground : List.of(shelf, Ground.join(PLANE, shelf), Ground.join(SLAB, shelf))) {
                rig.ground(ground);
                assertThat(hand(1.2f, 0.4f).distance(-0.2f, 1.2f, 0.4f)).isLessThan(1e-3f);
                assertThat(whole.status().reached()).isTrue();
            }
        }
    }

    @Test
    void aHandSlidesUnderATableAndIntoACupboardWithoutAJump() {
        for (Ground furniture : List.of(box(0.71f, 0.75f, 0.45f), box(0.75f, 0.75f, 0.45f), box(0, 0.75f, 0.45f))) {
            rig.ground(Ground.join(SLAB, furniture));
            for (float z = 0.3f; z < 0.7f; z += 0.005f) {
                assertThat(hand(0.4f, z).distance(-0.2f, 0.4f, z)).isLessThan(1e-3f);
            }
        }
    }

    @Test
    void aHandRestsOnTheTableThatItIsPressedIntoAndTheStatusSaysHowFarOffThatIs() {
        rig.ground(Ground.join(SLAB, box(0.67f, 0.75f, 0.3f), box(0.9f, 0.93f, 0.3f)));
        Vector3f hand = hand(0.74f, 0.5f);
        assertThat(hand.y).isBetween(0.749f + PALM, 0.85f);
        assertThat(whole.status().error()).isCloseTo(hand.distance(-0.2f, 0.74f, 0.5f), within(1e-5f));
        assertThat(whole.status().reached()).isFalse();
    }

    @Test
    void theFloorHoldsHoweverDeepTheTargetIsAlsoUnderATable() {
        for (Ground floor : List.of(PLANE, SLAB)) {
            rig.ground(Ground.join(floor, box(0.71f, 0.75f, 0.3f)));
            for (float y = 0; y > -1.2f; y -= 0.07f) {
                assertThat(hand(y, 0.45f).y).as("for a target at %s", y).isBetween(PALM - 1e-3f, 0.2f);
            }
        }
    }

    @Test
    void aHandThatEntersALedgeJustUnderItsTopRisesOntoItGradually() {
        rig.ground(Ground.join(PLANE, box(0, 1.1f, 0.35f)));
        Vector3f last = hand(1.06f, 0.1f);
        for (float z = 0.1f; z < 0.5f; z += 0.002f) {
            Vector3f hand = hand(1.06f, z);
            assertThat(hand.distance(last)).as("at %s", z).isLessThan(0.012f);
            last = hand;
        }
        assertThat(last.y).isGreaterThan(1.099f + PALM);
    }

    @Test
    void aToeThatMeetsARiserDoesNotFoldUp() {
        rig.ground(Ground.join(PLANE, box(0, 0.17f, 0.35f)));
        int toes = rig.skeleton().joint("leftToes");
        Quaternionf last = animated.rotation(toes, new Quaternionf());
        for (float z = 0.05f; z < 0.6f; z += 0.002f) {
            whole.effector(LEFT_FOOT).target(target.position(0.1f, 0.1f, z)).pull(1);
            Quaternionf now = rig.solve(animated, 0, solved).rotation(toes, new Quaternionf());
            assertThat(Rotations.angle(last, now)).as("at %s", z).isLessThan(Trig.radians(5));
            last = now;
        }
        assertThat(Figures.position(solved, "leftFoot").y).isCloseTo(0.17f + 0.08f, within(0.015f));
    }
}
