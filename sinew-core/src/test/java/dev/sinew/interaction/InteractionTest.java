package dev.sinew.interaction;

import static dev.sinew.humanoid.Slot.LEFT_HAND;
import static dev.sinew.humanoid.Slot.RIGHT_HAND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.hand.HandShape;
import dev.sinew.hand.Solid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Snapshots;
import dev.sinew.rig.Status;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class InteractionTest {
    private static final float DT = 1 / 60f;
    private static final Grip SIDE = Grip.at(0, 0, 0).palm(1, 0, 0);

    private final Rig rig = new Rig(Figures.person());
    private final Pose animated = Figures.sway(0, new Pose(rig.skeleton())), solved = new Pose(rig.skeleton());
    private final List<String> events = new ArrayList<>();
    private final Interaction hands = rig.add(new Interaction())
            .onTouch(hand -> events.add("touch " + hand.key()))
            .onRelease(hand -> events.add("release " + hand.key()));
    private final Target low = Target.at(-0.25f, 0.3f, 0.5f), high = Target.at(-0.3f, 1.7f, 0.4f);
    private final Vector3f position = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    /** In metres a frame: how far each joint moved last, and the most that any such step has changed. */
    private final Vector3f[] steps =
            Stream.generate(Vector3f::new).limit(rig.skeleton().jointCount()).toArray(Vector3f[]::new);

    private float largestJerk;

    InteractionTest() {
        rig.solve(animated, 0, solved);
    }

    private void play(float seconds) {
        Pose last = new Pose(rig.skeleton());
        for (int frame = 0; frame < Math.round(seconds / DT); frame++) {
            last.set(solved);
            rig.solve(animated, DT, solved);
            for (int joint = 0; joint < rig.skeleton().jointCount(); joint++) {
                Vector3f step =
                        solved.modelPosition(joint, new Vector3f()).sub(last.modelPosition(joint, new Vector3f()));
                largestJerk = Math.max(largestJerk, step.distance(steps[joint]));
                steps[joint] = step;
            }
        }
    }

    private Vector3f at(String joint) {
        return Figures.position(solved, joint);
    }

    /** Three quarters of the way to the knuckles, and 18% of that way out of the palm, which faces down at rest. */
    private Vector3f palm(String side) {
        int wrist = rig.skeleton().joint(side + "Hand");
        Vector3f knuckles = new Vector3f();
        for (String finger : List.of("Index", "Middle", "Ring", "Little")) {
            knuckles.fma(
                    0.25f,
                    rig.skeleton().restTranslation(rig.skeleton().joint(side + finger + "Proximal"), new Vector3f()));
        }
        return solved.pointToModel(
                wrist, knuckles.mul(0.75f, new Vector3f()).add(0, -0.18f * knuckles.length(), 0), knuckles);
    }

    @Test
    void oneCallCrouchesLooksAndLaysThePalmOnASolid() {
        hands.hold(RIGHT_HAND, low, SIDE.solid(Solid.capsule(0.03f, 0.1f)));
        play(0.5f);
        assertThat(events).isEmpty();
        play(0.6f);
        assertThat(events).containsExactly("touch rightHand");
        assertThat(palm("right").distance(-0.28f, 0.3f, 0.5f)).isLessThan(0.002f);
        Vector3f facing =
                solved.vectorToModel(rig.skeleton().joint("rightHand"), new Vector3f(0, -1, 0), new Vector3f());
        assertThat(facing.x).isGreaterThan(0.99f);
        Vector3f tip = at("rightMiddleEnd");
        assertThat(Math.hypot(tip.x + 0.25, tip.z - 0.5)).isBetween(0.03, 0.04);
        assertThat(at("hips").y).isLessThan(0.7f);
        assertThat(at("leftFoot").distance(Figures.position(animated, "leftFoot")))
                .isLessThan(1e-3f);

        float looking = at("headEnd").y;
        hands.look(0);
        play(DT);
        assertThat(at("headEnd").y).isGreaterThan(looking);
    }

    @Test
    void aHandFollowsADoorUntilItSlipsAndReleaseGivesTheAnimationBack() {
        Target door = Target.at(0.5f, 1, 0.5f), handle = Target.on(door).position(-0.75f, 0, 0);
        hands.hold(RIGHT_HAND, handle, Grip.at(0, 0, 0));
        play(1);
        for (float angle = 0; angle < 0.4f; angle += 0.02f) {
            door.rotation(new Quaternionf().rotateY(angle));
            hands.hold(RIGHT_HAND, handle, Grip.at(0, 0, 0));
            play(DT);
            assertThat(palm("right")
                            .distance(new Vector3f(-0.75f, 0, 0).rotateY(angle).add(0.5f, 1, 0.5f)))
                    .isLessThan(0.002f);
        }
        door.position(0.5f, 1, 3);
        play(DT);
        assertThat(events).containsExactly("touch rightHand", "release rightHand");
        assertThat(hands.status().reached()).isFalse();
        hands.release();
        play(1.2f);
        assertThat(solved.locals()).isEqualTo(animated.locals());
        assertThat(hands.status().state()).isEqualTo(Status.State.WAITING);
    }

    @Test
    void aButtonIsPressedWithTheFingertipEvenInOneLongFrame() {
        hands.press(RIGHT_HAND, high, Grip.at(0, 0, 0).shape(HandShape.POINT).contact(Grip.Contact.FINGERTIP));
        rig.solve(animated, 5, solved);
        assertThat(at("rightIndexEnd").distance(-0.3f, 1.7f, 0.4f)).isLessThan(0.002f);
        play(1.1f);
        assertThat(events).containsExactly("touch rightHand", "release rightHand");
        assertThat(solved.locals()).isEqualTo(animated.locals());
    }

    @Test
    void aThingIsLiftedFromWhereItLayAndPutDownWhereItIsToGo() {
        rig.place(new Vector3f(5, 0, 0), new Quaternionf(), new Vector3f(2));
        Target mug = Target.at(4.5f, 1.2f, 1).rotation(new Quaternionf().rotateY(0.3f));
        hands.pickUp(RIGHT_HAND, mug, Grip.at(-0.1f, 0.05f, 0).palm(1, 0, 0));
        while (!hands.carried(RIGHT_HAND, position, rotation)) {
            play(DT);
            assertThat(rig.time()).isLessThan(1.1f);
        }
        assertThat(position.distance(4.5f, 1.2f, 1)).isLessThan(0.002f);
        assertThat(Rotations.angle(rotation, new Quaternionf().rotateY(0.3f))).isLessThan(0.01f);
        for (int frame = 0; frame < 70; frame++) {
            hands.carried(RIGHT_HAND, position, rotation);
            mug.position(position).rotation(rotation);
            play(DT);
        }
        assertThat(at("rightHand")).isEqualTo(Figures.position(animated, "rightHand"));
        assertThat(events).containsExactly("touch rightHand");

        hands.putDown(RIGHT_HAND, Target.at(4.6f, 2.4f, 0.9f));
        for (int frame = 0; frame < 130; frame++) {
            play(DT);
            hands.carried(RIGHT_HAND, position, rotation);
        }
        assertThat(position.distance(4.6f, 2.4f, 0.9f)).isLessThan(0.002f);
        assertThat(events).containsExactly("touch rightHand", "release rightHand");
        assertThat(solved.locals()).isEqualTo(animated.locals());
        assertThat(largestJerk).isLessThan(0.03f);
    }

    @Test
    void anOrderWaitsForATargetThatIsNotSetYet() {
        Target later = Target.inWorld();
        hands.hold(RIGHT_HAND, later, SIDE);
        play(2);
        later.position(-0.25f, 0.3f, 0.5f);
        play(1.1f);
        assertThat(events).containsExactly("touch rightHand");
        assertThat(largestJerk).isLessThan(0.03f);
    }

    @Test
    void aHandThatCannotReachComesBackEmpty() {
        hands.pickUp(RIGHT_HAND, Target.at(0, 1, 3), SIDE);
        play(2.1f);
        assertThat(events).isEmpty();
        assertThat(hands.carried(RIGHT_HAND, position, rotation)).isFalse();
        assertThat(solved.locals()).isEqualTo(animated.locals());
    }

    @Test
    void twoHandsKeepTheirGripsAllTheWayUp() {
        Grip right = Grip.at(-0.15f, 0, 0).palm(1, 0, 0);
        hands.pickUp(Target.at(0, 0.3f, 0.5f), right.mirrored(), right);
        play(1);
        for (int frame = 0; frame < 70; frame++) {
            play(DT);
            assertThat(palm("left").distance(palm("right"))).isCloseTo(0.3f, within(0.003f));
        }
        assertThat(hands.carried(LEFT_HAND, position, rotation)).isTrue();
        assertThat(position.y).isBetween(1f, 1.3f);
        hands.putDown(LEFT_HAND, Target.at(0, 0.8f, 0.5f));
        play(2.1f);
        assertThat(events)
                .containsExactly("touch leftHand", "touch rightHand", "release leftHand", "release rightHand");
        assertThat(largestJerk).isLessThan(0.03f);
    }

    @Test
    void aCarriedThingGoesOnSmoothlyWhenTheWayOfCarryingChanges() {
        Grip right = Grip.at(-0.15f, 0, 0).palm(1, 0, 0);
        hands.pickUp(Target.at(0, 0.8f, 0.5f), right.mirrored(), right);
        play(2.1f);
        hands.release(LEFT_HAND);
        play(1.2f);
        assertThat(at("rightHand")).isEqualTo(Figures.position(animated, "rightHand"));
        for (float height : new float[] {1.1f, 1.4f}) {
            hands.carry(Target.at(-0.1f, height, 0.35f));
            play(1.1f);
            assertThat(palm("right").distance(-0.25f, height, 0.35f)).isLessThan(0.002f);
        }
        hands.carry(null);
        play(1.1f);
        assertThat(hands.carried(RIGHT_HAND, position, rotation)).isTrue();
        assertThat(largestJerk).isLessThan(0.03f);
    }

    @Test
    void aHeldThingPassesBehindTheOtherShoulderWithNoJump() {
        for (float height : new float[] {1.1f, 1.4f, 1.6f}) {
            for (float radius : new float[] {0.35f, 0.6f}) {
                Target thing = Target.at(0, height, radius);
                hands.hold(RIGHT_HAND, thing, Grip.at(0, 0, 0));
                play(1.5f);
                for (int degree = 1; degree <= 240; degree++) {
                    Pose last = new Pose(rig.skeleton()).set(solved);
                    thing.position(new Vector3f(0, height, radius).rotateY(Trig.radians(degree)));
                    rig.solve(animated, DT, solved);
                    for (int joint : hands.movedJoints()) {
                        float turn = Rotations.angle(
                                last.rotation(joint, new Quaternionf()), solved.rotation(joint, rotation));
                        assertThat(Trig.degrees(turn))
                                .as(
                                        "%s at %d°, %s up and %s out",
                                        rig.skeleton().name(joint), degree, height, radius)
                                .isLessThan(20);
                    }
                    assertThat(at("leftToes").distance(Figures.position(animated, "leftToes")))
                            .isLessThan(0.004f);
                }
            }
        }
    }

    @Test
    void aWornThingStaysInTheHandWhileTheOtherHandLeans() {
        Target worn = Target.on(rig, Bone.of("chest")).position(0.1f, 0, 0.3f);
        hands.hold(LEFT_HAND, worn, SIDE.mirrored()).hold(RIGHT_HAND, low, SIDE);
        play(1.1f);
        Vector3f wanted =
                solved.pointToModel(rig.skeleton().joint("chest"), new Vector3f(0.1f, 0, 0.3f), new Vector3f());
        assertThat(palm("left").distance(wanted)).isLessThan(0.002f);
        assertThat(palm("right").distance(-0.25f, 0.3f, 0.5f)).isLessThan(0.002f);
    }

    @Test
    void anyOrderInterruptsAnyOtherWithNoJumpAndASnapshotKeepsUp() {
        Random random = new Random(3);
        Rig late = new Rig(rig.skeleton());
        late.add(new Interaction());
        for (int order = 0; order < 60; order++) {
            Slot hand = random.nextInt(3) == 0 ? LEFT_HAND : RIGHT_HAND;
            Target object = Target.at(hand == LEFT_HAND ? 0.2f : -0.2f, 0.4f + 1.2f * random.nextFloat(), 0.45f);
            Grip grip = hand == LEFT_HAND ? SIDE.mirrored() : SIDE;
            switch (random.nextInt(5)) {
                case 0 -> hands.hold(hand, object, grip);
                case 1 -> hands.press(hand, object, grip.shape(HandShape.POINT));
                case 2 -> hands.pickUp(hand, object, grip);
                case 3 -> hands.putDown(hand, object);
                default -> hands.release(hand);
            }
            play(1.4f * random.nextFloat());
            Snapshots.restore(late, Snapshots.save(rig));
            play(DT);
            assertThat(late.solve(animated, DT, new Pose(rig.skeleton())).locals())
                    .isEqualTo(solved.locals());
            assertThat(largestJerk).as("order %d", order).isLessThan(0.03f);
        }
        hands.release();
        play(1.2f);
        assertThat(events.stream().filter(event -> event.startsWith("touch")))
                .isNotEmpty()
                .hasSize(events.size() / 2);
    }

    @Test
    void mistakesNameTheirPlaceAndCause() {
        assertThatThrownBy(() -> hands.hold(Slot.HEAD, low, SIDE)).hasMessageContaining("head is no hand");
        assertThatThrownBy(() -> hands.hold(LEFT_HAND, low, SIDE.palm(0, 0, 1)))
                .hasMessageContaining("interaction.leftHand.grip: the palm faces the way that the fingers point");
    }
}
