package dev.sinew.avoid;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import dev.sinew.shape.BodyShape;
import dev.sinew.shape.parts.BodyPart;
import dev.sinew.shape.parts.Capsule;
import dev.sinew.shape.parts.Profile;
import dev.sinew.shape.parts.ShapeParts;
import dev.sinew.shape.parts.Sphere;
import dev.sinew.skeleton.Pose;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3f;

class AvoidContractTest extends ComponentContract {
    private static final String SQUASHED = "a body that is squashed has another shape";
    private static final float TRUNK = 0.24f, HAND = 0.05f;

    /** A barrel of a trunk round the hips, with a ball on each wrist, so that depths follow from the joints. */
    private static Avoid barrel(TestScene scene, float radius) {
        Humanoid body = scene.rig.humanoid().orElseThrow();
        Pose standing = body.referencePose(new Pose(body.skeleton()));
        Vector3f top = standing.modelPosition(body.joint(Slot.HIPS), new Vector3f());
        Vector3f bottom = new Vector3f(top).fma(scene.length(-0.3f), body.up(new Vector3f()));
        top.fma(scene.length(0.2f), body.up(new Vector3f()));
        Capsule trunk = new Capsule(
                Slot.HIPS,
                standing.pointFromModel(body.joint(Slot.HIPS), bottom, bottom),
                standing.pointFromModel(body.joint(Slot.HIPS), top, top),
                new Vector3f(),
                Profile.elliptical(scene.length(radius), scene.length(radius), 1));
        List<Sphere> hands = Stream.of(Slot.LEFT_HAND, Slot.RIGHT_HAND)
                .map(hand -> new Sphere(hand, new Vector3f(), scene.length(HAND), false))
                .toList();
        scene.rig.shape(BodyShape.of(body, new ShapeParts(Map.of(BodyPart.PELVIS, trunk), hands, List.of())));
        return new Avoid();
    }

    /** The hips turn only about the vertical, so the barrel's shaft stands upright on them. */
    private static float depth(TestScene scene, float radius) {
        Vector3f hips = scene.position(scene.solved, "hips");
        return Stream.of("leftHand", "rightHand")
                .map(hand -> scene.position(scene.solved, hand).sub(hips))
                .map(at -> radius + HAND - Vector3f.length(at.x, at.y - Math.max(-0.3f, Math.min(0.2f, at.y)), at.z))
                .reduce(0f, Math::max);
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario("hands on a barrel", scene -> barrel(scene, TRUNK + 0.2f))
                        .alreadyMet(scene -> barrel(scene, TRUNK))
                        .error((scene, goal) -> depth(scene, TRUNK + 0.2f))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .hash("15a800022dc1a0c1"),
                new Scenario("an estimated body, given a wide berth", scene -> new Avoid().margin(scene.length(0.22f)))
                        .alreadyMet(scene -> new Avoid())
                        .error((scene, goal) -> 0f)
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .hash("f23b540bc3e1a61e"));
    }
}
