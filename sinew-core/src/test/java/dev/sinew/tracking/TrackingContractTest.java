package dev.sinew.tracking;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.TestScene;
import java.util.List;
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

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario("three devices, swaying", scene -> three(scene).device(Role.HEAD, scene.moving))
                        .path(share -> circle(share, 0.07f, 0, 1.45f, 0.05f))
                        .hash("460bebc9dbe27d34"),
                new Scenario("six devices, reaching", scene -> six(scene).device(Role.LEFT_HAND, scene.moving))
                        .path(share -> circle(share, 0.45f, 0.45f, 1.4f, 0.3f))
                        .hash("2f65213deb653939"),
                new Scenario(
                                "chest and knee, kicking",
                                scene -> withChestAndKnee(scene).device(Role.LEFT_FOOT, scene.moving))
                        .path(share -> circle(share, 0.25f, 0.15f, 0.3f, 0.1f))
                        .hash("dd991201a93f058b"));
    }
}
