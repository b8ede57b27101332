package dev.sinew.retarget;

import static dev.sinew.retarget.Motions.assertNear;
import static dev.sinew.retarget.Motions.between;
import static dev.sinew.retarget.Motions.overPlantedFeet;
import static dev.sinew.retarget.Motions.rest;
import static dev.sinew.rig.Figures.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.body.Detail;
import dev.sinew.body.Steps;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import dev.sinew.testing.Garbage;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ContactPassTest {
    private final Humanoid actor = new Build().legs(0.5f, 0.5f).body();
    private final Humanoid stocky = new Build()
            .legs(0.3f, 0.5f)
            .moved("leftUpperArm", 0.1f, 0, 0)
            .moved("rightUpperArm", -0.1f, 0, 0)
            .body();

    private Pose swaying(float time) {
        return overPlantedFeet(actor, 0.1f * (float) Math.sin(Math.PI * time), -0.1f, 0.1f * time, rest(actor));
    }

    private float drift(Retargeter retargeter) {
        Pose pose = rest(stocky);
        Vector3f first = position(retargeter.retarget(swaying(0), 0, pose), "leftFoot");
        float furthest = 0;
        for (int frame = 1; frame <= 120; frame++) {
            retargeter.retarget(swaying(frame / 60f), 1 / 60f, pose);
            furthest = Math.max(furthest, position(pose, "leftFoot").distance(first));
        }
        return furthest;
    }

    @Test
    void plantedFeetStayPutUnderOtherProportions() {
        assertThat(drift(Retargeter.of(actor, stocky))).isLessThan(1e-4f);
        assertThat(drift(Retargeter.of(actor, stocky).detail(Detail.LOW))).isLessThan(1e-4f);
        assertThat(drift(Retargeter.of(actor, stocky).steps(Steps.LOWER_BODY))).isLessThan(1e-4f);
        assertThat(drift(Retargeter.of(actor, stocky).steps(Steps.UPPER_BODY))).isGreaterThan(0.01f);
        assertThat(drift(Retargeter.of(actor, stocky).contacts(false))).isGreaterThan(0.01f);
    }

    @Test
    void plantedFeetAreOnTheFloor() {
        Pose pose = Retargeter.of(actor, stocky).retarget(swaying(0.5f), 0, rest(stocky));
        assertThat(position(pose, "leftFoot").y).isCloseTo(0.08f, within(1e-4f));
    }

    @Test
    void aJumpLeavesTheFloorToScale() {
        Pose source = rest(actor).setTranslation(1, new Vector3f(0, 1.14f + 0.5f, 0));
        Pose pose = Retargeter.of(actor, stocky).retarget(source, 0, rest(stocky));
        assertThat(position(pose, "leftFoot").y).isCloseTo(0.08f + 0.8f * 0.5f, within(1e-4f));
    }

    @Test
    void aLongerFootTurnsAboutItsOwnBall() {
        Humanoid clown = new Build()
                .moved("leftToes", 0, 0, 0.12f)
                .moved("rightToes", 0, 0, 0.12f)
                .body();
        Retargeter retargeter = Retargeter.of(actor, clown);
        Vector3f ball = position(rest(actor), "leftToes"), first = null;
        for (int frame = 0; frame <= 30; frame++) {
            Quaternionf turn = new Quaternionf().rotationY(frame / 40f);
            Pose source = overPlantedFeet(actor, 0, -0.1f, 0, rest(actor));
            TwoBoneSolver.of(actor, Slot.LEFT_FOOT)
                    .solve(source, new Vector3f(0, 0.06f, -0.13f).rotate(turn).add(ball));
            source.setModelRotation(actor.joint(Slot.LEFT_FOOT), turn);
            Vector3f at = position(retargeter.retarget(source, 1 / 30f, rest(clown)), "leftToes");
            first = first == null ? at : first;
            assertNear(at, first, 1e-4f);
        }
    }

    private Pose handsApart(float gap) {
        Pose source = swaying(0);
        for (Slot hand : List.of(Slot.LEFT_HAND, Slot.RIGHT_HAND)) {
            float side = hand == Slot.LEFT_HAND ? 1 : -1;
            TwoBoneSolver.of(actor, hand).solve(source, new Vector3f(side * gap / 2, 1.3f, 0.3f));
            source.setModelRotation(actor.joint(hand), new Quaternionf().rotationY(-side * (float) Math.PI / 2));
        }
        return source;
    }

    @Test
    void handsThatTouchStillTouchOnBroaderShoulders() {
        Retargeter retargeter = Retargeter.of(actor, stocky);
        Pose pose = retargeter.retarget(handsApart(0.03f), 0, rest(stocky));
        assertNear(between(pose, "rightHand", "leftHand"), new Vector3f(0.03f, 0, 0), 1e-3f);
        retargeter.retarget(handsApart(0.4f), 0, pose);
        assertNear(between(pose, "rightHand", "leftHand"), new Vector3f(0.6f, 0, 0), 1e-3f);
    }

    @Test
    void handsComeTogetherWithoutAPop() {
        assertThat(largestHandStep(400)).isLessThan(largestHandStep(40) / 5);
    }

    private float largestHandStep(int steps) {
        Retargeter retargeter = Retargeter.of(actor, stocky);
        List<Vector3f> way = IntStream.rangeClosed(0, steps)
                .mapToObj(i -> position(retargeter.retarget(handsApart(0.4f * i / steps), 0, rest(stocky)), "leftHand"))
                .toList();
        return (float) IntStream.range(0, steps)
                .mapToDouble(i -> way.get(i).distance(way.get(i + 1)))
                .max()
                .orElseThrow();
    }

    @Test
    void worldPositionsAreMatchedWhateverTheUnitAndTheFacing() {
        Humanoid body = new Build()
                .legs(0.45f, 0.47f)
                .scaled(100)
                .turned("armature", new Quaternionf().rotationY((float) Math.PI))
                .body();
        Pose source = handsApart(0.4f);
        source.setTranslation(0, new Vector3f(1, 0, 2));
        Pose pose = Retargeter.of(actor, body).matchWorld(100).retarget(source, 0, rest(body));
        for (String joint : List.of("leftFoot", "rightFoot", "leftHand", "rightHand")) {
            assertNear(position(pose, joint), position(source, joint).mul(100), 0.1f);
        }
    }

    @Test
    void travelGoesToTheRootBoneOrToTheProgram() {
        Pose source = swaying(0.3f).setTranslation(0, new Vector3f(1, 0, 2));
        Vector3f hips = position(Retargeter.of(actor, stocky).retarget(source, 0, rest(stocky)), "hips");
        Vector3f travel = position(source, "hips").mul(0.8f, 0, 0.8f);
        Pose rooted = Retargeter.of(actor, stocky).rootBone(0).retarget(source, 0, rest(stocky));
        assertNear(position(rooted, "hips"), hips, 1e-5f);
        assertNear(position(rooted, "armature"), travel, 1e-5f);
        Retargeter onTheSpot = Retargeter.of(actor, stocky).inPlace(true);
        assertNear(position(onTheSpot.retarget(source, 0, rest(stocky)), "hips").add(travel), hips, 1e-5f);
        assertNear(onTheSpot.travel(new Vector3f()), travel, 1e-5f);
    }

    @Test
    void aSourceThatIsNotFiniteLeavesNoTrace() {
        Retargeter retargeter = Retargeter.of(actor, stocky);
        Pose pose = retargeter.retarget(swaying(0), 0, rest(stocky));
        Vector3f foot = position(pose, "leftFoot");
        retargeter.retarget(swaying(0).setTranslation(1, new Vector3f(Float.NaN)), 0.1f, pose);
        assertThat(position(pose, "leftFoot").isFinite()).isTrue();
        assertNear(position(retargeter.retarget(swaying(0), 0.1f, pose), "leftFoot"), foot, 1e-5f);
    }

    @Test
    void framesAllocateNothingAndLeaveTheSourceAlone() {
        Pose[] sources = {swaying(0), handsApart(0.05f), Figures.sway(1, rest(actor))};
        float[] before = sources[1].locals().clone();
        Pose pose = rest(stocky);
        for (float unit : new float[] {0, 1}) {
            Retargeter retargeter =
                    Retargeter.of(actor, stocky).matchWorld(unit).rootBone(0);
            assertThat(Garbage.bytes(300, frame -> retargeter.retarget(sources[frame % 3], 0.02f, pose)))
                    .isZero();
        }
        assertThat(sources[1].locals()).isEqualTo(before);
    }
}
