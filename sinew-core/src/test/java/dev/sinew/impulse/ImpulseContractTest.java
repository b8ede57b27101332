package dev.sinew.impulse;

import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.RigParts;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import dev.sinew.rig.definition.PlainData;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;

class ImpulseContractTest extends ComponentContract {
    /** With a blow to each of these bones in turn, every half second, as a rig file would list them. */
    private static Impulse struck(TestScene scene, String... bones) {
        Vector3f push = scene.world(new Vector3f(0.06f, 0.02f, -0.12f)).sub(scene.world(new Vector3f()));
        List<Map<String, Object>> hits = IntStream.range(0, 7)
                .mapToObj(i -> PlainData.object(
                        "time",
                        0.25 + 0.5 * i,
                        "bone",
                        bones[i % bones.length],
                        "push",
                        PlainData.list(push),
                        "climb",
                        8))
                .toList();
        Impulse impulse = new Impulse();
        RigParts.read(RigParts.leaves(impulse).get("hits"), hits, RigParts.scope(null));
        return impulse;
    }

    private static float worstFoot(TestScene scene, Vector3f unused) {
        return Stream.of("leftFoot", "rightFoot")
                .map(foot -> scene.position(scene.solved, foot).distance(scene.position(scene.animated, foot)))
                .reduce(0f, Math::max);
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario(
                                "blows all over",
                                scene -> struck(scene, "chest", "head", "leftHand", "rightLowerLeg", "rightUpperArm"))
                        .alreadyMet(scene -> new Impulse())
                        .differsUnder(Variant.UNEVEN_ANCESTOR, "lengths are compared in a squashed space")
                        .error(ImpulseContractTest::worstFoot)
                        .hash("83fa9bfdc60e6904"),
                new Scenario(
                                "two hands on a weapon",
                                scene -> struck(scene, "rightHand", "spine")
                                        .twoHanded(true)
                                        .strength(0.4f))
                        .alreadyMet(scene -> new Impulse().twoHanded(true))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, "lengths are compared in a squashed space")
                        .excusedFrom(
                                Scenario.Check.TRUTHFUL,
                                "the left hand's place is the component's own; see ImpulseTest")
                        .hash("8797ba4d7a0b59da"));
    }
}
