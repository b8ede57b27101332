package dev.sinew.limb;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Target;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

class LimbIkContractTest extends ComponentContract {
    private static final String RIGID_OFFSET = "an offset in model units is another point of a hand that is squashed";

    /** Out of reach and back, twice, while circling in front of the left shoulder. */
    private static Vector3f inAndOut(float share) {
        float angle = 2 * Trig.PI * share;
        return new Vector3f(0.6f * Trig.cos(angle), -0.3f + 0.5f * Trig.sin(angle), 0.7f)
                .normalize(0.48f - 0.25f * Trig.cos(2 * angle))
                .add(0.18f, 1.39f, 0);
    }

    private static Target turned(TestScene scene) {
        Quaternionf turn = Rotations.fromVector(new Vector3f(0.3f, -1.2f, -0.2f), new Quaternionf());
        return scene.moving.rotation(scene.rotation("leftHand", turn));
    }

    private static Target onJoint(TestScene scene, String name) {
        return Target.inWorld().position(scene.world(scene.position(scene.animated, name)));
    }

    private static float handError(TestScene scene, Vector3f goal) {
        return scene.position(scene.solved, "leftHand").distance(goal);
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario(
                                "arm through full extension",
                                scene -> LimbIk.of("leftHand").target(scene.moving))
                        .path(LimbIkContractTest::inAndOut)
                        .alreadyMet(scene -> LimbIk.of("leftHand").target(onJoint(scene, "leftHand")))
                        .error(LimbIkContractTest::handError)
                        .hash("8030b632b71bf7e8"),
                new Scenario(
                                "soft arm with pole and rotation",
                                scene -> LimbIk.of("leftHand")
                                        .target(turned(scene))
                                        .pole(scene.fixed(0.6f, 0.6f, -0.6f))
                                        .softness(0.1f))
                        .path(LimbIkContractTest::inAndOut)
                        .alreadyMet(scene -> LimbIk.of("leftHand")
                                .target(onJoint(scene, "leftHand"))
                                .pole(onJoint(scene, "leftLowerArm"))
                                .softness(0.5f))
                        .error(LimbIkContractTest::handError)
                        .hash("8fd5cb16c935aeff"),
                new Scenario(
                                "leg past its pole",
                                scene -> LimbIk.of("leftFoot")
                                        .target(scene.moving)
                                        .pole(scene.fixed(0.14f, 0.89f, 2)))
                        .path(share -> new Vector3f(
                                0.09f, 0.89f - 0.6f * Trig.cos(1.75f * share), 0.6f * Trig.sin(1.75f * share)))
                        .error((scene, goal) ->
                                scene.position(scene.solved, "leftFoot").distance(goal))
                        .hash("1fb3576019aa3db5"),
                new Scenario(
                                "grip point with a half-free wrist",
                                scene -> LimbIk.of("leftHand")
                                        .target(turned(scene))
                                        .rotationWeight(0.5f)
                                        .gripPoint(scene.axis("leftHand", 0.07f, -0.03f, 0)
                                                .mul(scene.length(1))))
                        .path(LimbIkContractTest::inAndOut)
                        .differsUnder(Variant.UNEVEN_ANCESTOR, RIGID_OFFSET)
                        .hash("d9dff23dc4a47bcf"));
    }
}
