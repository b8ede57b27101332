package dev.sinew.hand;

import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.math.Trig;
import dev.sinew.rig.Bone;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Parameter;
import dev.sinew.rig.Scenario;
import dev.sinew.rig.Target;
import dev.sinew.rig.TestScene;
import dev.sinew.rig.Variant;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import org.joml.Vector3f;

class HandPoseContractTest extends ComponentContract {
    private static final Skeleton PERSON = Figures.person();
    private static final String RIGID_SOLID = "a solid that is rigid in model units is another one to a squashed hand";

    private static Parameter risingTo(float top) {
        return new Parameter(0).keys(Curve.ofNumbers(KeyTimes.of(0.1f, 4), Interpolation.LINEAR, 0.1f * top, top));
    }

    /** The centre of a large ball that comes up to the palm of the swaying left hand, and leaves again. */
    private static Vector3f toThePalm(float share) {
        Pose pose = Figures.sway(4 * share, new Pose(PERSON));
        Vector3f inHand = new Vector3f(0.1f, -0.17f + 0.03f * Trig.cos(2 * Trig.PI * share + Trig.PI), 0);
        return pose.pointToModel(PERSON.joint("leftHand"), inHand, inHand);
    }

    private static Target inPalm(TestScene scene) {
        return Target.on(scene.rig, Bone.of("leftHand"))
                .position(scene.axis("leftHand", 0.085f, -0.042f, 0).mul(scene.length(1)));
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(
                new Scenario(
                                "pinch with a squeezed trigger",
                                scene -> HandPose.of("leftHand")
                                        .shape(HandShape.PINCH)
                                        .follow("trigger", risingTo(1)))
                        .alreadyMet(scene -> HandPose.of("leftHand"))
                        .hash("bc13981685c08348"),
                new Scenario(
                                "thumb and spread on a right hand",
                                scene -> HandPose.of("rightHand")
                                        .shape(HandShape.GRIP)
                                        .follow("thumb", risingTo(1))
                                        .follow("spread", risingTo(1)))
                        .hash("2b822cc2593e2b0b"),
                new Scenario(
                                "ball that grows away from the bones",
                                scene -> HandPose.of("leftHand")
                                        .wrap(Solid.sphere(scene.length(0.03f)), inPalm(scene))
                                        .follow("wrap.clearance", risingTo(0.12f)))
                        .differsUnder(Variant.UNEVEN_ANCESTOR, RIGID_SOLID)
                        .hash("2461cee33b582b92"),
                new Scenario(
                                "ball that comes and goes",
                                scene -> HandPose.of("leftHand").wrap(Solid.sphere(scene.length(0.12f)), scene.moving))
                        .path(HandPoseContractTest::toThePalm)
                        .differsUnder(Variant.UNEVEN_ANCESTOR, RIGID_SOLID)
                        .hash("c21c1501fa6a580c"));
    }
}
