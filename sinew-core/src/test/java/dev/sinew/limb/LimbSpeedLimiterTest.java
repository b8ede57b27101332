package dev.sinew.limb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class LimbSpeedLimiterTest {
    private static final Skeleton PERSON = Figures.person();
    private static final Limits ANATOMY = Limits.humanoid(Humanoid.detect(PERSON));

    private final Pose rest = new Pose(PERSON);
    private final Vector3f shoulder = Figures.position(rest, "leftUpperArm");
    private final Target grip = Target.inWorld();
    private final Rig rig = new Rig(PERSON).limits(ANATOMY);
    private final LimbIk arm = rig.add(LimbIk.of("leftHand").target(grip));

    private Pose reach(Vector3f inArms, float dt) {
        grip.position(inArms.mul(Figures.ARM).add(shoulder));
        return rig.solve(rest, dt, new Pose(PERSON));
    }

    private float largestStep(Vector3f from, Vector3f to, int steps) {
        rig.reset();
        Pose last = reach(new Vector3f(from), 0);
        float largest = 0;
        for (int step = 1; step <= steps; step++) {
            Pose pose = reach(from.lerp(to, (float) step / steps, new Vector3f()), 2f / steps);
            for (int joint : arm.movedJoints()) {
                assertThat(ANATOMY.violation(pose, joint)).isLessThan(1e-5f);
                float turn = Rotations.angle(
                        pose.rotation(joint, new Quaternionf()), last.rotation(joint, new Quaternionf()));
                largest = Math.max(largest, turn);
            }
            last = pose;
        }
        return largest;
    }

    private int popsInRandomSweeps() {
        Random random = new Random(1);
        int pops = 0;
        for (int sweep = 0; sweep < 40; sweep++) {
            Vector3f from = new Vector3f(random.nextFloat(-1, 0), random.nextFloat(-1, 1), random.nextFloat(-1, 1));
            Vector3f to = new Vector3f(random.nextFloat(-1, 1), random.nextFloat(-1, 1), random.nextFloat(-1, 1));
            pops += largestStep(from, to, 1200) > largestStep(from, to, 120) / 1.5f ? 1 : 0;
        }
        return pops;
    }

    @Test
    void aHandSentThroughTheChestSwingsOverWithinItsLimits() {
        assertThat(popsInRandomSweeps()).isZero();
        arm.maxSpeed(0);
        assertThat(popsInRandomSweeps()).as("with no bound").isPositive();
    }

    @Test
    void quickPunchesDoNotLag() {
        for (int frame = 0; frame < 120; frame++) {
            float out = 0.65f + 0.33f * Trig.sin(frame * 0.6f);
            reach(new Vector3f(0.3f + 0.5f * Trig.cos(frame * 0.4f), -0.2f, 1).normalize(out), 1 / 60f);
            assertThat(arm.status().reached()).as("frame %d", frame).isTrue();
        }
    }

    @Test
    void aTargetThatLeapsIsReachedAtOnce() {
        Random random = new Random(2);
        for (int frame = 0; frame < 200; frame++) {
            reach(new Vector3f(random.nextFloat(), random.nextFloat(-1, 1), 0.6f).normalize(0.7f), 1 / 60f);
            assertThat(arm.status().reached()).as("frame %d", frame).isTrue();
        }
    }
}
