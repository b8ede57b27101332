package dev.sinew.body;

import static dev.sinew.humanoid.Slot.LEFT_FOOT;
import static dev.sinew.humanoid.Slot.RIGHT_FOOT;
import static dev.sinew.humanoid.Slot.RIGHT_HAND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** Goals at the edge of what a body can do. */
class FullBodyReachTest {
    private static final float DT = 1 / 60f;

    private final Rig rig = new Rig(Figures.person());
    private final Pose animated = new Pose(rig.skeleton()), solved = new Pose(rig.skeleton());
    private final FullBody whole = rig.add(new FullBody().pin(LEFT_FOOT).pin(RIGHT_FOOT));
    private final Target target = Target.inWorld();

    private Vector3f moved(String joint) {
        return Figures.position(solved, joint).sub(Figures.position(animated, joint));
    }

    @Test
    void heelsRiseAboutTheBallsForAHighReachOnly() {
        whole.effector(RIGHT_HAND).target(target.position(-0.18f, 2.14f, 0.15f)).pull(1);
        rig.solve(animated, 0, solved);
        assertThat(moved("rightFoot").y).isGreaterThan(0.04f);
        assertThat(moved("hips").y).isGreaterThan(0.03f);
        for (String joint : List.of("leftToes", "leftToesEnd", "rightToes", "rightToesEnd")) {
            assertThat(moved(joint).length()).as(joint).isLessThan(0.005f * Figures.LEG);
        }
        float onTiptoe = whole.status().error();
        whole.heelLift(false);
        rig.solve(animated, 0, solved);
        assertThat(moved("rightFoot").length()).isLessThan(1e-4f);
        assertThat(whole.status().error()).isGreaterThan(onTiptoe + 0.01f);

        whole.heelLift(true);
        for (Vector3f goal : List.of(new Vector3f(-0.2f, 1.9f, 0.2f), new Vector3f(-0.2f, 1.5f, 2))) {
            target.position(goal);
            rig.solve(animated, 0, solved);
            assertThat(moved("rightFoot").length()).isLessThan(1e-4f);
        }
    }

    @Test
    void theTrunkTurnsForAGoalThatAStiffShoulderCannotFace() {
        rig.limits(Limits.builder(rig.skeleton())
                .set("rightUpperArm", JointLimit.cone(Trig.radians(30)))
                .build());
        // At nearly full stretch, and 75° from the middle of the cone.
        whole.effector(RIGHT_HAND).target(target.position(-0.32f, 1.42f, 0.53f));
        rig.solve(animated, 0, solved);
        assertThat(whole.status().error()).isGreaterThan(0.05f);
        whole.effector(RIGHT_HAND).pull(1);
        rig.solve(animated, 0, solved);
        assertThat(whole.status().error()).isLessThan(0.01f * Figures.ARM);
        assertThat(rig.limits().violation(solved, rig.skeleton().joint("rightUpperArm")))
                .isLessThan(1e-4f);
    }

    @Test
    void thePelvisTiltsForAKickThatAStiffHipCannotMake() {
        rig.limits(Limits.builder(rig.skeleton())
                .set("leftUpperLeg", JointLimit.cone(Trig.radians(40)))
                .build());
        whole.effector(LEFT_FOOT).target(target.position(0.09f, 0.51f, -0.72f)).pull(1);
        rig.solve(animated, 0, solved);
        assertThat(whole.status().error()).isLessThan(0.01f * Figures.ARM);
        assertThat(rig.limits().violation(solved, rig.skeleton().joint("leftUpperLeg")))
                .isLessThan(1e-4f);
    }

    @Test
    void anArmDoesNotSpinAsItsGoalGoesRoundTheOtherShoulder() {
        Figures.sway(0, animated);
        int upper = rig.skeleton().joint("rightUpperArm");
        for (int pull = 0; pull < 2; pull++) {
            for (float radius : new float[] {0.25f, 0.4f, 0.7f}) {
                for (float height : new float[] {1.2f, 1.35f, 1.42f, 1.5f, 1.65f}) {
                    whole.effector(RIGHT_HAND).target(target).pull(pull);
                    rig.reset();
                    Quaternionf last = null;
                    // A degree a frame, and then a rest.
                    for (int frame = 0; frame < 360; frame++) {
                        float angle = Trig.radians(Math.min(frame, 200));
                        target.position(radius * Trig.sin(angle), height, radius * Trig.cos(angle));
                        Quaternionf now = rig.solve(animated, DT, solved).modelRotation(upper, new Quaternionf());
                        assertThat(last == null ? 0 : Trig.degrees(Rotations.angle(last, now)))
                                .as("pull %d, radius %s, height %s, frame %d", pull, radius, height, frame)
                                .isLessThan(15);
                        last = now;
                    }
                    for (int frame = 0; frame < 6; frame++) {
                        rig.solve(animated, 1, solved);
                    }
                    rig.reset();
                    assertThat(solved.locals())
                            .isEqualTo(rig.solve(animated, 0, new Pose(rig.skeleton()))
                                    .locals());
                }
            }
        }
    }
}
