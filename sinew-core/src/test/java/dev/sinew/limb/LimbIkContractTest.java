package dev.sinew.limb;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Scenario.Check;
import dev.sinew.rig.Target;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;

class LimbIkContractTest extends ComponentContract {
    private static final String RIGID_OFFSET = "an offset in model units is another point of a hand that is squashed";
    private static final String SQUASHED_TURN = "the limb's line and the tip's turn are compared in a squashed space";
    private static final String OTHER_PLANE = "the plane stays with the character while the ancestor turns";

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

    /** Limits that the path runs into at the shoulder, the elbow and the wrist. */
    private static LimbIk limitedArm(TestScene scene) {
        Vector3f along = scene.axis("leftUpperArm", 1, 0, 0), elbow = scene.axis("leftLowerArm", 0, -1, 0);
        scene.rig.limits(Limits.builder(scene.rig.skeleton())
                .set(
                        "leftUpperArm",
                        JointLimit.cone(1.4f).withTwist(-0.5f, 0.5f).withAlong(along))
                .set("leftLowerArm", JointLimit.hinge(elbow, 0, 2).withSoft(0.1f))
                .set("leftHand", JointLimit.cone(0.9f).withAlong(scene.axis("leftHand", 1, 0, 0)))
                .build());
        return LimbIk.of("leftHand").target(turned(scene));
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
                        .hash("14e5b487161a82ea"),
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
                        .hash("d8265f5e5f91be23"),
                new Scenario(
                                "leg past its pole",
                                scene -> LimbIk.of("leftFoot")
                                        .target(scene.moving)
                                        .pole(scene.fixed(0.14f, 0.89f, 2)))
                        .path(share -> new Vector3f(
                                0.09f, 0.89f - 0.6f * Trig.cos(1.75f * share), 0.6f * Trig.sin(1.75f * share)))
                        .error((scene, goal) ->
                                scene.position(scene.solved, "leftFoot").distance(goal))
                        .hash("6c31f336ca9cc757"),
                new Scenario(
                                "grip point with a half-free wrist",
                                scene -> LimbIk.of("leftHand")
                                        .target(turned(scene))
                                        .rotationWeight(0.5f)
                                        .gripPoint(scene.axis("leftHand", 0.07f, -0.03f, 0)
                                                .mul(scene.length(1))))
                        .path(LimbIkContractTest::inAndOut)
                        .differsUnder(Variant.UNEVEN_ANCESTOR, RIGID_OFFSET)
                        .error((scene, goal) -> (float) Figures.matrix(
                                        scene.solved, scene.rig.skeleton().joint("leftHand"))
                                .transformPosition(new Vector3d(0.07, -0.03, 0))
                                .distance(new Vector3d(goal)))
                        .excusedFrom(Check.GOAL_MET, "each solve turns the wrist half of the way to its goal")
                        .hash("791bf87f073d0915"),
                new Scenario("limited arm", LimbIkContractTest::limitedArm)
                        .path(LimbIkContractTest::inAndOut)
                        .error(LimbIkContractTest::handError)
                        .hash("54dd2e9fe3a3483e"),
                new Scenario(
                                "stretch and clavicle",
                                scene -> LimbIk.of("leftHand")
                                        .target(scene.moving)
                                        .stretch(0.1f)
                                        .clavicle(true))
                        .path(LimbIkContractTest::inAndOut)
                        .alreadyMet(scene -> LimbIk.of("leftHand")
                                .target(onJoint(scene, "leftHand"))
                                .stretch(0.1f)
                                .clavicle(true))
                        .error(LimbIkContractTest::handError)
                        .hash("33a683279439914f"),
                new Scenario(
                                "elbow follows the hand",
                                scene -> LimbIk.of("leftHand")
                                        .target(turned(scene))
                                        .followTip(1))
                        .path(LimbIkContractTest::inAndOut)
                        .error(LimbIkContractTest::handError)
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED_TURN)
                        .hash("8490f85c5a4491d4"),
                new Scenario(
                                "leg in a plane",
                                scene -> LimbIk.of("leftFoot")
                                        .target(scene.moving)
                                        .plane(new Vector3f(1, 0, 0))
                                        .bendSide(1))
                        .path(share ->
                                new Vector3f(0.09f, 0.2f + 0.3f * Trig.sin(7 * share), 0.4f * Trig.sin(5 * share)))
                        .alreadyMet(scene -> LimbIk.of("leftFoot")
                                .target(onJoint(scene, "leftFoot"))
                                .plane(new Vector3f(1, 0, 0)))
                        .differsUnder(Variant.MOVED_ANCESTOR, OTHER_PLANE)
                        .error((scene, goal) -> scene.position(scene.solved, "leftFoot")
                                .sub(goal)
                                .mul(0, 1, 1)
                                .length())
                        .hash("6d61be39c322e29"));
    }
}
