package dev.sinew.feet;

import dev.sinew.ground.Ground;
import dev.sinew.ground.PlaneGround;
import dev.sinew.rig.Component;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Vector3f;

class FootPlacementContractTest extends ComponentContract {
    private static final float RISER = 0.17f;
    private static final String SQUASHED = "the slope that the feet lean to is another in a squashed space";

    private static final String REACH = "a leg that straightens reaches another distance in a squashed space";

    private static FootPlacement on(TestScene scene, float x, float z) {
        Ground plane = new PlaneGround(new Vector3f(), new Vector3f(x, 1, z));
        return new FootPlacement().ground(scene.ground(plane));
    }

    /** A step of 17 cm, whose edge is where a plane through the point meets the floor. It is up toward {@code x, z}. */
    private static FootPlacement onStep(TestScene scene, float x, float z, float distance) {
        Ground low = new PlaneGround(new Vector3f(), new Vector3f(0, 1, 0));
        Ground high = new PlaneGround(new Vector3f(0, RISER, 0), new Vector3f(0, 1, 0));
        Ground step = (origin, direction, maxDistance, layers, dest) ->
                (origin.dot(x, 0, z) > distance ? high : low).raycast(origin, direction, maxDistance, layers, dest);
        return new FootPlacement().ground(scene.ground(step));
    }

    /** The error is how far an ankle is from where a twin at full weight has it, since on these slopes that one reaches. */
    private static Scenario scenario(String name, Function<TestScene, Component<?>> component) {
        Map<TestScene, TestScene> twins = new HashMap<>();
        return new Scenario(name, component).error((scene, goal) -> {
            TestScene twin = twins.computeIfAbsent(scene, key -> {
                TestScene made = new TestScene(Variant.PLAIN);
                made.rig.add(component.apply(made));
                made.solve(0);
                return made;
            });
            while (twin.rig.time() < scene.rig.time()) {
                twin.animate(Math.round(twin.rig.time() * 60 + 1) * (1 / 60f));
                twin.solve(1 / 60f);
            }
            return Stream.of("leftFoot", "rightFoot")
                    .map(foot -> scene.position(scene.solved, foot).distance(twin.position(twin.solved, foot)))
                    .reduce(0f, Math::max);
        });
    }

    /** On level ground, an ankle belongs straight above its animated place by the height of that ground. */
    private static float miss(TestScene scene, String foot, float groundHeight) {
        Vector3f goal = scene.position(scene.animated, foot).add(0, groundHeight, 0);
        return scene.position(scene.solved, foot).distance(goal);
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                scenario("on a slope", scene -> on(scene, 0.2f, -0.25f))
                        .alreadyMet(scene -> on(scene, 0, 0))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .hash("665f93b7d40b609"),
                scenario("leaning the body", scene -> on(scene, 0.2f, -0.25f).bodyTilt(1))
                        .alreadyMet(scene -> on(scene, 0, 0).bodyTilt(1))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .hash("87e5933be9edd923"),
                scenario("locked", scene -> on(scene, 0.3f, -0.25f).lock(true))
                        .alreadyMet(scene -> on(scene, 0, 0).lock(true))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .hash("4d5798d91681ddad"),
                new Scenario("one foot on a step", scene -> onStep(scene, 1, 0, 0))
                        .error((scene, goal) -> Math.max(miss(scene, "leftFoot", RISER), miss(scene, "rightFoot", 0)))
                        .alreadyMet(scene -> onStep(scene, 1, 0, 1))
                        .hash("4de98475c556a9b3"),
                scenario(
                                "locked, one foot on a step",
                                scene -> onStep(scene, 1, 0, 0).lock(true))
                        .alreadyMet(scene -> onStep(scene, 1, 0, 1).lock(true))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, REACH)
                        .hash("b4d617475903c8c3"),
                scenario("swaying over an edge", scene -> onStep(scene, 0, 1, 0.2f))
                        .alreadyMet(scene -> onStep(scene, 0, 1, 1))
                        .hash("e404554ae0cb4e4d"));
    }
}
