package dev.sinew.feet;

import dev.sinew.ground.Ground;
import dev.sinew.ground.PlaneGround;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import java.util.List;
import org.joml.Vector3f;

class FootPlacementContractTest extends ComponentContract {
    private static final String SQUASHED = "the slope that the feet lean to is another in a squashed space";

    private static FootPlacement on(TestScene scene, float x, float z) {
        Ground plane = new PlaneGround(new Vector3f(), new Vector3f(x, 1, z));
        return new FootPlacement().ground(scene.ground(plane));
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario("on a slope", scene -> on(scene, 0.2f, -0.25f))
                        .alreadyMet(scene -> on(scene, 0, 0))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .hash("75130d0f9a7fe84d"),
                new Scenario(
                                "leaning the body",
                                scene -> on(scene, 0.2f, -0.25f).bodyTilt(1))
                        .alreadyMet(scene -> on(scene, 0, 0).bodyTilt(1))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .hash("13bceeff5f39e10d"),
                new Scenario("locked", scene -> on(scene, 0.3f, -0.25f).lock(true))
                        .alreadyMet(scene -> on(scene, 0, 0).lock(true))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .hash("218f3439c3bcda30"));
    }
}
