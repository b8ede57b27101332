package dev.sinew.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class TrackingTest {
    private final Rig rig = new Rig(Figures.person());
    private final Tracking tracking = rig.add(new Tracking());
    private final Pose rest = new Pose(rig.skeleton()), solved = new Pose(rig.skeleton());
    private final Target head = Target.at(0, 1.55f, 0).rotation(new Quaternionf());
    private final Target left = Target.at(0.3f, 1.1f, 0.2f), right = Target.at(-0.3f, 1.1f, 0.2f);

    private void wear() {
        tracking.device(Role.HEAD, head).device(Role.LEFT_HAND, left).device(Role.RIGHT_HAND, right);
    }

    private Vector3f step(String joint) {
        return Figures.position(rig.solve(rest, 1 / 60f, solved), joint);
    }

    @Test
    void aShorterUserIsScaledUpToTheCharacter() {
        wear();
        tracking.height(rig.humanoid().orElseThrow().height() / 2);
        head.position(0, 0.775f, 0);
        left.position(0.15f, 0.55f, 0.1f);
        right.position(-0.15f, 0.55f, 0.1f);
        assertThat(step("head").distance(0, 1.55f, 0)).isLessThan(1e-4f);
        assertThat(step("leftHand").distance(0.3f, 1.1f, 0.2f)).isLessThan(1e-4f);
        assertThat(tracking.status().reached()).isTrue();

        left.position(2, 0.55f, 0.1f);
        assertThat(step("leftHand").distance(4, 1.1f, 0.2f))
                .isCloseTo(tracking.status().error(), within(1e-4f));
        assertThat(tracking.status().reached()).isFalse();
    }

    @Test
    void aHandThatDropsOutFadesToTheAnimationAndBackWithNoJump() {
        wear();
        Vector3f last = step("leftHand");
        left.clear();
        for (int frame = 0; frame < 80; frame++) {
            if (frame == 30) {
                int arm = rig.skeleton().joint("leftUpperArm");
                assertThat(solved.rotation(arm, new Quaternionf())).isEqualTo(rest.rotation(arm, new Quaternionf()));
                left.position(0.3f, 1.2f, 0.3f);
            }
            Vector3f now = step("leftHand");
            assertThat(now.distance(last)).isLessThan(0.08f);
            last = now;
        }
        assertThat(last.distance(0.3f, 1.2f, 0.3f)).isLessThan(1e-3f);
    }

    @Test
    void feetWithNoTrackersStepAlongAndComeToRestUnderTheBody() {
        wear();
        Vector3f last = step("leftToes");
        int still = 0;
        for (int frame = 1; frame <= 360; frame++) {
            float z = 0.8f * Math.min(frame, 240) / 60;
            head.position(0, 1.55f, z);
            left.position(0.3f, 1.1f, z + 0.2f);
            right.position(-0.3f, 1.1f, z + 0.2f);
            Vector3f now = step("leftToes");
            still += frame <= 240 && now.distance(last) < 0.002f ? 1 : 0;
            assertThat(now.y).isGreaterThan(0);
            last = now;
        }
        assertThat(still).isGreaterThan(100);
        assertThat(step("leftFoot").distance(0.09f, 0.08f, 3.2f)).isLessThan(0.16f);
    }

    @Test
    void steppingFeetRollOverTheirToesWithoutSinking() {
        wear();
        FootShape sole = rig.shape().orElseThrow().sole(Slot.LEFT_FOOT);
        Vector3f point = new Vector3f();
        float highestHeel = 0;
        for (int frame = 0; frame < 240; frame++) {
            float z = 1.4f * frame / 60;
            head.position(0, 1.55f, z);
            left.position(0.3f, 1.1f, z + 0.2f);
            right.position(-0.3f, 1.1f, z + 0.2f);
            step("leftFoot");
            float tip = sole.toe(solved, point).y;
            assertThat(tip).as("frame %d", frame).isGreaterThan(-0.002f);
            highestHeel = Math.max(highestHeel, tip < 0.002f ? sole.heel(solved, point).y : 0);
        }
        assertThat(highestHeel).isGreaterThan(0.05f);
    }

    @Test
    void theToesOfATrackedFootLieOnTheFloorAndKeepTheirAnimationInTheAir() {
        int toes = rig.skeleton().joint("leftToes");
        Vector3f ball = Figures.position(rest, "leftToes"), tip = Figures.position(rest, "leftToesEnd");
        Quaternionf pitch = new Quaternionf().rotationX(0.6f);
        Vector3f ankle =
                pitch.transform(Figures.position(rest, "leftFoot").sub(ball)).add(ball);
        Target foot = Target.at(ankle.x, ankle.y, ankle.z).rotation(pitch);
        tracking.device(Role.HIPS, Target.at(0, 0.9f, 0).rotation(new Quaternionf()))
                .device(Role.LEFT_FOOT, foot);
        assertThat(step("leftToesEnd").distance(tip)).isLessThan(0.002f);

        foot.position(ankle.add(0, 0.2f, 0));
        rest.setRotation(toes, new Quaternionf().rotationX(0.2f));
        step("leftFoot");
        assertThat(solved.rotation(toes, new Quaternionf())).isEqualTo(rest.rotation(toes, new Quaternionf()));
    }

    /** Wears the devices in the room, drives that round a bend, and counts the frames in which the left toes keep still. */
    private int framesPlantedInTheWorld() {
        tracking.device(
                Role.HEAD, Target.inCharacterSpace().position(0.5f, 1.53f, 0).rotation(new Quaternionf()));
        Vector3f last = new Vector3f();
        int still = 0;
        for (int frame = 0; frame < 240; frame++) {
            Quaternionf turn = new Quaternionf().rotationY(0.4f * frame / 60);
            rig.place(turn.transform(new Vector3f(-2.5f, 0, 0)).add(7, 3, 0), turn);
            Vector3f inRoom = step("leftToes"), now = rig.placement().pointToWorld(inRoom, new Vector3f());
            assertThat(inRoom.distance(0.59f, 0, 0.13f)).isLessThan(0.6f);
            still += now.distance(last) < 0.002f ? 1 : 0;
            last = now;
        }
        return still;
    }

    @Test
    void steppingFeetStayPlantedInTheWorldWhileThePlacementMoves() {
        assertThat(framesPlantedInTheWorld()).isGreaterThan(100);
    }

    @Test
    void ridingFeetAreCarriedByThePlacement() {
        tracking.riding(true);
        assertThat(framesPlantedInTheWorld()).isZero();
        Vector3f carried = step("leftFoot");
        rig.reset();
        assertThat(carried.distance(step("leftFoot"))).isLessThan(1e-4f);
    }

    @Test
    void aSnapTurnOrATeleportTakesTheFeetAlong() {
        tracking.device(
                Role.HEAD, Target.inCharacterSpace().position(0, 1.55f, 0).rotation(new Quaternionf()));
        Vector3f toes = step("leftToes");
        Quaternionf turn = new Quaternionf().rotationY(0.5f);
        rig.place(new Vector3f(), turn);
        assertThat(step("leftToes").distance(toes)).isLessThan(1e-4f);
        rig.place(new Vector3f(40, 0, 9), turn);
        assertThat(step("leftToes").distance(toes)).isLessThan(1e-4f);
    }

    @Test
    void theRigsLimitsHoldWhateverTheDevicesSay() {
        wear();
        Limits limits = Limits.humanoid(Humanoid.detect(rig.skeleton()));
        head.rotation(new Quaternionf().rotationY(2.9f));
        left.position(-0.2f, 1.3f, -0.3f).rotation(new Quaternionf().rotationY(3));
        tracking.device(Role.HIPS, Target.at(0, 0.95f, 0).rotation(new Quaternionf()))
                .device(Role.LEFT_FOOT, Target.at(0.1f, 0.3f, 0).rotation(new Quaternionf().rotationZ(2)));
        assertThat(worstViolation(limits)).isGreaterThan(0.5f);
        rig.limits(limits);
        assertThat(worstViolation(limits)).isLessThan(1e-3f);
    }

    private float worstViolation(Limits limits) {
        rig.solve(rest, 1 / 60f, solved);
        float worst = 0;
        for (int joint : tracking.movedJoints()) {
            worst = Math.max(worst, limits.violation(solved, joint));
        }
        return worst;
    }

    @Test
    void steppingFeetComeAlongWhenTheDevicesJump() {
        wear();
        step("leftFoot");
        head.position(0, 1.55f, 1);
        assertThat(step("leftFoot").distance(0.09f, 0.08f, 1)).isLessThan(0.1f);
    }

    @Test
    void aCalibrationFindsWhichHandIsWhichAndSurvivesTheRigFile() {
        // The user faces -Z, so the left hand is at -X.
        head.position(0, 1.5f, -0.09f);
        left.position(-0.72f, 1.3f, 0).rotation(new Quaternionf().rotationXYZ(1, 2, 3));
        right.position(0.72f, 1.3f, 0).rotation(new Quaternionf().rotationXYZ(3, 1, 2));
        Calibration found = tracking.calibrate(List.of(right, head, left));

        assertThat(tracking.device(Role.LEFT_HAND)).containsSame(left);
        assertThat(found.height()).isCloseTo(1.6f, within(0.01f));
        Vector3f hand = step("leftHand");
        assertThat(hand.distance(-0.74f, 1.42f, 0)).isLessThan(0.03f);
        Rig again = RigDefinition.of(rig).newRig(rig.skeleton());
        assertThat(Figures.position(again.solve(rest, 0, solved), "leftHand").distance(hand))
                .isLessThan(1e-4f);
    }

    @Test
    void hangingArmsAreNoTPose() {
        assertThatThrownBy(() -> tracking.calibrate(List.of(head, left, right))).hasMessageContaining("no T-pose");
        assertThat(tracking.calibration()).isEmpty();
    }
}
