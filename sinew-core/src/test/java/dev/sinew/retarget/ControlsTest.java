package dev.sinew.retarget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import java.util.List;
import java.util.function.Function;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ControlsTest {
    private final Humanoid actor = new Build().body();
    private final Humanoid other = new Build()
            .legs(0.3f, 0.4f)
            .moved("leftUpperArm", 0.05f, 0, 0)
            .moved("rightUpperArm", -0.05f, 0, 0)
            .rolledAtRandom(3)
            .body();

    private Pose with(Controls controls, Pose source) {
        return Retargeter.of(actor, other).controls(controls).retarget(source, 0, Motions.rest(other));
    }

    @Test
    void armSpacingRaisesBothArmsSideways() {
        Pose pose = with(Controls.NONE.withArmSpacing(0.3f), Motions.rest(actor));
        for (String side : List.of("left", "right")) {
            Vector3f arm =
                    Motions.between(pose, side + "UpperArm", side + "LowerArm").normalize();
            assertThat(arm.y).isCloseTo((float) Math.sin(0.3), within(1e-4f));
        }
    }

    @Test
    void stanceWidthPartsTheFeetAndKeepsThemPlantedAsTheHipsTurn() {
        float plain = Motions.between(with(Controls.NONE, Motions.rest(actor)), "rightFoot", "leftFoot").x;
        Retargeter retargeter = Retargeter.of(actor, other).controls(Controls.NONE.withStanceWidth(0.2f));
        Pose source = Motions.rest(actor), pose = Motions.rest(other);
        for (int frame = 0; frame < 30; frame++) {
            Figures.turn(source.setToRest(), "hips", 0, 0.01f * frame, 0);
            for (Slot foot : List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT)) {
                source.setModelPosition(actor.joint(foot), Figures.position(Motions.rest(actor), foot.key()));
                source.setModelRotation(actor.joint(foot), new Quaternionf());
            }
            retargeter.retarget(source, 1 / 60f, pose);
            Motions.assertNear(
                    Motions.between(pose, "rightFoot", "leftFoot"), new Vector3f(plain + 0.2f * 0.7f, 0, 0), 3e-3f);
        }
    }

    @Test
    void aTurnIsAboutTheBodysAxesWhateverTheBones() {
        int head = other.joint(Slot.HEAD);
        Quaternionf turn = with(Controls.NONE, Motions.rest(actor))
                .modelRotation(head, new Quaternionf())
                .conjugate()
                .premul(with(Controls.NONE.withTurn(head, new Vector3f(0, 0.5f, 0)), Motions.rest(actor))
                        .modelRotation(head, new Quaternionf()));
        assertThat(Rotations.angle(turn, new Quaternionf().rotateY(0.5f))).isLessThan(1e-4f);
    }

    @Test
    void reachTakesAHandToTheSourcesPlaceToScale() {
        Pose source = Figures.sway(0, Motions.rest(actor));
        Pose pose = with(Controls.NONE.withReach(Slot.LEFT_HAND, 1, 0), source);
        Vector3f place = Figures.position(source, "leftHand")
                .sub(0, 0.08f, 0)
                .mul(0.7f / 0.84f)
                .add(0, 0.08f, 0);
        Motions.assertNear(Figures.position(pose, "leftHand"), place, 1e-3f);
        assertThat(Figures.position(with(Controls.NONE, source), "leftHand").distance(place))
                .isGreaterThan(0.05f);
    }

    @Test
    void aHangingArmTurnsAboutTheBodysLeftLikeAnyOtherBone() {
        Pose source = Figures.sway(0, Motions.rest(actor));
        Controls back = Controls.NONE.withTurn(other.joint(Slot.LEFT_UPPER_ARM), new Vector3f(0.5f, 0, 0));
        Vector3f plain = Motions.between(with(Controls.NONE, source), "leftUpperArm", "leftLowerArm");
        Motions.assertNear(
                Motions.between(with(back, source), "leftUpperArm", "leftLowerArm"), plain.rotateX(0.5f), 1e-3f);
    }

    @Test
    void aChestThatReachesDoesNotBendForWhereItsJointWasPut() {
        Humanoid low = new Build().moved("chest", 0, -0.08f, -0.03f).body();
        Pose pose = Retargeter.of(actor, low)
                .controls(Controls.NONE.withReach(Slot.CHEST, 1, 0))
                .retarget(Motions.rest(actor), 0, Motions.rest(low));
        Motions.assertNear(Figures.position(pose, "head"), Figures.position(Motions.rest(low), "head"), 1e-3f);
    }

    @Test
    void pullLetsTheBodyFollowAHandThatCannotReach() {
        Humanoid stubby = new Build().moved("leftHand", -0.15f, 0, 0).body();
        Function<Controls, Float> reached = controls -> Figures.position(
                        Retargeter.of(actor, stubby)
                                .controls(controls)
                                .retarget(Motions.rest(actor), 0, Motions.rest(stubby)),
                        "leftHand")
                .distance(Figures.position(Motions.rest(actor), "leftHand"));
        Controls reaching = Controls.NONE.withReach(Slot.LEFT_HAND, 1, 0);
        assertThat(reached.apply(reaching)).isGreaterThan(0.1f);
        assertThat(reached.apply(reaching.withPull(Slot.LEFT_HAND, 1))).isLessThan(0.01f);
    }
}
