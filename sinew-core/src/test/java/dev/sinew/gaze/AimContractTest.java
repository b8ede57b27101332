package dev.sinew.gaze;

import dev.sinew.math.Trig;
import dev.sinew.rig.Bone;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Scenario.Check;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3f;

class AimContractTest extends ComponentContract {
    private static final String FOLLOWS = "each solve moves the bone half of the way to its follow point";

    private static Aim spine(TestScene scene) {
        return Aim.of("upperChest").bones(3).indirectBone(Bone.of("head")).forward(scene.axis("head", 0, 0, 1));
    }

    private static Aim straightAhead(TestScene scene) {
        int head = scene.rig.skeleton().joint("head");
        Vector3f ahead = scene.animated.pointToModel(head, scene.axis("head", 0, 0, 3), new Vector3f());
        return spine(scene).target(scene.moving.position(ahead));
    }

    private static float miss(TestScene scene, String joint, Vector3d forward, Vector3f goal) {
        return angle(ray(scene, joint, forward), toGoal(scene, joint, goal));
    }

    private static float levelMiss(TestScene scene, Vector3f goal) {
        return angle(
                ray(scene, "head", new Vector3d(0, 0, 1)).mul(1, 0, 1),
                toGoal(scene, "head", goal).mul(1, 0, 1));
    }

    private static Vector3d ray(TestScene scene, String joint, Vector3d forward) {
        return Figures.matrix(scene.solved, scene.rig.skeleton().joint(joint)).transformDirection(forward);
    }

    private static Vector3d toGoal(TestScene scene, String joint, Vector3f goal) {
        return new Vector3d(goal).sub(scene.position(scene.solved, joint));
    }

    private static float angle(Vector3d from, Vector3d to) {
        return (float) Math.atan2(from.cross(to, new Vector3d()).length(), from.dot(to));
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario(
                                "flat, target passing behind",
                                scene -> spine(scene)
                                        .plane(new Vector3f(0, 1, 0))
                                        .target(scene.moving))
                        .path(share -> new Vector3f(2 * Trig.sin(6 * share), 1.6f, 2 * Trig.cos(6 * share)))
                        .error(AimContractTest::levelMiss)
                        .hash("abac037deb9b7e8f"),
                new Scenario(
                                "kept level",
                                scene -> spine(scene)
                                        .up(scene.axis("head", 0, 1, 0))
                                        .target(scene.moving))
                        .path(share -> new Vector3f(2 * Trig.sin(7 * share), 1.6f + 2 * Trig.sin(5 * share), 1))
                        .error((scene, goal) -> miss(scene, "head", new Vector3d(0, 0, 1), goal))
                        .hash("68c56bb95c68c577"),
                new Scenario("spine aims the head", scene -> spine(scene).target(scene.moving))
                        .path(share -> new Vector3f(2 * Trig.sin(7 * share), 1.6f + Trig.sin(5 * share), 1))
                        .alreadyMet(AimContractTest::straightAhead)
                        .error((scene, goal) -> miss(scene, "head", new Vector3d(0, 0, 1), goal))
                        .hash("e4b84d9d729d811e"),
                new Scenario(
                                "arm follows",
                                scene -> Aim.of("leftHand")
                                        .base(Bone.of("leftUpperArm"))
                                        .forward(scene.axis("leftHand", 1, 0, 0))
                                        .correction(Aim.Correction.CURRENT_POSE)
                                        .target(scene.moving))
                        .path(share -> new Vector3f(0.4f + 0.2f * Trig.sin(6 * share), 1.2f, 0.3f + 0.1f * share))
                        .error((scene, goal) -> miss(scene, "leftHand", new Vector3d(1, 0, 0), goal))
                        .excusedFrom(Check.GOAL_MET, FOLLOWS)
                        .hash("9c65c2807c0f90e3"),
                new Scenario(
                                "tail, through the safe zone",
                                scene -> Aim.of("tail5")
                                        .base(Bone.of("tail1"))
                                        .safeZone(scene.length(0.45f))
                                        .correction(Aim.Correction.ANGLE)
                                        .correctionAngle(0.4f)
                                        .target(scene.moving))
                        .path(share -> new Vector3f(1.4f * share - 0.7f, 1.05f, -0.4f))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, "a radius in model units covers more or less of it")
                        .error((scene, goal) -> miss(scene, "tail5", new Vector3d(0, 0, -1), goal))
                        .excusedFrom(Check.GOAL_MET, FOLLOWS)
                        .hash("8f948c4fb9216562"));
    }
}
