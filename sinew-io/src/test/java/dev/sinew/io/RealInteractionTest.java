package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.hand.Finger;
import dev.sinew.hand.Hand;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.Solid;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.interaction.Grip;
import dev.sinew.interaction.Interaction;
import dev.sinew.legs.FootShape;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Pick-ups on real characters. With {@code -Dsinew.keep=FOLDER} the clips are written there, to be looked at. */
class RealInteractionTest {
    private static final int FRAMES = 66, AT_OBJECT = 27;
    private static final float DT = 1 / 30f;

    @Test
    void oneCharacterPicksUpFromFloorTableAndShelf() {
        pickUps(Models.read(RealData.file("characters/quaternius_female_ue.glb")));
    }

    @TestFactory
    @Slow
    Stream<DynamicTest> soDoesEveryHumanoidWithHands() {
        return RealData.characters().stream()
                .map(Models::read)
                .filter(model -> Humanoid.find(model.skeleton())
                        .filter(body -> body.has(Slot.RIGHT_HAND))
                        .isPresent())
                .map(model -> DynamicTest.dynamicTest(model.name(), () -> pickUps(model)));
    }

    private static void pickUps(Model model) {
        Humanoid body = Humanoid.detect(model.skeleton());
        Pose standing = standing(body);
        Vector3f up = body.up(new Vector3f()), forward = body.forward(new Vector3f());
        Vector3f shoulder = at(body, standing, Slot.RIGHT_UPPER_ARM);
        float arm = body.armLength();
        float height = shoulder.dot(up) - at(body, standing, Slot.LEFT_FOOT).dot(up) + body.ankleHeight();
        Quaternionf facing = Rotations.fromAxes(up.cross(forward, new Vector3f()), up, forward, new Quaternionf());
        Grip ball = Grip.at(0, 0, 0).palm(0, -1, -0.5f).fingers(0, -0.5f, 1).solid(Solid.sphere(0.07f * arm));
        Grip can = Grip.at(0, 0, 0).palm(1, 0, 0).solid(Solid.capsule(0.05f * arm, 0.15f * arm));
        BiFunction<Float, Float, Vector3f> place =
                (above, ahead) -> shoulder.fma(above, up, new Vector3f()).fma(ahead, forward);
        Vector3f onBall = new Vector3f(0, 1, 0.5f).normalize(0.07f * arm), onCan = new Vector3f(-0.05f * arm, 0, 0);
        Model kept = model.withAddedClip(
                        pickUp("floor", body, place.apply(0.09f * arm - height, 0.75f * arm), facing, ball, onBall))
                .withAddedClip(pickUp("table", body, place.apply(-0.7f * height, 1.2f * arm), facing, can, onCan))
                .withAddedClip(pickUp(
                        "shelf", body, place.apply(0.95f * arm, 0.6f * arm), facing, can.fingers(0, 0.8f, 1), onCan));
        if (System.getProperty("sinew.keep") != null) {
            Models.write(kept, Path.of(System.getProperty("sinew.keep"), model.name() + ".glb"));
        }
    }

    /** {@code onSolid} is where the palm is to lie, in the object's axes. */
    private static Clip pickUp(
            String name, Humanoid body, Vector3f centre, Quaternionf facing, Grip grip, Vector3f onSolid) {
        Target object = Target.inWorld().position(centre).rotation(facing);
        Rig rig = new Rig(body);
        Interaction hands = rig.add(new Interaction()).pickUp(Slot.RIGHT_HAND, object, grip);
        Pose standing = standing(body),
                solved = new Pose(body.skeleton()),
                last = new Pose(body.skeleton()).set(standing);
        Hand hand = rightHand(body);
        Vector3f up = body.up(new Vector3f());
        float floor = at(body, standing, Slot.LEFT_FOOT).dot(up) - body.ankleHeight();
        ClipRecorder recorder = new ClipRecorder(body.skeleton(), KeyTimes.evenly(FRAMES, DT));
        for (int frame = 0; frame < FRAMES; frame++) {
            recorder.add(rig.solve(standing, DT, solved));
            if (frame == AT_OBJECT) {
                Vector3f surface = new Vector3f(onSolid).rotate(facing).add(centre);
                assertThat(palm(body, hand, solved).distance(surface) / body.armLength())
                        .as("the palm, at the %s", name)
                        .isLessThan(0.01f);
                // A thumb closes across the palm, which need not take it away from the floor.
                for (Finger finger : fingersButThumb(hand)) {
                    assertThat(hand.fingertip(solved, finger, new Vector3f()).dot(up) - floor)
                            .as("the height of the %s, at the %s", finger, name)
                            .isPositive();
                }
            }
            for (Slot foot : List.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT)) {
                // On tiptoe it is the front of the foot that stays.
                FootShape sole = BodyShape.of(body).sole(foot);
                float moved = Math.min(
                        sole.pivot(solved, new Vector3f()).distance(sole.pivot(standing, new Vector3f())),
                        sole.toe(solved, new Vector3f()).distance(sole.toe(standing, new Vector3f())));
                assertThat(moved / body.legLength())
                        .as("%s in frame %d, at the %s", foot, frame, name)
                        .isLessThan(0.005f);
            }
            for (int joint : hands.movedJoints()) {
                float turn = Rotations.angle(
                        last.rotation(joint, new Quaternionf()), solved.rotation(joint, new Quaternionf()));
                assertThat(Trig.degrees(turn))
                        .as("%s in frame %d, at the %s", body.skeleton().name(joint), frame, name)
                        .isLessThan(20);
            }
            last.set(solved);
        }
        assertThat(hands.carried(Slot.RIGHT_HAND, new Vector3f(), new Quaternionf()))
                .isTrue();
        return recorder.build(name);
    }

    private static List<Finger> fingersButThumb(Hand hand) {
        return hand.fingers().stream().filter(finger -> finger != Finger.THUMB).toList();
    }

    private static Hand rightHand(Humanoid body) {
        return new Rig(body).add(HandPose.of(body, Slot.RIGHT_HAND)).found().orElseThrow();
    }

    /** The manual's point, from the joints: three quarters of the way to the knuckles, and 18% of that way out of the palm. */
    private static Vector3f palm(Humanoid body, Hand hand, Pose pose) {
        Pose reference = body.referencePose(new Pose(body.skeleton()));
        Vector3f wrist = at(body, reference, Slot.RIGHT_HAND), way = new Vector3f(), out = new Vector3f();
        List<Finger> fingers = fingersButThumb(hand);
        if (fingers.isEmpty()) {
            wrist.sub(at(body, reference, Slot.RIGHT_LOWER_ARM), way).normalize(0.17f * body.armLength());
            body.up(out).cross(way).cross(way).normalize();
        } else {
            fingers.forEach(finger -> way.add(reference.modelPosition(hand.joints(finger)[0], new Vector3f())));
            way.div(fingers.size()).sub(wrist);
            hand.palmDirection(reference, out);
        }
        int joint = body.joint(Slot.RIGHT_HAND);
        reference.pointFromModel(joint, wrist.fma(0.75f, way).fma(0.18f * way.length(), out), wrist);
        return pose.pointToModel(joint, wrist, wrist);
    }

    /** The reference pose with the arms hanging. */
    private static Pose standing(Humanoid body) {
        Pose pose = body.referencePose(new Pose(body.skeleton()));
        for (Slot hand : List.of(Slot.LEFT_HAND, Slot.RIGHT_HAND)) {
            Slot upper = Slot.LEFT_UPPER_ARM.on(hand.side());
            Vector3f shoulder = at(body, pose, upper);
            Vector3f hanging = at(body, pose, upper)
                    .sub(at(body, pose, upper.mirror()))
                    .normalize(0.3f)
                    .sub(body.up(new Vector3f()))
                    .fma(0.08f, body.forward(new Vector3f()))
                    .normalize(0.98f * body.armLength());
            pose.turnInModel(
                    body.joint(upper),
                    Rotations.fromTo(at(body, pose, hand).sub(shoulder), hanging, new Quaternionf()));
            TwoBoneSolver.of(body, hand).solve(pose, hanging.add(shoulder));
        }
        return pose;
    }

    private static Vector3f at(Humanoid body, Pose pose, Slot slot) {
        return pose.modelPosition(body.joint(slot), new Vector3f());
    }
}
