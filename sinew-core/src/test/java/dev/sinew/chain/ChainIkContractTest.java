package dev.sinew.chain;

import dev.sinew.math.Trig;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Scenario.Check;
import dev.sinew.rig.Target;
import dev.sinew.rig.TestScene;
import dev.sinew.solver.ChainSolver.Method;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import java.util.List;
import java.util.function.Function;
import org.joml.Vector3f;

class ChainIkContractTest extends ComponentContract {
    /** Out of reach and back, twice, while circling behind and below the root of the tail. */
    private static Vector3f behind(float share) {
        float angle = 2 * Trig.PI * share;
        return new Vector3f(0.5f * Trig.cos(angle), 0.8f + 0.3f * Trig.sin(angle), -0.7f)
                .normalize(0.53f - 0.15f * Trig.cos(2 * angle))
                .add(0, 0.95f, -0.12f);
    }

    private static Vector3f inFront(float share) {
        float angle = 2 * Trig.PI * share;
        return new Vector3f(0.3f + 0.1f * Trig.cos(angle), 1.15f + 0.1f * Trig.sin(angle), 0.25f);
    }

    private static ChainIk tail(TestScene scene) {
        return ChainIk.of("tail1", "tail6").target(scene.moving);
    }

    private static ChainIk limitedTail(TestScene scene, Function<String, JointLimit> limit) {
        Limits.Builder limits = Limits.builder(scene.rig.skeleton());
        for (int i = 1; i < 6; i++) {
            limits.set("tail" + i, limit.apply("tail" + i));
        }
        scene.rig.limits(limits.build());
        return tail(scene);
    }

    private static Target onTip(TestScene scene) {
        return Target.inWorld().position(scene.world(scene.position(scene.animated, "tail6")));
    }

    private static Scenario tailScenario(String name, Function<TestScene, ChainIk> chain) {
        return new Scenario(name, chain::apply)
                .path(ChainIkContractTest::behind)
                .error((scene, goal) -> scene.position(scene.solved, "tail6").distance(goal));
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                tailScenario("tail through full extension", ChainIkContractTest::tail)
                        .alreadyMet(scene -> tail(scene).target(onTip(scene)))
                        .hash("a284c6da39bb46aa"),
                tailScenario("tail by ccd", scene -> tail(scene).solver(Method.CCD))
                        .alreadyMet(scene -> tail(scene).solver(Method.CCD).target(onTip(scene)))
                        .hash("dbad998498c7821e"),
                tailScenario("tail by fabrik", scene -> tail(scene).solver(Method.FABRIK))
                        .alreadyMet(scene -> tail(scene).solver(Method.FABRIK).target(onTip(scene)))
                        .hash("5e2be1f84633ae7e"),
                tailScenario("tail with a pole", scene -> tail(scene).pole(scene.fixed(0, 0.2f, -1.5f)))
                        .hash("13be16c2a0d78fd"),
                tailScenario(
                                "tail against soft cones",
                                scene -> limitedTail(
                                        scene,
                                        joint -> JointLimit.cone(0.7f, 0.5f)
                                                .withAcross(scene.axis(joint, 1, 0, 0))
                                                .withTwist(-0.2f, 0.2f)
                                                .withSoft(0.1f)))
                        .excusedFrom(Check.GOAL_MET, "a soft limit eases a joint in its zone again in each solve")
                        .hash("e4cab302b4f086c1"),
                tailScenario(
                                "tail of hinges",
                                scene -> limitedTail(
                                        scene,
                                        joint -> JointLimit.hinge(
                                                joint.matches(".*[135]")
                                                        ? scene.axis(joint, 1, 0, 0)
                                                        : scene.axis(joint, 0, 1, 0),
                                                -1.2f,
                                                1.2f)))
                        .hash("59aac27cb0e35e81"),
                new Scenario("arm within a person's limits", scene -> {
                            scene.rig.limits(
                                    Limits.humanoid(scene.rig.humanoid().orElseThrow()));
                            return ChainIk.of("leftHand", 3).target(scene.moving);
                        })
                        .path(ChainIkContractTest::inFront)
                        .error((scene, goal) ->
                                scene.position(scene.solved, "leftHand").distance(goal))
                        .hash("4081ec0a3ec04691"));
    }
}
