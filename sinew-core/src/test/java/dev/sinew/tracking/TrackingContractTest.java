package dev.sinew.tracking;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Scenario.Check;
import dev.sinew.rig.Target;
import dev.sinew.rig.TestScene;
import dev.sinew.skeleton.Pose;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;

class TrackingContractTest extends ComponentContract {
    private static Vector3f circle(float share, float radius, float x, float y, float z) {
        float angle = 2 * Trig.PI * share;
        return new Vector3f(0.5f * Trig.sin(2 * angle), Trig.cos(angle), Trig.sin(angle))
                .mul(radius)
                .add(x, y, z);
    }

    private static Quaternionf turned(TestScene scene, String joint, float x, float y, float z) {
        return scene.rotation(joint, Rotations.fromVector(new Vector3f(x, y, z), new Quaternionf()));
    }

    private static Tracking three(TestScene scene) {
        return new Tracking()
                .device(Role.HEAD, scene.fixed(0, 1.52f, 0.05f).rotation(turned(scene, "head", 0.2f, 0.3f, 0)))
                .device(Role.LEFT_HAND, scene.fixed(0.3f, 1.1f, 0.3f).rotation(turned(scene, "leftHand", 0, -1, 0)))
                .device(Role.RIGHT_HAND, scene.fixed(-0.3f, 1.1f, 0.2f));
    }

    private static Tracking six(TestScene scene) {
        return three(scene)
                .device(Role.HIPS, scene.fixed(0, 0.93f, 0).rotation(turned(scene, "hips", 0, 0.1f, 0)))
                .device(Role.LEFT_FOOT, scene.fixed(0.12f, 0.08f, 0.1f).rotation(turned(scene, "leftFoot", 0, 0.2f, 0)))
                .device(Role.RIGHT_FOOT, scene.fixed(-0.12f, 0.08f, -0.1f));
    }

    private static Tracking withChestAndKnee(TestScene scene) {
        return six(scene)
                .device(Role.CHEST, scene.fixed(0, 1.28f, 0.03f).rotation(turned(scene, "upperChest", 0.1f, 0, 0)))
                .device(
                        Role.LEFT_KNEE,
                        scene.fixed(0.2f, 0.5f, 0.2f).rotation(turned(scene, "leftUpperLeg", -0.5f, 0, 0)));
    }

    /**
     * Tracking poses the body afresh, so a pose is met only where the devices leave nothing open: here all eleven stand on
     * the joints of a body with bent limbs and a straight back.
     */
    private static Tracking onEveryJoint(TestScene scene) {
        Pose pose = scene.animated;
        for (String joint : List.of("chest", "head")) {
            int index = pose.skeleton().joint(joint);
            pose.setRotation(index, pose.skeleton().restRotation(index, new Quaternionf()));
        }
        Tracking tracking = new Tracking();
        for (Role role : Role.values()) {
            String key = role == Role.CHEST ? "upperChest" : role.key();
            int placed = pose.skeleton().joint(key.replace("Elbow", "LowerArm").replace("Knee", "LowerLeg"));
            int turned = pose.skeleton().joint(key.replace("Elbow", "UpperArm").replace("Knee", "UpperLeg"));
            tracking.device(
                    role,
                    Target.inWorld()
                            .position(pose.modelPosition(placed, new Vector3f()))
                            .rotation(pose.modelRotation(turned, new Quaternionf())));
        }
        return tracking;
    }

    /** The farthest that the head, a hand or a foot of {@link #six} is from its device, with one of those at a goal. */
    private static float farthest(TestScene scene, String moving, Vector3f goal) {
        Map<String, Vector3f> goals = Map.of(
                "head",
                new Vector3f(0, 1.52f, 0.05f),
                "leftHand",
                new Vector3f(0.3f, 1.1f, 0.3f),
                "rightHand",
                new Vector3f(-0.3f, 1.1f, 0.2f),
                "leftFoot",
                new Vector3f(0.12f, 0.08f, 0.1f),
                "rightFoot",
                new Vector3f(-0.12f, 0.08f, -0.1f));
        return goals.entrySet().stream()
                .map(each -> Figures.position(scene.solved, each.getKey())
                        .distance(each.getKey().equals(moving) ? goal : each.getValue()))
                .reduce(0f, Math::max);
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario("three devices, swaying", scene -> three(scene).device(Role.HEAD, scene.moving))
                        .path(share -> circle(share, 0.07f, 0, 1.45f, 0.05f))
                        .excusedFrom(
                                Check.TRUTHFUL, "the goals of feet that have no devices are the component's own steps")
                        .hash("8dfc6252fc9a355d"),
                new Scenario("six devices, reaching", scene -> six(scene).device(Role.LEFT_HAND, scene.moving))
                        .path(share -> circle(share, 0.45f, 0.45f, 1.4f, 0.3f))
                        .error((scene, goal) -> farthest(scene, "leftHand", goal))
                        .alreadyMet(TrackingContractTest::onEveryJoint)
                        .hash("fe9f47fa574399e6"),
                new Scenario(
                                "chest and knee, kicking",
                                scene -> withChestAndKnee(scene).device(Role.LEFT_FOOT, scene.moving))
                        .path(share -> circle(share, 0.25f, 0.15f, 0.3f, 0.1f))
                        .alreadyMet(TrackingContractTest::onEveryJoint)
                        .error((scene, goal) -> farthest(scene, "leftFoot", goal))
                        .hash("7720143415fc163d"));
    }
}
