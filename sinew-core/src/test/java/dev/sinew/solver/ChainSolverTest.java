package dev.sinew.solver;

import static dev.sinew.math.Trig.radians;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.ChainSolver.Method;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class ChainSolverTest {
    static final Vector3f X = new Vector3f(1, 0, 0), Y = new Vector3f(0, 1, 0), Z = new Vector3f(0, 0, 1);

    /** Unit bones along X from "j0" to "tip", under "root", which is joint 0. */
    static Limits straight(int bones, IntFunction<JointLimit> limit) {
        Skeleton.Builder builder = Skeleton.builder();
        builder.add("root", Skeleton.NONE, 0, 0, 0);
        for (int i = 0; i <= bones; i++) {
            builder.add(i < bones ? "j" + i : "tip", i, i == 0 ? 0 : 1, 0, 0);
        }
        Limits.Builder limits = Limits.builder(builder.build());
        for (int i = 0; i < bones; i++) {
            limits.set(i + 1, limit.apply(i));
        }
        return limits.build();
    }

    static Limits free(int bones) {
        return straight(bones, i -> JointLimit.FREE);
    }

    static ChainSolver whole(Limits limits) {
        return ChainSolver.above(limits, limits.skeleton().joint("tip"), -1);
    }

    private static Pose solved(Limits limits, ChainSolver solver, Vector3f goal) {
        Pose pose = new Pose(limits.skeleton());
        solver.solve(pose, goal);
        assertThat(solver.error()).isCloseTo(miss(pose, goal), within(1e-4f));
        for (int joint = 0; joint < limits.skeleton().jointCount(); joint++) {
            assertThat(limits.violation(pose, joint)).isLessThan(1e-5f);
        }
        return pose;
    }

    static float miss(Pose pose, Vector3f goal) {
        return Figures.position(pose, "tip").distance(goal);
    }

    private static float angle(Pose pose, int joint, Vector3f axis) {
        return (float) Math.toDegrees(Rotations.twistAngle(pose.rotation(joint, new Quaternionf()), axis));
    }

    /** A pose in which most joints stand at a limit, as any rotation does once it is clamped. */
    private static Pose legal(Limits limits, Random random) {
        Pose pose = new Pose(limits.skeleton());
        for (int joint = 1; joint < limits.skeleton().jointCount() - 1; joint++) {
            pose.setRotation(joint, limits.clamp(joint, Figures.randomRotation(random), new Quaternionf()));
        }
        return pose;
    }

    @Test
    void aHingeBendsToBothSides() {
        Limits limits = straight(1, i -> JointLimit.hinge(Z, radians(-90), radians(90)));
        for (Method method : Method.values()) {
            Pose pose = solved(limits, whole(limits).method(method), new Vector3f(0.70711f, -0.70711f, 0));
            assertThat(angle(pose, 1, Z)).as("%s", method).isCloseTo(-45, within(2e-3f));
        }
    }

    @Test
    void limitedHingesReachWhatTheyCan() {
        Limits limits = straight(3, i -> JointLimit.hinge(Z, radians(-120), radians(120)));
        Vector3f goal = new Vector3f(1.43969f, 2.20805f, 0);
        for (Method method : Method.values()) {
            assertThat(miss(solved(limits, whole(limits).method(method), goal), goal))
                    .as("%s", method)
                    .isLessThan(1e-4f);
        }
    }

    @Test
    void autoReachesTargetsOfPosesThatPressOnTheirLimits() {
        Map<String, Limits> chains = Map.of(
                "three hinges", straight(3, i -> JointLimit.hinge(Z, radians(-120), radians(120))),
                "seven hinges", straight(7, i -> JointLimit.hinge(i % 2 == 0 ? Y : Z, radians(-90), radians(90))),
                "one-way hinges", straight(4, i -> i == 0 ? JointLimit.cone(1) : JointLimit.hinge(Z, 0, 1.5f)),
                "loose hinges",
                        straight(
                                4,
                                i -> JointLimit.hinge(Z, -1, 1).withPlay(0.2f).withTwist(-1, 1)),
                "cones", straight(10, i -> JointLimit.cone(radians(45))),
                "ellipses", straight(6, i -> JointLimit.cone(0.9f, 0.3f).withTwist(-0.3f, 0.3f)));
        chains.forEach((name, limits) -> {
            Random random = new Random(9);
            ChainSolver solver = whole(limits);
            int reached = 0;
            for (int i = 0; i < 1000; i++) {
                solved(limits, solver, Figures.position(legal(limits, random), "tip"));
                reached += solver.reached() ? 1 : 0;
                assertThat(solver.iterations()).isLessThanOrEqualTo(ChainSolver.DEFAULT_ITERATIONS);
            }
            assertThat(reached).as(name).isGreaterThanOrEqualTo(995);
        });
    }

    @Test
    void aBoneMayPointAnyWay() {
        Skeleton.Builder builder = Skeleton.builder();
        builder.add("tip", builder.add("base", Skeleton.NONE, 0, 0, 0), 2.5f, 7, 1);
        Limits limits = Limits.none(builder.build());
        Vector3f goal = new Vector3f(7.5f, 0, 0);
        Pose pose = solved(limits, ChainSolver.between(limits, 0, 1), goal);
        assertThat(miss(pose, goal)).isLessThan(1e-5f);
        assertThat(pose.translation(1, new Vector3f())).isEqualTo(new Vector3f(2.5f, 7, 1));
    }

    @Test
    void turningRigAndTargetTogetherLeavesTheLocalRotations() {
        Limits limits =
                straight(5, i -> i == 2 ? JointLimit.cone(0.6f, 0.3f) : JointLimit.hinge(i % 2 == 0 ? Y : Z, -1, 1.3f));
        Random random = new Random(7);
        for (Vector3f goal : new Vector3f[] {new Vector3f(2.5f, 2, -1.5f), new Vector3f(4, 0, 0)}) {
            Pose plain = solved(limits, whole(limits), goal);
            for (int i = 0; i < 1000; i++) {
                Quaternionf turn = i < 64
                        ? new Quaternionf().rotationXYZ(radians(90 * i), radians(90 * (i >> 2)), radians(90 * (i >> 4)))
                        : Figures.randomRotation(random);
                Pose pose = new Pose(limits.skeleton()).setRotation(0, turn);
                assertThat(whole(limits).solve(pose, goal.rotate(turn, new Vector3f())))
                        .isTrue();
                for (int joint = 1; joint <= 5; joint++) {
                    assertThat(Rotations.angle(pose.rotation(joint, turn), plain.rotation(joint, new Quaternionf())))
                            .isLessThan(1e-4f);
                }
            }
        }
    }

    @Test
    void aStraightChainBendsForATargetOnItsLine() {
        for (Limits limits : new Limits[] {free(4), straight(4, i -> JointLimit.hinge(Z, -2.5f, 2.5f))}) {
            for (Method method : Method.values()) {
                for (float x : new float[] {3.5f, 2, 0, -2}) {
                    ChainSolver solver = whole(limits).method(method);
                    solved(limits, solver, new Vector3f(x, 0, 0));
                    // FABRIK bends too, but does not plan for limits, and can fold into one short of the target.
                    boolean mayStick = method == Method.FABRIK && !limits.isEmpty() && x < 3;
                    assertThat(solver.error()).as("%s to %s", method, x).isLessThan(mayStick ? (4 - x) / 2 : 4e-4f);
                }
            }
        }
    }

    @Test
    void outOfReachTheChainPointsAtTheTarget() {
        Random random = new Random(4);
        for (Method method : Method.values()) {
            for (int i = 0; i < 50; i++) {
                Pose pose = legal(free(6), random);
                Vector3f direction =
                        i == 0 ? new Vector3f(-1, 0, 0) : X.rotate(Figures.randomRotation(random), new Vector3f());
                ChainSolver solver = whole(free(6)).method(method);
                assertThat(solver.solve(pose, direction.mul(6.01f + i * i, new Vector3f())))
                        .isFalse();
                assertThat(miss(pose, direction.mul(6))).as("%s %d", method, i).isLessThan(2e-3f);
            }
        }
    }

    @Test
    void sixHingesMeetAPositionAndAnOrientation() {
        Vector3f[] axes = {X, Z, Z, X, Y, X};
        Limits limits = straight(6, i -> JointLimit.hinge(axes[i], -2.6f, 2.6f));
        ChainSolver solver = whole(limits);
        Random random = new Random(5);
        int reached = 0;
        for (int i = 0; i < 300; i++) {
            Pose wanted = legal(limits, random);
            Quaternionf rotation = wanted.modelRotation(7, new Quaternionf());
            Pose pose = solved(limits, solver.tipRotation(rotation), Figures.position(wanted, "tip"));
            float turn = Rotations.angle(Figures.matrix(pose, 7).getNormalizedRotation(new Quaternionf()), rotation);
            reached += solver.reached() && turn < 1e-3f ? 1 : 0;
        }
        assertThat(reached).isGreaterThanOrEqualTo(291);
    }

    @Test
    void aStiffJointTurnsLessAndARigidOneNotAtAll() {
        Limits limits = straight(4, i -> JointLimit.FREE.withStiffness(i == 1 ? 0.9f : i == 2 ? 1 : 0));
        Vector3f goal = new Vector3f(3, 2, 0);
        Pose stiff = solved(limits, whole(limits), goal), loose = solved(free(4), whole(free(4)), goal);
        assertThat(miss(stiff, goal)).isLessThan(4e-4f);
        assertThat(Math.abs(angle(stiff, 2, Z))).isLessThan(angle(loose, 2, Z) / 2);
        assertThat(angle(stiff, 3, Z)).isZero();
    }

    @Test
    void aSoftLimitEasesItsJointAndTheOthersMakeUp() {
        JointLimit soft = JointLimit.hinge(Z, -1, radians(30)).withSoft(radians(10));
        Limits alone = straight(1, i -> soft);
        Pose pose = solved(alone, whole(alone), X.rotateZ(radians(30), new Vector3f()));
        assertThat(angle(pose, 1, Z)).isCloseTo(27.5f, within(1e-3f));

        Limits first = straight(4, i -> i == 0 ? soft : JointLimit.FREE);
        Vector3f goal = new Vector3f(0.5f, 3.4f, 0);
        pose = solved(first, whole(first), goal);
        assertThat(angle(pose, 1, Z)).isBetween(20f, 30.001f);
        assertThat(miss(pose, goal)).isLessThan(4e-4f);
    }

    @Test
    void fabrikAddsNoTwist() {
        Pose pose = solved(free(5), whole(free(5)).method(Method.FABRIK), new Vector3f(-1, 2, 1.5f));
        for (int joint = 1; joint <= 5; joint++) {
            assertThat(angle(pose, joint, X)).isCloseTo(0, within(1e-3f));
        }
    }

    @Test
    void ccdMakesTheNudgedShareOfATurnInEachIteration() {
        ChainSolver solver = whole(free(1)).method(Method.CCD).nudge(0.5f).maxIterations(2);
        assertThat(angle(solved(free(1), solver, Y), 1, Z)).isCloseTo(45 + 22.5f, within(1e-3f));
        assertThat(solver.iterations()).isEqualTo(2);
    }

    /** The side of the line to the goal on which the inner joints of four bones stand, on average. */
    private static Vector3f bow(Pose pose, Vector3f goal) {
        Vector3f sum = Figures.position(pose, "j1").add(Figures.position(pose, "j2"));
        sum.add(Figures.position(pose, "j3"));
        return sum.fma(-sum.dot(goal) / goal.lengthSquared(), goal).normalize();
    }

    @Test
    void aChainBowsTowardItsPoleAlsoInAPlane() {
        Vector3f goal = new Vector3f(3, 0.5f, 0);
        for (Method method : Method.values()) {
            for (float side : new float[] {1, -1}) {
                Pose pose = solved(free(4), whole(free(4)).method(method).pole(new Vector3f(0, 0, 5 * side)), goal);
                assertThat(bow(pose, goal).distance(0, 0, side)).isLessThan(1e-2f);
                assertThat(miss(pose, goal)).isLessThan(4e-4f);

                pose.setToRest().setRotation(2, new Quaternionf().rotationZ(0.8f));
                assertThat(whole(free(4))
                                .method(method)
                                .plane(Z)
                                .pole(new Vector3f(1, 5 * side, 0))
                                .solve(pose, goal))
                        .isTrue();
                assertThat(bow(pose, goal).y * side).as("%s", method).isGreaterThan(0.9f);
            }
        }
    }

    @Test
    void aPlaneKeepsEveryJointInItAndWithinItsCone() {
        Limits limits = straight(5, i -> i == 3 ? JointLimit.hinge(Y, -1, 1) : JointLimit.cone(0.3f, 0.8f));
        for (Method method : Method.values()) {
            ChainSolver solver = whole(limits).method(method).plane(Z);
            Pose pose = solved(limits, solver, new Vector3f(1.5f, 4, 0));
            assertThat(solver.error()).as("%s", method).isLessThan(0.2f);
            solver.solve(pose.setToRest(), new Vector3f(1.5f, 4, 2));
            assertThat(miss(pose, new Vector3f(1.5f, 4, 2))).as("%s", method).isCloseTo(2, within(1e-2f));
            for (String joint : limits.skeleton().names()) {
                assertThat(Figures.position(pose, joint).z).isCloseTo(0, within(1e-5f));
            }
        }
    }

    @Test
    void mirroredScaledAndSkippedJointsInsideTheChainAreExact() {
        Limits limits = straight(6, i -> i == 2 ? JointLimit.hinge(Z, -2, 2) : JointLimit.FREE);
        ChainSolver solver = new ChainSolver(limits, new int[] {1, 3, 4, 6}, 7);
        Random random = new Random(8);
        for (int i = 0; i < 200; i++) {
            Pose pose = legal(limits, random);
            for (int joint = 0; joint < 7; joint++) {
                Vector3f signs = new Vector3f(
                        random.nextBoolean() ? 1 : -1, random.nextBoolean() ? 1 : -1, random.nextBoolean() ? 1 : -1);
                pose.setScale(joint, signs.mul(0.8f + 0.4f * random.nextFloat()));
            }
            Pose wanted = new Pose(limits.skeleton()).set(pose).setRotation(1, Figures.randomRotation(random));
            wanted.setRotation(4, Figures.randomRotation(random));
            Quaternionf helper = pose.rotation(2, new Quaternionf());
            solver.tipRotation(i % 2 == 0 ? null : wanted.modelRotation(7, new Quaternionf()));
            assertThat(solver.solve(pose, Figures.position(wanted, "tip")))
                    .as("case %d", i)
                    .isTrue();
            assertThat(pose.rotation(2, new Quaternionf())).isEqualTo(helper);
        }
    }

    @Test
    void aThousandBonesReach() {
        assertThat(whole(free(1000)).solve(new Pose(free(1000).skeleton()), new Vector3f(300, 400, -200)))
                .isTrue();
    }

    @Test
    void aChainSizeCountsAncestorsAndATipMustBeUnderItsBase() {
        assertThat(whole(free(3)).joints()).containsExactly(1, 2, 3);
        assertThat(ChainSolver.above(free(3), 4, 2).joints()).containsExactly(2, 3);
        assertThat(ChainSolver.above(free(3), 4, 9).joints()).containsExactly(0, 1, 2, 3);
        assertThatThrownBy(() -> ChainSolver.between(free(3), 3, 1)).hasMessage("\"j0\" is not under \"j2\"");
    }
}
