package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.gaze.LookAt;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.limb.LimbIk;
import dev.sinew.limb.TwistSpread;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import dev.sinew.testing.RealData;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Arms and gaze under the anatomical limits, on every real humanoid character. */
class RealLimitedReachTest {
    @TestFactory
    Stream<DynamicTest> reachesAndLooksAheadWithinItsLimits() {
        return RealData.characters().stream()
                .map(Models::read)
                .flatMap(model -> Humanoid.find(model.skeleton()).filter(body -> body.has(Slot.LEFT_HAND)).stream()
                        .map(body -> DynamicTest.dynamicTest(model.name(), () -> check(model.name(), body))));
    }

    private static void check(String name, Humanoid body) {
        Rig rig = new Rig(body).limits(Limits.humanoid(body));
        Target grip = Target.inWorld();
        LimbIk arm = rig.add(LimbIk.of(body, Slot.LEFT_HAND).target(grip).clavicle(true));
        LookAt look = rig.add(LookAt.of(body).bones(2).maxSpeed(0));
        rig.add(TwistSpread.of(body));
        Pose standing = body.referencePose(new Pose(body.skeleton())), solved = new Pose(body.skeleton());
        Vector3f up = body.up(new Vector3f());
        Random random = new Random(2);
        for (int i = 0; i < 100; i++) {
            Vector3f way = body.forward(new Vector3f())
                    .fma(1.6f * random.nextFloat() - 0.8f, up)
                    .rotateAxis(1.4f * random.nextFloat() - 0.4f, up.x, up.y, up.z)
                    .normalize();
            grip.position(at(standing, body.joint(Slot.LEFT_UPPER_ARM)).fma(0.75f * body.armLength(), way));
            look.point(at(standing, body.joint(Slot.HEAD)).fma(0.28f * body.height(), way));
            rig.solve(standing, 0, solved);
            assertThat(arm.status().reached()).as("%s: hand %d", name, i).isTrue();
            assertThat(Math.toDegrees(look.status().error()))
                    .as("%s: gaze %d", name, i)
                    .isLessThan(1);
            for (int[] joints : new int[][] {arm.movedJoints(), look.movedJoints()}) {
                for (int joint : joints) {
                    assertThat(rig.limits().violation(solved, joint))
                            .as("%s: joint %d", name, joint)
                            .isLessThan(1e-5f);
                }
            }
        }
    }

    private static Vector3f at(Pose pose, int joint) {
        return pose.modelPosition(joint, new Vector3f());
    }
}
