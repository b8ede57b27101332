package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Player;
import dev.sinew.clip.RootMotion;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.limb.LimbIk;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.motion.Stage;
import dev.sinew.motion.StarterRig;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

@Slow
class StarterRigTest {
    @TestFactory
    Stream<DynamicTest> onEveryHumanoid() {
        return RealData.all().stream()
                .map(Models::read)
                .flatMap(model -> Humanoid.find(model.skeleton()).stream()
                        .flatMap(body -> Stream.of(
                                test("unedited, it changes nothing", model, body, StarterRigTest::changesNothing),
                                test("with no motion, it is live", model, body, StarterRigTest::isLiveWhenStill),
                                test("targets start on the limbs", model, body, StarterRigTest::startsOnTheLimbs),
                                test("an elbow points at its pole", model, body, StarterRigTest::pointsAtThePole),
                                test("a step bends the knee forward", model, body, StarterRigTest::bendsForward),
                                test(
                                        "root motion adds up to the clip",
                                        model,
                                        body,
                                        StarterRigTest::travelsAsTheClip))));
    }

    private static DynamicTest test(String name, Model model, Humanoid body, BiConsumer<Model, Humanoid> check) {
        return DynamicTest.dynamicTest(model.name() + ": " + name, () -> {
            try {
                check.accept(model, body);
            } catch (AssertionError e) {
                throw new AssertionError(model.name() + ": " + name + e.getMessage(), e);
            }
        });
    }

    private static void changesNothing(Model model, Humanoid body) {
        // A moving clip keeps the rig from being live, also where the file has none.
        Rig rig = asWritten(
                body,
                List.of(Clip.builder(model.skeleton(), "moving")
                        .translation(0, KeyTimes.of(0, 1), 0, 0, 0, 1, 0, 0)
                        .build()));
        assertThat(rig.warnings()).isEmpty();
        for (Clip clip : model.clips()) {
            Stage stage = new Stage(rig, clip);
            for (int step = 0; step <= 10; step++) {
                float time = Math.min(clip.duration(), clip.duration() * step / 10);
                assertThat(stage.stepTo(time).locals())
                        .isEqualTo(clip.sample(time, new Pose(model.skeleton())).locals());
            }
        }
    }

    private static Rig asWritten(Humanoid body, List<Clip> clips) {
        String text = RigFiles.text(StarterRig.forBaking(body, new Pose(body.skeleton()), clips));
        return RigFiles.parse(text, "starter").newRig(body.skeleton());
    }

    private static void isLiveWhenStill(Model model, Humanoid body) {
        Rig rig = asWritten(body, List.of());
        Pose rest = new Pose(model.skeleton()), solved = rig.solve(rest, 0, new Pose(model.skeleton()));
        for (int joint = 0; joint < model.skeleton().jointCount(); joint++) {
            assertThat(Rotations.angle(
                            solved.rotation(joint, new Quaternionf()), rest.rotation(joint, new Quaternionf())))
                    .as(model.skeleton().name(joint))
                    .isLessThan(1e-3f);
        }
        if (body.has(Slot.LEFT_HAND)) {
            Vector3f goal = at(rest, body, Slot.LEFT_HAND).lerp(at(rest, body, Slot.LEFT_UPPER_ARM), 0.2f);
            rig.target("leftHandTarget").position(goal);
            assertThat(at(rig.solve(rest, 0, solved), body, Slot.LEFT_HAND).distance(goal))
                    .isLessThan(1e-3f * body.legLength());
        }
    }

    private static void startsOnTheLimbs(Model model, Humanoid body) {
        Rig rig = StarterRig.of(body).newRig(model.skeleton());
        rig.place(new Vector3f(3, 0, 1), new Quaternionf().rotationY(2));
        rig.components().stream().filter(LimbIk.class::isInstance).forEach(limb -> limb.grab(0));
        Pose rest = new Pose(model.skeleton()), solved = rig.solve(rest, 0, new Pose(model.skeleton()));
        for (Slot slot : body.joints().keySet()) {
            assertThat(at(solved, body, slot).distance(at(rest, body, slot)))
                    .as(slot.key())
                    .isLessThan(0.05f * body.legLength());
        }
        Goal pole = new Goal();
        rig.target("leftKneePole").resolve(rig, pole);
        assertThat(pole.position().distance(at(rest, body, Slot.LEFT_LOWER_LEG)))
                .isCloseTo(body.legLength(), within(0.05f * body.legLength()));
    }

    private static void pointsAtThePole(Model model, Humanoid body) {
        if (!body.has(Slot.LEFT_HAND)) {
            return;
        }
        Rig rig = StarterRig.of(body).newRig(model.skeleton());
        Pose rest = new Pose(model.skeleton());
        Vector3f shoulder = at(rest, body, Slot.LEFT_UPPER_ARM),
                goal = at(rest, body, Slot.LEFT_HAND).lerp(shoulder, 0.3f);
        Vector3f line = goal.sub(shoulder, new Vector3f()),
                out = Vectors.perpendicular(line.normalize(new Vector3f()), new Vector3f());
        rig.target("leftHandTarget").position(goal);
        rig.component("leftArm", LimbIk.class).weight(1);
        line.normalize();
        for (int quarter = 0; quarter < 4; quarter++) {
            out.rotateAxis((float) Math.PI / 2, line.x, line.y, line.z).normalize(0.3f * body.legLength());
            rig.target("leftElbowPole").position(shoulder.add(out, new Vector3f()));
            rig.reset();
            Vector3f elbow = at(rig.solve(rest, 0, new Pose(model.skeleton())), body, Slot.LEFT_LOWER_ARM)
                    .sub(shoulder);
            assertThat(Vectors.reject(elbow, line, elbow).angle(out)).isLessThan(0.02f);
        }
    }

    private static void bendsForward(Model model, Humanoid body) {
        Pose standing = body.referencePose(new Pose(model.skeleton()));
        Rig rig = StarterRig.of(body, standing).newRig(model.skeleton());
        Vector3f forward = body.forward(new Vector3f());
        Vector3f goal = at(standing, body, Slot.LEFT_FOOT)
                .fma(0.4f * body.legLength(), forward)
                .fma(0.3f * body.legLength(), body.up(new Vector3f()));
        rig.target("leftFootTarget").position(goal);
        rig.component("leftLeg", LimbIk.class).weight(1);
        rig.solve(standing, 0, standing);
        assertThat(at(standing, body, Slot.LEFT_FOOT).distance(goal)).isLessThan(1e-3f * body.legLength());
        Vector3f midway = at(standing, body, Slot.LEFT_UPPER_LEG).lerp(goal, 0.5f);
        assertThat(at(standing, body, Slot.LEFT_LOWER_LEG).sub(midway).dot(forward))
                .isPositive();
    }

    /** The pose on the spot, carried by its root motion, is the clip itself. */
    private static void travelsAsTheClip(Model model, Humanoid body) {
        for (Clip clip : model.clips()) {
            RootMotion motion = new RootMotion(model.skeleton(), body.joint(Slot.HIPS), body.up(new Vector3f()));
            Player player = new Player(clip).looping(false).rootMotion(motion);
            Pose spot = player.sample(new Pose(model.skeleton())), plain = clip.sample(0, new Pose(model.skeleton()));
            int hips = body.joint(Slot.HIPS);
            Quaternionf facing = plain.modelRotation(hips, new Quaternionf())
                    .mul(spot.modelRotation(hips, new Quaternionf()).conjugate());
            Vector3f position =
                    at(plain, body, Slot.HIPS).sub(at(spot, body, Slot.HIPS).rotate(facing));
            for (int step = 0; step < 20; step++) {
                player.advance(clip.duration() / 20, spot);
                motion.move(position, facing);
            }
            clip.sample(player.time(), plain);
            for (Slot slot : body.joints().keySet()) {
                assertThat(at(spot, body, slot).rotate(facing).add(position).distance(at(plain, body, slot)))
                        .as("%s in %s", slot.key(), clip.name())
                        .isLessThan(1e-3f * body.legLength());
            }
        }
    }

    private static Vector3f at(Pose pose, Humanoid body, Slot slot) {
        return pose.modelPosition(body.joint(slot), new Vector3f());
    }
}
