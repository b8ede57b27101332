package dev.sinew.io.procedural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.math.Rotations;
import dev.sinew.procedural.Dancer;
import dev.sinew.procedural.Generator;
import dev.sinew.procedural.Walker;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.Garbage;
import dev.sinew.testing.RealData;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealDanceTest {
    private static final Model MANNEQUIN = Mannequin.model();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "characters/gdquest_mannequiny.glb",
                "characters/kaykit_knight.glb",
                "characters/RobotExpressive.glb",
                "characters/godot_platformer_robot.glb",
                "characters/quaternius_ual/AnimationLibrary_Godot_Standard.gltf",
                "characters/cool_loops_vrm0.vrm",
                "characters/CesiumMan.glb",
                "bvh/accad_Female1_A01_Stand.bvh",
                "bvh/fair_dab_zup.bvh",
                "characters/Fox.glb",
                "characters/m2m_spider.glb"
            })
    void feetKeepTheirPlaceAndRotationWhileHipsAndHandsMove(String file) {
        Model model = Models.read(RealData.file(file));
        Skeleton skeleton = model.skeleton();
        Clip dance = Generator.of(skeleton)
                .over(Generator.idleAmong(model.clips()).orElse(null))
                .dance();
        // At the keys, and half way between them.
        List<Pose> poses = IntStream.rangeClosed(0, (int) (60 * dance.duration()))
                .mapToObj(frame -> dance.sample(frame / 60f, new Pose(skeleton)))
                .toList();
        Walker legs = Walker.of(skeleton);
        double moved = 0, turned = 0;
        for (int leg = 0; leg < legs.stepper().legs(); leg++) {
            int foot = legs.footJoint(leg);
            for (Pose pose : poses) {
                moved = Math.max(moved, at(pose, foot).distance(at(poses.get(0), foot)) / legs.legLength());
                turned = Math.max(
                        turned,
                        Rotations.angle(
                                pose.modelRotation(foot, new Quaternionf()),
                                poses.get(0).modelRotation(foot, new Quaternionf())));
            }
        }
        System.out.printf("%s: feet move %.4f%% and turn %.4f degrees%n", file, 100 * moved, Math.toDegrees(turned));
        assertThat(moved).isLessThan(0.002);
        assertThat(Math.toDegrees(turned)).isLessThan(0.5);
        Humanoid.find(skeleton).ifPresent(body -> {
            Vector3f up = body.up(new Vector3f());
            int hips = body.joint(Slot.HIPS);
            Vector3f left = at(poses.get(0), body.joint(Slot.LEFT_UPPER_LEG))
                    .sub(at(poses.get(0), body.joint(Slot.RIGHT_UPPER_LEG)))
                    .normalize();
            assertThat(range(poses, pose -> at(pose, hips).dot(left)) / body.legLength())
                    .isBetween(0.18, 0.25);
            assertThat(range(poses, pose -> at(pose, hips).dot(up)) / body.legLength())
                    .isBetween(0.08, 0.2);
            for (Slot hand : List.of(Slot.LEFT_HAND, Slot.RIGHT_HAND)) {
                if (body.has(hand)) {
                    assertThat(range(poses, pose -> at(pose, body.joint(hand)).dot(up)) / body.armLength())
                            .isBetween(0.97, 1.15);
                }
            }
        });
    }

    @Test
    void theTrunkStretchesAfterTheRaisedHandAndTheHeadLooksToIt() {
        Skeleton skeleton = MANNEQUIN.skeleton();
        for (int side : new int[] {1, -1}) {
            Pose pose = Dancer.of(skeleton).hips(0, 0).dance(side * 0.5, new Pose(skeleton));
            float shoulders = at(pose, skeleton.joint("leftUpperArm")).y - at(pose, skeleton.joint("rightUpperArm")).y;
            assertThat(side * shoulders).isGreaterThan(0.05f);
            assertThat(side * at(pose, skeleton.joint("head")).x).isLessThan(-0.03f);
            assertThat(side * pose.vectorToModel(skeleton.joint("head"), new Vector3f(0, 0, 1), new Vector3f()).x)
                    .isGreaterThan(0.15f);
        }
    }

    @Test
    void aSplineTakesThePlaceOfTheSine() {
        Skeleton skeleton = MANNEQUIN.skeleton();
        Curve right = Curve.ofNumbers(KeyTimes.of(0, 1, 2), Interpolation.LINEAR, 0, -1, 0)
                .smoothed();
        Pose pose = Dancer.of(skeleton).period(4).curves(right, null).dance(2, new Pose(skeleton));
        assertThat(at(pose, skeleton.joint("hips")).x).isCloseTo(-0.084f, within(0.006f));
    }

    @Test
    void dancingMakesNoGarbage() {
        Dancer dancer = Dancer.of(MANNEQUIN.skeleton());
        Pose pose = new Pose(MANNEQUIN.skeleton());
        Clip idle = MANNEQUIN.clip("idle");
        assertThat(Garbage.bytes(200, frame -> dancer.dance(idle.sample(frame / 60f, pose), frame / 60.0, pose)))
                .isZero();
    }

    @Test
    void theGazePassesThroughEachPointOfItsSpline() {
        Skeleton skeleton = MANNEQUIN.skeleton();
        List<Vector3f> points = List.of(new Vector3f(2, 1, 3), new Vector3f(0, 3, 3), new Vector3f(-2, 1.6f, 3));
        Clip look =
                Generator.of(skeleton).over(MANNEQUIN.clip("walk")).duration(4).look(points);
        int head = skeleton.joint("head");
        for (int i = 0; i < points.size(); i++) {
            Pose pose = look.sample(2 * i, new Pose(skeleton));
            Vector3f gaze = pose.vectorToModel(head, new Vector3f(0, 0, 1), new Vector3f());
            assertThat(Math.toDegrees(gaze.angle(new Vector3f(points.get(i)).sub(at(pose, head)))))
                    .isLessThan(0.2);
        }
    }

    private static double range(List<Pose> poses, ToDoubleFunction<Pose> measure) {
        var values = poses.stream().mapToDouble(measure).summaryStatistics();
        return values.getMax() - values.getMin();
    }

    private static Vector3f at(Pose pose, int joint) {
        return pose.modelPosition(joint, new Vector3f());
    }
}
