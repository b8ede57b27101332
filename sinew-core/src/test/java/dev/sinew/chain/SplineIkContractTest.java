package dev.sinew.chain;

import dev.sinew.math.Trig;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Scenario.Check;
import dev.sinew.rig.TestScene;
import java.util.List;
import org.joml.Vector3f;

class SplineIkContractTest extends ComponentContract {
    private static SplineIk tail(TestScene scene) {
        return SplineIk.of("tail1", "tail6").points(scene.fixed(0.05f, 1.05f, -0.4f), scene.moving);
    }

    private static Vector3f circle(float share, float radius) {
        return new Vector3f(radius * Trig.sin(6 * share), 1.05f + radius * Trig.cos(6 * share), -0.6f);
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario("stretched to its last point", scene -> tail(scene).stretch(1))
                        .path(share -> circle(share, 0.15f + 0.2f * share))
                        .error((scene, goal) ->
                                scene.position(scene.solved, "tail6").distance(goal))
                        .hash("a4da39fbb6488317"),
                new Scenario(
                                "twisted, and ever longer than its curve",
                                scene -> tail(scene).twist(2))
                        .path(share -> circle(share, 0.4f - 0.3f * share))
                        .excusedFrom(Check.GOAL_MET, "each solve adds the twist")
                        .excusedFrom(Check.TRUTHFUL, "past the last point, only the curve says where the tip belongs")
                        .hash("496d616b3f698400"));
    }
}
