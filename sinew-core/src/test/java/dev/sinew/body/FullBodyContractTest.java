package dev.sinew.body;

import static dev.sinew.humanoid.Slot.CHEST;
import static dev.sinew.humanoid.Slot.HEAD;
import static dev.sinew.humanoid.Slot.HIPS;
import static dev.sinew.humanoid.Slot.LEFT_FOOT;
import static dev.sinew.humanoid.Slot.LEFT_HAND;
import static dev.sinew.humanoid.Slot.LEFT_INDEX_DISTAL;
import static dev.sinew.humanoid.Slot.LEFT_LOWER_ARM;
import static dev.sinew.humanoid.Slot.RIGHT_FOOT;
import static dev.sinew.humanoid.Slot.RIGHT_HAND;

import dev.sinew.ground.PlaneGround;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Target;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

class FullBodyContractTest extends ComponentContract {
    private static final String SQUASHED = "lengths are compared in a squashed space";

    /** Down to the floor, far ahead, overhead and out of reach, behind, and back. */
    private static Vector3f allAround(float share) {
        float angle = 2 * Trig.PI * share;
        return new Vector3f(
                0.45f + 0.25f * Trig.sin(2 * angle), 1.2f - 1.05f * Trig.cos(angle), 0.25f + 0.8f * Trig.sin(angle));
    }

    private static Vector3f circle(float share, float radius, float x, float y, float z) {
        float angle = 2 * Trig.PI * share;
        return new Vector3f(0.5f * Trig.sin(2 * angle), Trig.cos(angle), Trig.sin(angle))
                .mul(radius)
                .add(x, y, z);
    }

    private static FullBody standing() {
        return new FullBody().pin(LEFT_FOOT).pin(RIGHT_FOOT);
    }

    private static FullBody pulledBy(TestScene scene, Slot slot) {
        FullBody whole = standing();
        whole.effector(slot).target(scene.moving).pull(1);
        return whole;
    }

    private static FullBody everythingMet(TestScene scene) {
        FullBody whole = new FullBody();
        for (Slot slot : BodyGoals.EFFECTORS) {
            whole.effector(slot).reachR(1).pull(1);
        }
        for (Slot slot : List.of(LEFT_HAND, RIGHT_HAND, LEFT_FOOT, HEAD)) {
            whole.effector(slot)
                    .target(Target.inWorld().position(scene.world(scene.position(scene.animated, slot.key()))));
        }
        return whole;
    }

    /** The farthest that a joint is from the goal, or a pinned foot from where the animation has it. */
    private static float worstError(TestScene scene, String joint, Vector3f goal) {
        float worst = scene.position(scene.solved, joint).distance(goal);
        for (String side : List.of("left", "right")) {
            // A foot on tiptoe is pinned by its ball.
            worst = Math.max(worst, Math.min(moved(scene, side + "Foot"), moved(scene, side + "Toes")));
        }
        return worst;
    }

    private static float moved(TestScene scene, String joint) {
        return scene.position(scene.solved, joint).distance(scene.position(scene.animated, joint));
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario("a hand drags the body", scene -> pulledBy(scene, LEFT_HAND))
                        .path(FullBodyContractTest::allAround)
                        .alreadyMet(FullBodyContractTest::everythingMet)
                        .error((scene, goal) -> worstError(scene, "leftHand", goal))
                        .hash("11dd252d07d6a8c3"),
                new Scenario("low detail", scene -> pulledBy(scene, LEFT_HAND).detail(Detail.LOW))
                        .path(FullBodyContractTest::allAround)
                        .alreadyMet(scene -> everythingMet(scene).detail(Detail.LOW))
                        .error((scene, goal) -> worstError(scene, "leftHand", goal))
                        .hash("cda8588457807c33"),
                new Scenario("the head against a held hand", scene -> {
                            FullBody whole = pulledBy(scene, HEAD);
                            Quaternionf turn = Rotations.fromVector(new Vector3f(0.3f, 0.9f, 0.6f), new Quaternionf());
                            whole.effector(RIGHT_HAND)
                                    .target(scene.fixed(-0.4f, 1.1f, 0.3f).rotation(scene.rotation("rightHand", turn)))
                                    .reachR(1)
                                    .pull(1);
                            return whole;
                        })
                        .path(share -> circle(share, 0.4f, 0, 1.25f, 0.2f))
                        .error((scene, goal) -> Math.max(
                                worstError(scene, "head", goal),
                                scene.position(scene.solved, "rightHand").distance(-0.4f, 1.1f, 0.3f)))
                        .hash("32b690120446e86c"),
                new Scenario("balanced hips", scene -> pulledBy(scene, HIPS).balance(1))
                        .path(share -> circle(share, 0.22f, 0, 0.72f, -0.05f))
                        .error((scene, goal) -> worstError(scene, "hips", goal))
                        .hash("4eda5279a33e0700"),
                new Scenario("resisting and stretching", scene -> {
                            FullBody whole = pulledBy(scene, LEFT_HAND).steps(Steps.ALL.with(Step.STRETCH));
                            whole.effector(LEFT_HAND).pull(0.6f);
                            whole.effector(LEFT_LOWER_ARM).resist(0.5f);
                            whole.effector(CHEST).resist(0.5f);
                            return whole;
                        })
                        .path(FullBodyContractTest::allAround)
                        .alreadyMet(scene -> {
                            FullBody whole = everythingMet(scene).steps(Steps.ALL.with(Step.STRETCH));
                            whole.effector(LEFT_LOWER_ARM).resist(0.5f);
                            whole.effector(CHEST).resist(0.5f);
                            return whole;
                        })
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .error((scene, goal) -> worstError(scene, "leftHand", goal))
                        .hash("b2e3e19c8bd1d3f9"),
                new Scenario("a foot through the floor", scene -> {
                            scene.rig.ground(scene.ground(new PlaneGround(new Vector3f(), new Vector3f(0, 1, -0.3f))));
                            return pulledBy(scene, LEFT_FOOT);
                        })
                        .path(share -> circle(share, 0.3f, 0.2f, 0.2f, 0.2f))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .error((scene, goal) ->
                                scene.position(scene.solved, "leftFoot").distance(goal))
                        .hash("e590e8d3d5777310"),
                new Scenario("a fingertip drags the body", scene -> pulledBy(scene, LEFT_INDEX_DISTAL))
                        .path(share -> circle(share, 0.35f, 0.3f, 1.1f, 0.6f))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .error((scene, goal) -> worstError(scene, "leftIndexEnd", goal))
                        .hash("5e4d3505c3801df1"));
    }
}
