package dev.sinew.interaction;

import static dev.sinew.humanoid.Slot.LEFT_HAND;
import static dev.sinew.humanoid.Slot.RIGHT_HAND;

import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.hand.HandShape;
import dev.sinew.math.Trig;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Parameter;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Scenario.Check;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import java.util.List;
import org.joml.Vector3f;

class InteractionContractTest extends ComponentContract {
    private static final Grip POKE = Grip.at(0, 0, 0).shape(HandShape.POINT).contact(Grip.Contact.FINGERTIP);
    private static final String SQUASHED = "lengths are compared in a squashed space";
    private static final String PALM = "the palm is no joint, and InteractionTest measures it";

    /** From the floor up to a shelf that takes tiptoe, and down again. */
    private static Vector3f upAndDown(float share) {
        float angle = 2 * Trig.PI * share;
        return new Vector3f(0.25f + 0.1f * Trig.sin(angle), 1.15f - 0.95f * Trig.cos(angle), 0.5f);
    }

    /** The plain figure's grip at the origin, in this scene's world. */
    private static Grip facing(TestScene scene, Grip grip) {
        Vector3f origin = scene.world(new Vector3f());
        Vector3f palm = scene.world(grip.palm).sub(origin),
                fingers = scene.world(grip.fingers).sub(origin);
        return grip.palm(palm.x, palm.y, palm.z).fingers(fingers.x, fingers.y, fingers.z);
    }

    /** With the order given before the component joins its rig, so that it starts settled. */
    private static Interaction holding(TestScene scene, Grip grip) {
        return new Interaction().hold(LEFT_HAND, scene.moving, facing(scene, grip));
    }

    private static Parameter outAndBack() {
        return new Parameter(0).keys(Curve.ofNumbers(KeyTimes.of(0, 0.1f, 4), Interpolation.LINEAR, 0, 0, 1));
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario(
                                "a fingertip on a thing that moves",
                                scene -> holding(scene, POKE).look(0))
                        .path(InteractionContractTest::upAndDown)
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .error((scene, goal) ->
                                scene.position(scene.solved, "leftIndexEnd").distance(goal))
                        .hash("17ee519bff9ef4b8"),
                new Scenario(
                                "two hands, one of them keyed",
                                scene -> holding(scene, Grip.at(0, 0, 0))
                                        .press(RIGHT_HAND, scene.fixed(-0.3f, 0.6f, 0.5f), facing(scene, POKE))
                                        .follow("rightHand.progress", outAndBack()))
                        .path(share -> upAndDown(share / 3))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, SQUASHED)
                        .excusedFrom(Check.GOAL_MET, "a hand that is on its way has not met its goal")
                        .excusedFrom(Check.TRUTHFUL, PALM)
                        .hash("3e75811fe14662f4"));
    }
}
