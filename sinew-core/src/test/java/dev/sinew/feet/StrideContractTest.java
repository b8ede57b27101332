package dev.sinew.feet;

import dev.sinew.math.Trig;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Vector3f;

class StrideContractTest extends ComponentContract {
    private static final String SQUASHED = "a turn about up is no rigid turn in a squashed space";

    /** From rest, at up to 0.8 m/s along a straight line. */
    private static Scenario.Path along(float x, float z) {
        return share -> new Vector3f(x, 0, z).mul(1.6f * share - 0.8f / Trig.PI * Trig.sin(2 * Trig.PI * share));
    }

    private static Stride stride(TestScene scene) {
        return new Stride().velocity(scene.vector(0, 0, 1));
    }

    /** The error is how far an ankle is, seen from above, from where a twin at full weight has it. That one reaches. */
    private static Scenario scenario(String name, Scenario.Path travel) {
        Map<TestScene, TestScene> twins = new HashMap<>();
        return new Scenario(name, StrideContractTest::stride)
                .travel(travel)
                .alreadyMet(StrideContractTest::stride)
                .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                .error((scene, goal) -> {
                    TestScene twin = twins.computeIfAbsent(scene, key -> {
                        TestScene made = new TestScene(Variant.PLAIN);
                        made.rig.add(stride(made));
                        made.solve(0);
                        return made;
                    });
                    while (twin.rig.time() < scene.rig.time()) {
                        float time = Math.round(twin.rig.time() * 60 + 1) * (1 / 60f);
                        twin.animate(time);
                        twin.rig.place(twin.placement(travel.at(time / 4)));
                        twin.solve(1 / 60f);
                    }
                    return Stream.of("leftFoot", "rightFoot")
                            .map(foot -> scene.position(scene.solved, foot).sub(twin.position(twin.solved, foot)))
                            .map(apart -> apart.mul(1, 0, 1).length())
                            .reduce(0f, Math::max);
                });
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                scenario("shorter steps", along(0, 1)).hash("83ee875245844f95"),
                scenario("to the side", along(0.6f, 0.8f)).hash("8a865c23336b75eb"),
                scenario("backward", along(0.3f, -0.95f)).hash("9f2be87298695cce"));
    }
}
