package dev.sinew.spring;

import dev.sinew.hand.Solid;
import dev.sinew.math.Trig;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Scenario.Check;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;

class SpringBonesContractTest extends ComponentContract {
    private static final String STRETCHED = "a stretched tail swings as another tail would";
    private static final float BALL = 0.15f, RADIUS = 0.02f;

    private static Vector3f dodging(float share) {
        return new Vector3f(0.3f * (1 - Trig.cos(22 * share)), 0.05f * (1 - Trig.cos(40 * share)), 3 * share * share);
    }

    private static float depthInBall(TestScene scene, Vector3f ball) {
        return (float) IntStream.rangeClosed(2, 6)
                .mapToDouble(i -> Math.max(
                        0,
                        BALL + RADIUS - scene.position(scene.solved, "tail" + i).distance(ball)))
                .max()
                .orElseThrow();
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario("tail of a dodging runner", scene -> SpringBones.of("tail1"))
                        .travel(SpringBonesContractTest::dodging)
                        .alreadyMet(scene -> SpringBones.of("tail1"))
                        .error((scene, goal) -> 0f)
                        .differsUnder(Variant.UNEVEN_ANCESTOR, STRETCHED)
                        .hash("bcb365075c11019d"),
                new Scenario(
                                "tail lifted by a ball",
                                scene -> SpringBones.of("tail1")
                                        .colliders()
                                        .radius(scene.length(RADIUS))
                                        .addSolid(scene.moving, Solid.sphere(scene.length(BALL))))
                        // Off centre, since on the very top the moment of slipping off is chance.
                        .path(share -> new Vector3f(0.08f, 0.9f - 0.1f * Trig.cos(9 * share), -0.45f))
                        .error(SpringBonesContractTest::depthInBall)
                        .differsUnder(Variant.UNEVEN_ANCESTOR, STRETCHED)
                        .hash("ec3e9098584e293c"),
                new Scenario(
                                "limp tail that hangs against the legs",
                                scene -> SpringBones.of("tail1")
                                        .stiffness(0.5f)
                                        .damping(0.6f)
                                        .gravity(scene.world(new Vector3f(0, -1, 0.4f))
                                                .sub(scene.world(new Vector3f()))
                                                .normalize(scene.length(10))))
                        .excusedFrom(Check.GOAL_MET, "gravity pulls at any pose")
                        .excusedFrom(Check.TRUTHFUL, "only the body's shape says how deep a point is in it")
                        .differsUnder(Variant.UNEVEN_ANCESTOR, STRETCHED)
                        .hash("817ada86bf0e3e90"));
    }
}
