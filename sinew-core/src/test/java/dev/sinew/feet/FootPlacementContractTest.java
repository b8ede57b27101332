package dev.sinew.feet;

import dev.sinew.ground.PlaneGround;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Variant;
import java.util.List;
import org.joml.Vector3f;

class FootPlacementContractTest extends ComponentContract {
    private static PlaneGround plane(float x, float z) {
        return new PlaneGround(new Vector3f(), new Vector3f(x, 1, z));
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(new Scenario(
                        "on a slope", scene -> new FootPlacement().ground(scene.ground(plane(0.2f, -0.25f))))
                .alreadyMet(scene -> new FootPlacement().ground(scene.ground(plane(0, 0))))
                .differsUnder(Variant.UNEVEN_ANCESTOR, "the slope that the feet lean to is another in a squashed space")
                .hash("87f8e58d82888038"));
    }
}
