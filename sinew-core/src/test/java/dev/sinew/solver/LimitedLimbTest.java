package dev.sinew.solver;

import static dev.sinew.math.Trig.radians;
import static dev.sinew.rig.Figures.position;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Random;
import java.util.function.DoubleFunction;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class LimitedLimbTest {
    private static final Skeleton LEG = Figures.leg();
    private static final Vector3f X = new Vector3f(1, 0, 0);
    private static final Vector3f BASE_GOAL = new Vector3f(0, -0.8f, 0);
    private static final Humanoid BODY = Humanoid.detect(Figures.person());
    private static final Limits ANATOMY = Limits.humanoid(BODY);

    private static Pose solve(String joint, JointLimit limit, Vector3f goal, Vector3f pole) {
        Pose pose = new Pose(LEG);
        Limits limits = Limits.builder(LEG).set(joint, limit).build();
        new TwoBoneSolver(LEG, 1, 2, 3).limits(limits).solve(pose, goal, pole);
        assertThat(limits.violation(pose, LEG.joint(joint))).isLessThan(1e-5f);
        return pose;
    }

    private static void assertAt(Pose pose, String joint, double x, double y, double z) {
        assertThat(position(pose, joint).distance((float) x, (float) y, (float) z))
                .as("%s at %s", joint, position(pose, joint))
                .isLessThan(1e-5f);
    }

    @Test
    void aKneeThatCannotBendEnoughLeavesTheFootOnTheLineToTheGoal() {
        Pose pose = solve("knee", JointLimit.hinge(X, 0, radians(60)), BASE_GOAL, null);
        assertAt(pose, "ankle", 0, -Math.cos(Math.PI / 6), 0);
    }

    @Test
    void aSoftLimitEasesTheKneeByItsFormula() {
        Pose pose = solve("knee", JointLimit.hinge(X, 0, radians(70)).withSoft(radians(10)), BASE_GOAL, null);
        double free = Math.toDegrees(2 * Math.acos(0.8)), eased = free - Math.pow(free - 60, 2) / 40;
        assertAt(pose, "ankle", 0, -Math.cos(Math.toRadians(eased / 2)), 0);
    }

    @Test
    void theHingeSaysWhichWayAStraightLimbBends() {
        assertAt(solve("knee", JointLimit.hinge(X, radians(-150), 0), BASE_GOAL, null), "knee", 0, -0.4, -0.3);
        JointLimit sideways = JointLimit.hinge(new Vector3f(0, 0, 1), 0, radians(150));
        assertAt(solve("knee", sideways, BASE_GOAL, null), "knee", -0.3, -0.4, 0);
    }

    @Test
    void aSkewHingeStillReaches() {
        JointLimit skew = JointLimit.hinge(new Vector3f(1, 0.3f, 0), 0, radians(150));
        assertAt(solve("knee", skew, BASE_GOAL, null), "ankle", 0, -0.8, 0);
    }

    @Test
    void theKneeSwivelsAwayFromAPoleThatTheHipCannotTwistTo() {
        Pose pose = solve(
                "hip", JointLimit.FREE.withTwist(radians(-30), radians(30)), BASE_GOAL, new Vector3f(1, -0.4f, 0));
        assertAt(pose, "ankle", 0, -0.8, 0);
        Vector3f knee = position(pose, "knee");
        assertThat(Math.toDegrees(Math.atan2(knee.x, knee.z))).isBetween(26.0, 30.01);
    }

    @Test
    void theKneeSwivelsToKeepTheThighInItsCone() {
        // Unlimited, the thigh is 30° + 36.9° from straight down; with the knee turned out it is 46°.
        Vector3f goal = new Vector3f(0, -0.8f * (float) Math.cos(Math.PI / 6), 0.4f);
        assertAt(solve("hip", JointLimit.cone(radians(50)), goal, null), "ankle", goal.x, goal.y, goal.z);
    }

    @Test
    void theShinPointsAtAGoalThatALockedHipCannotReach() {
        Pose pose = solve("hip", JointLimit.hinge(X, 0, 0), new Vector3f(0, -0.5f, -0.4f), null);
        assertAt(pose, "ankle", 0, -0.5, -0.5);
    }

    @Test
    void reachesNearlyAllThatALegalPoseReachesAndBreaksNoLimit() {
        Random random = new Random(3);
        for (Slot slot : new Slot[] {Slot.LEFT_HAND, Slot.RIGHT_FOOT}) {
            TwoBoneSolver solver = TwoBoneSolver.of(BODY, slot).limits(ANATOMY);
            Pose pose = new Pose(BODY.skeleton());
            int reached = 0;
            for (int i = 0; i < 2000; i++) {
                Quaternionf upper = Figures.randomRotation(random);
                while (ANATOMY.violation(solver.upper(), upper) > 0) {
                    upper = Figures.randomRotation(random);
                }
                Vector3f hinge = ANATOMY.hingeAxis(solver.middle(), new Vector3f());
                Figures.sway(i, pose).setRotation(solver.upper(), upper);
                pose.setRotation(solver.middle(), new Quaternionf().rotateAxis(2.6f * random.nextFloat(), hinge));
                Vector3f goal = position(pose, slot.key());
                solver.solve(Figures.sway(i, pose), goal);
                reached += position(pose, slot.key()).distance(goal) < 1e-4f ? 1 : 0;
                assertThat(ANATOMY.violation(pose, solver.upper())).isCloseTo(0, within(1e-5f));
                assertThat(ANATOMY.violation(pose, solver.middle())).isCloseTo(0, within(1e-5f));
            }
            assertThat(reached).as(slot.key()).isGreaterThanOrEqualTo(1980);
        }
    }

    @Test
    void doesNotPopAsThePoleGoesRightRoundTheLimb() {
        for (Slot slot : new Slot[] {Slot.LEFT_HAND, Slot.LEFT_FOOT}) {
            Random random = new Random(8);
            TwoBoneSolver solver = TwoBoneSolver.of(BODY, slot).limits(ANATOMY);
            for (int i = 0; i < 10; i++) {
                Vector3f root = position(
                        Figures.sway(0, new Pose(BODY.skeleton())),
                        BODY.skeleton().name(solver.upper()));
                Vector3f line = new Vector3f(random.nextFloat() - 0.3f, -random.nextFloat(), random.nextFloat())
                        .normalize(0.45f);
                Vector3f axis = line.normalize(new Vector3f());
                DoubleFunction<Vector3f> pole = share -> axis.cross(X, new Vector3f())
                        .rotateAxis((float) (2 * Math.PI * share), axis.x, axis.y, axis.z)
                        .add(root);
                line.add(root);
                assertThat(largestStep(solver, line, pole, 3000))
                        .as("%s %d", slot, i)
                        .isLessThan(largestStep(solver, line, pole, 300) / 1.5f);
            }
        }
    }

    private static float largestStep(TwoBoneSolver solver, Vector3f goal, DoubleFunction<Vector3f> pole, int steps) {
        Pose start = Figures.sway(0, new Pose(BODY.skeleton())), pose = new Pose(BODY.skeleton());
        Quaternionf last = new Quaternionf(), now = new Quaternionf();
        float largest = 0;
        for (int step = 0; step <= steps; step++) {
            solver.solve(pose.set(start), goal, pole.apply((double) step / steps));
            pose.rotation(solver.upper(), now);
            largest = step == 0 ? 0 : Math.max(largest, Rotations.angle(last, now));
            last.set(now);
        }
        return largest;
    }
}
