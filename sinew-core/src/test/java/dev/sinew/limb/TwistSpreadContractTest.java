package dev.sinew.limb;

import dev.sinew.rig.Bone;
import dev.sinew.rig.ComponentContract;
import dev.sinew.rig.Scenario;
import java.util.List;

class TwistSpreadContractTest extends ComponentContract {
    @Override
    protected List<Scenario> scenarios() {
        return List.of(new Scenario(
                        "forearm takes half",
                        scene -> TwistSpread.of("leftHand")
                                .bones(Bone.of("leftLowerArm"))
                                .shares(0.5f))
                .hash("3f45c6ce55526419"));
    }
}
