package dev.sinew.hand;

import static dev.sinew.hand.LoneHand.FINGER;
import static dev.sinew.rig.Figures.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.hand.LoneHand.Posed;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import dev.sinew.testing.Garbage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class HandPoseTest {
    private final Posed left = LoneHand.whole("hand_l", 1).rigged();
    private final HandPose hand = left.hand();
    private final Skeleton skeleton = left.rig().skeleton();

    @Test
    void aFistClosesTowardThePalmWithOrWithoutASideInTheName() {
        for (String name : List.of("hand_l", "LeftHand", "Hand.L", "lHand", "paw")) {
            assertThat(position(LoneHand.whole(name, 1).rigged().in(HandShape.FIST), "middle2").y)
                    .as(name)
                    .isLessThan(-0.035f);
        }
        for (String name : List.of("hand_r", "RightHand", "Bip01 R Hand", "paw")) {
            assertThat(position(LoneHand.whole(name, -1).rigged().in(HandShape.FIST), "middle2").y)
                    .as(name)
                    .isLessThan(-0.035f);
        }
    }

    @Test
    void aRightHandMadeByMirroringALeftOneClosesTowardItsPalm() {
        Posed right = new LoneHand("hand_r", 1, -1)
                .thumb("thumb")
                .fingers("index", "middle")
                .rigged();
        assertThat(position(right.in(HandShape.FIST), "middle2").y).isLessThan(-0.035f);
    }

    @Test
    void flipsTurnTheWholeHandOrJustTheThumb() {
        hand.flipThumb(true);
        assertThat(position(left.in(HandShape.FIST), "thumbEnd").y).isGreaterThan(0.02f);
        assertThat(position(left.in(HandShape.FIST), "middle2").y).isLessThan(-0.035f);
        hand.flipThumb(false).flipCurl(true);
        assertThat(position(left.in(HandShape.FIST), "thumbEnd").y).isGreaterThan(0.02f);
        assertThat(position(left.in(HandShape.FIST), "middle2").y).isGreaterThan(0.035f);
    }

    @Test
    void theThumbFindsItsPlaceFromAnyRestingAngle() {
        Random random = new Random(4);
        for (int i = 0; i < 30; i++) {
            Vector3f rest = new Vector3f(0.1f + random.nextFloat(), -random.nextFloat(), random.nextFloat());
            Posed posed = new LoneHand("hand_l", 1)
                    .thumb("thumb", rest)
                    .fingers("index", "middle", "ring", "pinky")
                    .rigged();
            Pose pinch = posed.in(HandShape.PINCH), fist = posed.in(HandShape.FIST), up = posed.in(HandShape.THUMBS_UP);
            assertThat(position(pinch, "thumbEnd").distance(position(pinch, "indexEnd")))
                    .isLessThan(0.05f * FINGER);
            Vector3f middleBone = position(fist, "middle2").lerp(position(fist, "middle3"), 0.5f);
            assertThat(position(fist, "thumbEnd").distance(middleBone)).isLessThan(0.3f * FINGER);
            assertThat(position(fist, "thumbEnd").y).isLessThan(middleBone.y - 0.15f * FINGER);
            assertThat(position(up, "thumbEnd").sub(position(up, "thumb1")).normalize().z)
                    .isGreaterThan(0.9f);
        }
    }

    @Test
    void aSliderMakesTheShapeCustomAndLeavesTheOtherFingers() {
        Pose pinch = left.in(HandShape.PINCH);
        assertThat(hand.trigger(0).shape()).isEqualTo(HandShape.PINCH);
        assertThat(hand.curl(Finger.RING, 0).shape()).isEqualTo(HandShape.CUSTOM);
        Pose custom = left.solve(0);
        assertThat(position(custom, "ringEnd").y).isZero();
        assertThat(position(custom, "thumbEnd")).isEqualTo(position(pinch, "thumbEnd"));
        assertThat(left.in(HandShape.PINCH).locals()).isEqualTo(pinch.locals());
        assertThat(hand.shape()).isEqualTo(HandShape.PINCH);
    }

    @Test
    void spreadFansAndPressesTheFingers() {
        for (float spread : new float[] {-1, 1}) {
            hand.spread(spread);
            Pose pose = left.solve(0);
            float width = position(pose, "indexEnd").z - position(pose, "pinkyEnd").z;
            assertThat((width - 0.06f) * spread).isGreaterThan(0.01f);
            assertThat(position(pose, "indexEnd").y).isCloseTo(0, within(1e-6f));
        }
    }

    @Test
    void theTriggerSqueezesOnlyTheIndexFinger() {
        Pose loose = left.in(HandShape.TRIGGER);
        hand.trigger(1);
        Pose pulled = left.solve(0);
        assertThat(position(pulled, "indexEnd").x).isLessThan(position(loose, "indexEnd").x - 0.02f);
        assertThat(position(pulled, "middleEnd")).isEqualTo(position(loose, "middleEnd"));
    }

    @Test
    void aBlendTakesItsTimeAndAnotherTakesOverWithNoJump() {
        float[] thumbsUp = left.in(HandShape.THUMBS_UP).locals();
        float[] open = left.in(HandShape.OPEN).locals();
        hand.shape(HandShape.PINCH);
        assertThat(left.solve(0).locals()).containsExactly(open, within(1e-6f));
        float[] midway = left.solve(0.07f).locals();
        assertThat(midway).isNotEqualTo(open);
        hand.shape(HandShape.FIST, 1).shape(HandShape.THUMBS_UP, 0.4f);
        assertThat(left.solve(0).locals()).containsExactly(midway, within(1e-6f));
        assertThat(left.solve(0.3f).locals()).isNotEqualTo(thumbsUp);
        hand.shape(HandShape.THUMBS_UP, 0.4f);
        assertThat(left.solve(0.1f).locals()).isEqualTo(thumbsUp);
        assertThatThrownBy(() -> hand.shape(HandShape.FIST, -1)).isInstanceOf(InputException.class);
    }

    @Test
    void aLateJoinerTakesUpABlendMidway() {
        Posed late = LoneHand.whole("hand_l", 1).rigged();
        late.hand().curl(Finger.RING, 0.3f);
        left.in(HandShape.POINT);
        hand.shape(HandShape.PINCH, 1);
        left.solve(0.3f);
        Deque<Integer> state = new ArrayDeque<>();
        left.rig().visitState(value -> state.add(value) ? value : 0);
        late.rig().visitState(value -> state.remove());
        assertThat(late.solve(0.1f).locals()).isEqualTo(left.solve(0.1f).locals());
        assertThat(late.hand().shape()).isEqualTo(HandShape.PINCH);
    }

    @Test
    void changingShapeMakesNoGarbage() {
        Pose rest = new Pose(skeleton), solved = new Pose(skeleton);
        HandShape[] shapes = HandShape.values();
        assertThat(Garbage.bytes(90, frame -> {
                    hand.shape(shapes[frame % shapes.length]).trigger(0.5f);
                    left.rig().solve(rest, 0.02f, solved);
                }))
                .isZero();
    }

    @Test
    void aGivenPoseServesAsStraightAndIsSaved() {
        Pose bent = new Pose(skeleton);
        Figures.turn(bent, "index2", 0, 0, -0.5f);
        hand.useAsStraight(bent);
        assertThat(left.in(HandShape.OPEN).locals()).isEqualTo(bent.locals());
        Rig again = RigDefinition.of(left.rig()).newRig(skeleton);
        assertThat(again.solve(new Pose(skeleton), 0, new Pose(skeleton)).locals())
                .containsExactly(bent.locals(), within(1e-6f));
    }

    @Test
    void aHandThatWasModelledClosedStillOpens() {
        Pose grip = left.in(HandShape.GRIP);
        Skeleton.Builder closed = Skeleton.builder();
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            closed.add(
                    skeleton.name(joint),
                    skeleton.parent(joint),
                    grip.translation(joint, new Vector3f()),
                    grip.rotation(joint, new Quaternionf()),
                    new Vector3f(1));
        }
        Rig rig = new Rig(closed.build());
        Posed posed = new Posed(rig, rig.add(HandPose.of("hand_l")));
        for (HandShape shape : List.of(HandShape.OPEN, HandShape.FIST)) {
            assertThat(position(posed.in(shape), "ringEnd").distance(position(left.in(shape), "ringEnd")))
                    .isLessThan(0.02f * FINGER);
        }
    }

    @Test
    void jointLimitsHoldAndShowInTheStatus() {
        int knuckle = skeleton.joint("index1");
        left.rig()
                .limits(Limits.builder(skeleton)
                        .set(knuckle, JointLimit.hinge(new Vector3f(0, 0, -1), 0, 0.3f))
                        .build());
        assertThat(Rotations.angle(left.in(HandShape.FIST).rotation(knuckle, new Quaternionf())))
                .isCloseTo(0.3f, within(1e-4f));
        assertThat(hand.status().error()).isCloseTo((float) Math.toRadians(85) - 0.3f, within(1e-3f));
        assertThat(hand.status().reached()).isFalse();

        Vector3f centre = new Vector3f(0.085f, -0.045f, 0);
        hand.wrap(Solid.sphere(0.035f), Target.inWorld().position(centre));
        Pose wrapped = left.solve(0);
        assertThat(left.rig().limits().violation(wrapped, knuckle)).isZero();
        assertThat(position(wrapped, "indexEnd").distance(centre) - 0.035f).isBetween(0f, 0.05f * FINGER);
    }

    @Test
    void wrappedTipsRestOnAHandleAndTheTriggerFingerStaysOff() {
        Pose trigger = left.in(HandShape.TRIGGER);
        Target handle = Target.at(0.085f, -0.024f, 0).rotation(new Quaternionf().rotateX((float) Math.PI / 2));
        hand.wrap(Solid.capsule(0.02f, 0.2f), handle, 0.2f).wrapFingers(Finger.MIDDLE, Finger.RING, Finger.PINKY);
        assertThat(left.solve(0).locals()).isEqualTo(trigger.locals());
        Pose held = left.solve(0.2f);
        for (String tip : List.of("middleEnd", "ringEnd", "pinkyEnd")) {
            Vector3f at = position(held, tip);
            assertThat(Math.hypot(at.x - 0.085, at.y + 0.024) - 0.02).isBetween(0.0, 0.05 * FINGER);
        }
        assertThat(position(held, "indexEnd")).isEqualTo(position(trigger, "indexEnd"));
        assertThat(hand.status().reached()).isTrue();
        hand.unwrap(0.2f);
        assertThat(left.solve(0).locals()).isEqualTo(held.locals());
        assertThat(left.solve(0.2f).locals()).isEqualTo(trigger.locals());
    }

    @Test
    void fingersThatFollowAMovingSolidLieAsThoseThatCloseOnItAfresh() {
        for (Solid solid : List.of(Solid.sphere(0.03f), Solid.capsule(0.02f, 0.2f), Solid.box(0.04f, 0.2f, 0.04f))) {
            Target handle = Target.at(0, 0, 0).rotation(new Quaternionf().rotateX((float) Math.PI / 2));
            Posed following = LoneHand.whole("hand_l", 1).rigged();
            following.hand().wrap(solid, handle).wrapMaxSpeed(0);
            hand.wrap(solid, handle);
            for (int frame = 0; frame < 100; frame++) {
                handle.position(0.075f + 0.0003f * frame, -0.04f + 0.004f * (float) Math.sin(0.1 * frame), 0);
                left.rig().reset();
                Pose afresh = left.solve(0), followed = following.solve(1 / 60f);
                for (String tip : List.of("thumbEnd", "indexEnd", "middleEnd", "ringEnd", "pinkyEnd")) {
                    assertThat(position(followed, tip).distance(position(afresh, tip)))
                            .as("%s on %s in frame %d", tip, solid, frame)
                            .isLessThan(0.01f * FINGER);
                }
            }
        }
    }

    @Test
    void aShapeThatHasSettledStillFollowsItsSettingsAndSeesLaterTurns() {
        Pose fist = left.in(HandShape.FIST);
        for (int frame = 0; frame < 4; frame++) {
            assertThat(left.solve(0.1f).locals()).isEqualTo(fist.locals());
        }
        Pose pointing = LoneHand.whole("hand_l", 1).rigged().in(HandShape.POINT);
        hand.shape(HandShape.POINT, 0.25f);
        for (int frame = 0; frame < 6; frame++) {
            left.solve(0.1f);
        }
        assertThat(left.solve(0.1f).locals()).isEqualTo(pointing.locals());
        assertThat(hand.status().reached()).isTrue();
        left.rig().add(HandPose.of("hand_l").shape(HandShape.FIST));
        left.solve(0.1f);
        assertThat(hand.status().reached()).isFalse();
    }

    @Test
    void fingersThatLoseTheSolidCloseAtABoundedSpeedAndSaySo() {
        Target ball = Target.at(0.1f, -0.11f, 0);
        hand.wrap(Solid.sphere(0.1f), ball).wrapMaxSpeed(2);
        int knuckle = skeleton.joint("middle1");
        Quaternionf before = left.solve(0).rotation(knuckle, new Quaternionf());
        ball.position(0.1f, -1, 0);
        assertThat(Rotations.angle(before, left.solve(0.1f).rotation(knuckle, new Quaternionf())))
                .isBetween(0.05f, 0.2001f);
        assertThat(hand.status().reached()).isFalse();
        assertThat(hand.status().error()).isBetween(0.75f, 0.9f);
    }

    @Test
    void aRigFileWrapsAsJavaDoesAndSurvivesSaving() {
        Map<String, Solid> solids = Map.of(
                "sphere", Solid.sphere(0.03f),
                "capsule", Solid.capsule(0.02f, 0.1f),
                "box", Solid.box(0.05f, 0.04f, 0.1f));
        Map<String, Object> sizes = Map.of(
                "sphere", Map.of("radius", 0.03),
                "capsule", Map.of("radius", 0.02, "length", 0.1),
                "box", Map.of("size", List.of(0.05, 0.04, 0.1)));
        solids.forEach((kind, solid) -> {
            hand.wrap(solid, Target.at(0.08f, -0.08f, 0));
            left.rig().reset();
            Rig read = wrapping(Map.of(kind, sizes.get(kind)));
            for (Rig rig : List.of(read, RigDefinition.of(read).newRig(skeleton))) {
                assertThat(rig.solve(new Pose(skeleton), 0, new Pose(skeleton)).locals())
                        .isEqualTo(left.solve(0).locals());
            }
        });
    }

    @Test
    void aBadSolidIsRefusedWithItsPlace() {
        assertThatThrownBy(() -> wrapping(Map.of("sphere", Map.of("radius", -1))))
                .hasMessageContainingAll("wrap.solid.sphere", "more than 0");
        assertThatThrownBy(() -> wrapping(Map.of("spere", Map.of()))).hasMessageContaining("\"sphere\"");
        assertThatThrownBy(() -> wrapping(Map.of())).hasMessageContaining("exactly one");
        assertThatThrownBy(() -> wrapping(Map.of("capsule", Map.of("radius", 1))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("length");
    }

    private Rig wrapping(Map<String, Object> solid) {
        Map<String, Object> wrap = Map.of("target", List.of(0.08, -0.08, 0), "solid", solid);
        Map<String, Object> component = Map.of("type", "handPose", "hand", "hand_l", "wrap", wrap);
        return RigDefinition.of("test", Map.of("components", List.of(component)))
                .newRig(skeleton);
    }
}
