package dev.sinew.solver;

import static dev.sinew.solver.ChainSolverTest.Y;
import static dev.sinew.solver.ChainSolverTest.Z;
import static dev.sinew.solver.ChainSolverTest.free;
import static dev.sinew.solver.ChainSolverTest.straight;
import static dev.sinew.solver.ChainSolverTest.whole;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Scenario.Path;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ChainFollowerTest {
    private static final float SPEED = Trig.radians(720);
    private static final float DT = 1 / 60f;

    /** Follows a path at 60 Hz, checks speed and limits, and returns the share of frames on the target. */
    private static float follow(Limits limits, Path path, int frames, Pose pose) {
        ChainFollower follower = new ChainFollower(whole(limits));
        Pose last = new Pose(limits.skeleton());
        int reached = 0;
        for (int frame = 0; frame <= frames; frame++) {
            reached += follower.follow(pose.setToRest(), path.at(frame * DT), DT, SPEED) ? 1 : 0;
            for (int joint = 0; frame > 0 && joint < limits.skeleton().jointCount(); joint++) {
                assertThat(Rotations.angle(
                                pose.rotation(joint, new Quaternionf()), last.rotation(joint, new Quaternionf())))
                        .isLessThan(SPEED * DT * 1.01f);
                assertThat(limits.violation(pose, joint)).isLessThan(1e-5f);
            }
            last.set(pose);
        }
        return reached / (frames + 1f);
    }

    @Test
    void theTipStaysOnATargetThatCrossesTheChainsLineAndNothingIsLeftOver() {
        Pose pose = new Pose(free(5).skeleton()), fresh = new Pose(pose.skeleton());
        assertThat(follow(free(5), time -> new Vector3f(3.5f, Math.min(1, time - 1), 0.02f), 240, pose))
                .isEqualTo(1);
        whole(free(5)).solve(fresh, new Vector3f(3.5f, 1, 0.02f));
        assertThat(pose.locals()).containsExactly(fresh.locals(), within(1e-6f));
    }

    @Test
    void hingesFollowAWanderingTargetWithoutPops() {
        Limits limits = straight(7, i -> JointLimit.hinge(i % 2 == 0 ? Y : Z, -Trig.PI / 2, Trig.PI / 2));
        Pose leader = new Pose(limits.skeleton());
        Path wander = time -> {
            for (int i = 0; i < 7; i++) {
                float angle = 1.5f * Trig.sin(time * (0.3f + 0.11f * i) + i);
                leader.setRotation(i + 1, Rotations.axisAngle(i % 2 == 0 ? Y : Z, angle, new Quaternionf()));
            }
            return Figures.position(leader, "tip");
        };
        assertThat(follow(limits, wander, 7200, new Pose(limits.skeleton()))).isGreaterThan(0.97f);
    }

    @Test
    void aHingeChangesEndsThroughItsRange() {
        Limits limits = straight(1, i -> JointLimit.hinge(Z, -2.5f, 2.5f));
        Pose pose = new Pose(limits.skeleton());
        follow(limits, time -> new Vector3f(Trig.cos(2 + time), Trig.sin(2 + time), 0), 150, pose);
        assertThat(Figures.position(pose, "tip").distance(Trig.cos(4.5f), Trig.sin(4.5f), 0))
                .isLessThan(1e-4f);
    }

    @Test
    void aTargetThatTheLimitsBarLeavesTheChainStill() {
        Limits limits = straight(5, i -> JointLimit.cone(0.4f, 0.25f));
        ChainFollower follower = new ChainFollower(whole(limits));
        Pose first = new Pose(limits.skeleton()), pose = new Pose(limits.skeleton());
        for (Vector3f goal :
                new Vector3f[] {new Vector3f(-1, 2, 1), new Vector3f(2, 0.5f, 0), new Vector3f(-3, 9, 2)}) {
            follower.reset();
            assertThat(follower.follow(first.setToRest(), goal, DT, SPEED)).isFalse();
            for (int frame = 0; frame < 100; frame++) {
                follower.follow(pose.setToRest(), goal, DT, SPEED);
                assertThat(pose.locals())
                        .as("%s, frame %d", goal, frame)
                        .containsExactly(first.locals(), within(1e-4f));
            }
        }
    }

    @Test
    void aMovingTargetThatTheLimitsBarTakesFewIterations() {
        Limits limits = straight(7, i -> JointLimit.cone(0.3f));
        ChainSolver solver = whole(limits);
        ChainFollower follower = new ChainFollower(solver);
        Pose pose = new Pose(limits.skeleton());
        int iterations = 0;
        for (int frame = 0; frame < 200; frame++) {
            Vector3f goal = new Vector3f(1, 3 * Trig.cos(frame * DT), 3 * Trig.sin(frame * DT));
            assertThat(follower.follow(pose.setToRest(), goal, DT, SPEED)).isFalse();
            iterations += solver.iterations();
        }
        assertThat(iterations / 200).isLessThan(ChainSolver.DEFAULT_ITERATIONS / 10);
    }

    @Test
    void inAPlaneTheTargetsDepthIsNoError() {
        ChainSolver solver = whole(free(5)).plane(Z);
        assertThat(new ChainFollower(solver).follow(new Pose(free(5).skeleton()), new Vector3f(2, 2, 7), DT, SPEED))
                .isTrue();
        assertThat(solver.error()).isLessThan(5e-4f);
    }

    @Test
    void gentleCcdReachesATargetNearFullStretch() {
        ChainSolver solver = whole(free(10)).method(ChainSolver.Method.CCD).nudge(0.25f);
        for (float angle = 0.2f; angle < 3; angle += 0.3f) {
            Vector3f goal = new Vector3f(Trig.cos(angle), Trig.sin(angle), 0).mul(9.7f);
            assertThat(solver.solve(new Pose(free(10).skeleton()), goal))
                    .as("%s", goal)
                    .isTrue();
        }
    }
}
