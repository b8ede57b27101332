package dev.sinew.limb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Status;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwistSolver;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class TwistSpreadTest {
    /** A shin down Y with "twist1" and "twist2" at its thirds, in the chain or beside it, and a "buckle". */
    private static Skeleton shin(boolean chained, float offAxis) {
        Skeleton.Builder leg = Skeleton.builder();
        int knee = leg.add("knee", leg.add("root", Skeleton.NONE, 0, 0, 0), 0, 0, 0);
        int second = leg.add("twist2", leg.add("twist1", knee, offAxis, -0.2f, 0), 0, -0.2f, 0);
        leg.add("ankle", chained ? second : knee, chained ? -offAxis : 0, chained ? -0.2f : -0.6f, 0);
        leg.add("buckle", knee, 0, -0.3f, 0.02f);
        return leg.build();
    }

    private static Pose solve(Rig rig, double degrees, float dt) {
        Pose pose = new Pose(rig.skeleton());
        Figures.turn(pose, "ankle", 0, (float) Math.toRadians(degrees), 0);
        return rig.solve(pose, dt, new Pose(rig.skeleton()));
    }

    private static double yaw(Pose pose, String joint) {
        Vector3d ahead = Figures.matrix(pose, pose.skeleton().joint(joint)).transformDirection(new Vector3d(0, 0, 1));
        return Math.toDegrees(Math.atan2(ahead.x, ahead.z));
    }

    private static Rig rig(Skeleton skeleton, TwistSpread twist) {
        Rig rig = new Rig(skeleton);
        rig.add(twist);
        return rig;
    }

    @Test
    void bonesAtTheThirdsTakeThirdsOfTheRollAndTheFootStays() {
        for (Skeleton skeleton : new Skeleton[] {shin(true, 0), shin(false, 0), shin(true, 0.03f)}) {
            Rig rig = rig(skeleton, TwistSpread.of("ankle"));
            Pose pose = solve(rig, 90, 0);
            assertThat(yaw(pose, "twist1")).isCloseTo(30, within(1e-3));
            assertThat(yaw(pose, "twist2")).isCloseTo(60, within(1e-3));
            assertThat(yaw(pose, "ankle")).isCloseTo(90, within(1e-3));
            assertThat(yaw(pose, "buckle")).isZero();
            assertThat(Figures.position(pose, "ankle").distance(new Vector3f(0, -0.6f, 0)))
                    .isLessThan(1e-6f);
            assertThat(rig.solve(pose, 0, new Pose(skeleton)).locals())
                    .as("a roll that is spread already")
                    .containsExactly(pose.locals(), within(1e-6f));
        }
    }

    @Test
    void bendingTheFootIsNoRoll() {
        Rig rig = rig(shin(true, 0), TwistSpread.of("ankle"));
        Pose pose = new Pose(rig.skeleton());
        Figures.turn(pose, "ankle", 0.7f, 0, 0.4f);
        assertThat(rig.solve(pose, 0, new Pose(rig.skeleton())).locals()).isEqualTo(pose.locals());
    }

    @Test
    void followsARollPastAHalfTurnAndUnwindsAfterAWholeOne() {
        Rig rig = rig(shin(true, 0), TwistSpread.of("ankle"));
        double last = 0;
        for (int degrees = 0; degrees <= 720; degrees++) {
            double now = yaw(solve(rig, degrees, 1 / 60f), "twist1");
            assertThat(now).isCloseTo(degrees < 300 ? degrees / 3.0 : last, within(degrees < 300 ? 1e-3 : 4.0));
            last = now;
        }
        assertThat(last).isCloseTo(0, within(1e-3));
    }

    @Test
    void takesGivenBonesAndSharesTheShinItselfToo() {
        TwistSpread twist = TwistSpread.of("ankle").base(Bone.of("knee"));
        twist.bones(Bone.of("twist2"), Bone.of("knee")).shares(0.8f, 0.25f);
        Pose pose = solve(rig(shin(false, 0), twist), 100, 0);
        assertThat(yaw(pose, "knee")).isCloseTo(25, within(1e-3));
        assertThat(yaw(pose, "twist2")).isCloseTo(80, within(1e-3));
        assertThat(yaw(pose, "ankle")).isCloseTo(100, within(1e-3));
    }

    @Test
    void saysWhenThereAreNoTwistBonesAndRefusesWrongOnes() {
        TwistSpread twist = new TwistSpread();
        Rig rig = rig(Figures.person(), twist);
        rig.solve(new Pose(rig.skeleton()), 0, new Pose(rig.skeleton()));
        assertThat(twist.status().state()).isEqualTo(Status.State.WAITING);
        assertThatThrownBy(() -> twist.tip(Bone.of("leftHand")).bones(Bone.of("head")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("\"head\" cannot be a twist bone");
        assertThatThrownBy(() -> twist.bones(Bone.of("leftLowerArm")).shares(0.5f, 0.5f))
                .hasMessageContaining("2 shares for 1");
    }

    @Test
    void bonesBesideAThighUndoItsRollTowardTheHip() {
        Skeleton.Builder leg = Skeleton.builder();
        int thigh = leg.add("thigh", leg.add("hips", Skeleton.NONE, 0, 0, 0), 0, 0, 0);
        leg.add("thigh_twist_01", thigh, 0, -0.1f, 0);
        leg.add("thigh_twist_02", thigh, 0, -0.3f, 0);
        int knee = leg.add("knee", thigh, 0, -0.4f, 0);
        Pose pose = new Pose(leg.build());
        Figures.turn(pose, "thigh", 0, (float) Math.toRadians(80), 0);
        TwistSolver.findUpper(pose.skeleton(), thigh, knee).orElseThrow().solve(pose, 0);
        assertThat(yaw(pose, "thigh_twist_01")).isCloseTo(20, within(1e-3));
        assertThat(yaw(pose, "thigh_twist_02")).isCloseTo(60, within(1e-3));
        assertThat(yaw(pose, "knee")).isCloseTo(80, within(1e-3));
    }
}
