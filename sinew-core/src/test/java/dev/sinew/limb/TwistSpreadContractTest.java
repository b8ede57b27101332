package dev.sinew.limb;

import dev.sinew.rig.Bone;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import dev.sinew.skeleton.Pose;
import java.util.List;
import org.joml.Quaternionf;

class TwistSpreadContractTest extends ComponentContract {
    private static TwistSpread forearmTakesHalf() {
        return TwistSpread.of("leftHand").bones(Bone.of("leftLowerArm")).shares(0.5f);
    }

    /** The twist of the hand about the forearm, which lies along X. */
    private static float wristRoll(Pose pose) {
        Quaternionf wrist = pose.rotation(pose.skeleton().joint("leftHand"), new Quaternionf());
        return (float) (2 * Math.atan(wrist.x / wrist.w));
    }

    @Override
    protected List<Scenario> scenarios() {
        return List.of(new Scenario("forearm takes half", scene -> forearmTakesHalf())
                .alreadyMet(scene -> forearmTakesHalf())
                .error((scene, goal) -> Math.abs(wristRoll(scene.solved) - 0.5f * wristRoll(scene.animated)))
                .hash("3f45c6ce55526419"));
    }
}
