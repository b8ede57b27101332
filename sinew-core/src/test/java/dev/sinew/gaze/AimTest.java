package dev.sinew.gaze;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Parameter;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/** A flat arm: base at the origin, elbow at (2, -1), hand at (4, 0), and a hand that is 1 long, along X. */
class AimTest {
    private static final Vector3f X = new Vector3f(1, 0, 0), Z = new Vector3f(0, 0, 1);
    private static final int HAND = 2;

    private final Skeleton skeleton = arm();
    private final Rig rig = new Rig(skeleton);
    private final Pose animated = new Pose(skeleton);
    private final Pose solved = new Pose(skeleton);
    private final Target target = Target.inWorld();
    private final Aim aim = rig.add(Aim.of("hand").target(target));

    private static Skeleton arm() {
        Skeleton.Builder arm = Skeleton.builder();
        int elbow = arm.add("elbow", arm.add("base", Skeleton.NONE, 0, 0, 0), 2, -1, 0);
        arm.add("end", arm.add("hand", elbow, 2, 1, 0), 1, 0, 0);
        arm.add("marker", Skeleton.NONE, 4, 3, 0);
        return arm.build();
    }

    private Aim withChain() {
        return aim.base(Bone.of("base"));
    }

    private void aimAt(double x, double y, double z) {
        target.position((float) x, (float) y, (float) z);
        rig.reset();
        rig.solve(animated, 0, solved);
    }

    private void aimFromHand(double degrees, double distance) {
        aimAt(4 + distance * Math.cos(Math.toRadians(degrees)), distance * Math.sin(Math.toRadians(degrees)), 0);
    }

    private float degrees(int joint) {
        return Trig.degrees(Rotations.twistAngle(solved.rotation(joint, new Quaternionf()), Z));
    }

    private static void assertAt(Vector3f point, double x, double y, double z) {
        assertThat(point.distance((float) x, (float) y, (float) z))
                .as("%s", point)
                .isLessThan(1e-3f);
    }

    private void assertFollows(double x, double y, double z) {
        assertAt(aim.followPoint(new Vector3f()), x, y, z);
    }

    private Vector3f hand() {
        return Figures.position(solved, "hand");
    }

    private Vector3f pointing() {
        return Figures.position(solved, "end").sub(hand());
    }

    @Test
    void withNoBaseOnlyTheBoneTurns() {
        aimAt(4, 3, 4);
        assertAt(hand(), 4, 0, 0);
        assertAt(pointing(), 0, 0.6, 0.8);
        aim.forward(new Vector3f(0, -1, 0));
        aimAt(9, 0, 0);
        assertThat(degrees(HAND)).isCloseTo(90, within(0.01f));
    }

    @Test
    void theBoneGoesTheRatioOfTheWayToAPointItsLengthShortOfTheTarget() {
        withChain();
        aimAt(0, 3, 4);
        assertThat(aim.optimalDistance()).isCloseTo(1, within(1e-6f));
        assertFollows(0, 2.4, 3.2);
        assertAt(hand(), 2, 1.2, 1.6);
        Parameter ratio = new Parameter(1);
        aim.follow("followRatio", ratio);
        aimAt(0, 3, 4);
        assertAt(hand(), 0, 2.4, 3.2);
        assertAt(pointing(), 0, 0.6, 0.8);
        ratio.set(0);
        aimAt(0, 3, 4);
        assertAt(Figures.position(solved, "elbow"), 2, -1, 0);
        assertAt(hand(), 4, 0, 0);
    }

    @Test
    void theFollowPointIsNeverBehindTheBase() {
        withChain().optimalDistance(3);
        aimAt(0, 2, 0);
        assertFollows(0, 0, 0);
    }

    @Test
    void aTargetInTheSafeZoneCountsAsOnItsEdgeForAllSteps() {
        withChain().safeZone(4).followRatio(1);
        aimAt(0, 0.5, 0);
        assertAt(hand(), 0, 3, 0);
        assertAt(pointing(), 0, 1, 0);
        assertThat(aim.safeZone()).isEqualTo(4);
    }

    @Test
    void correctionsGrowFromTheNearRadiusToTheSafeZone() {
        // The near radius is 4 + 1.5, so 4.25 is half way to a safe zone of 3.
        withChain().safeZone(3).correction(Aim.Correction.CURRENT_POSE);
        aimAt(0, 5.5, 0);
        assertFollows(0, 4.5, 0);
        aimAt(0, 4.25, 0);
        assertFollows(2, 1.625, 0);
        aimAt(0, 1, 0);
        assertFollows(4, 0, 0);
        aim.correction(Aim.Correction.ANGLE).correctionAngle(Trig.radians(60));
        aimAt(0, 4.25, 0);
        assertFollows(-1.625, 2.8146, 0);
        aimAt(0, 1, 0);
        assertFollows(-1.7321, 1, 0);
        aim.plane(new Vector3f(0, 0, -1));
        aimAt(0, 1, 0);
        assertFollows(1.7321, 1, 0);
    }

    @Test
    void aSafeZoneAsWideAsTheNearRadiusDoesNotSwitchTheCorrectionOnAtOnce() {
        withChain().correction(Aim.Correction.CURRENT_POSE);
        for (float radius : new float[] {5.51f, 5.499f}) {
            aim.safeZone(radius);
            aimAt(0, 1, 0);
            assertFollows(0, radius - 1, 0);
        }
    }

    @Test
    void inAPlaneTheMuzzlesLayerDoesNotAddToTheOptimalDistance() {
        withChain().plane(Z).optimalDistance(2).followRatio(1);
        aim.indirect(Target.on(rig, Bone.of("end")).position(0, 0, 3));
        aimAt(0, 6, 0);
        assertAt(Figures.position(solved, "end"), 0, 4, 0);
    }

    @Test
    void aPlaneIgnoresTheTargetsDepth() {
        withChain().plane(Z).followRatio(1);
        aimAt(3, 4, 7);
        assertAt(hand(), 2.4, 3.2, 0);
        assertAt(pointing(), 0.6, 0.8, 0);
        assertThat(aim.status().reached()).isTrue();
    }

    @Test
    void aSoftLimitEasesTheTurn() {
        float limit = Trig.radians(30);
        for (JointLimit hard : List.of(JointLimit.cone(limit), JointLimit.hinge(Z, -limit, limit))) {
            rig.limits(
                    Limits.builder(skeleton).set(HAND, hard.withSoft(limit / 3)).build());
            for (float[] pair : new float[][] {{15, 15}, {30, 27.5f}, {70, 30}, {-30, -27.5f}}) {
                aimFromHand(pair[0], 5);
                assertThat(degrees(HAND)).isCloseTo(pair[1], within(0.01f));
            }
            rig.limits(Limits.builder(skeleton).set(HAND, hard).build());
            aimFromHand(35, 5);
            assertThat(degrees(HAND)).isCloseTo(30, within(0.01f));
        }
    }

    @Test
    void parentsShareTheTurnAndMakeUpForALimit() {
        aim.bones(3);
        aimFromHand(60, 1e5);
        for (int joint = 0; joint <= HAND; joint++) {
            assertThat(degrees(joint)).isCloseTo(20, within(0.01f));
        }
        rig.limits(Limits.builder(skeleton)
                .set(HAND, JointLimit.cone(Trig.radians(5)))
                .build());
        aimFromHand(60, 1e5);
        assertThat(degrees(1)).isCloseTo(35, within(0.01f));
    }

    @Test
    void aMuzzleAimsHoweverItIsOffsetOrTurned() {
        // The ray passes 1 to the left of the hand, so a target 2 away needs asin(1/2) less.
        Target muzzle = Target.on(rig, Bone.of("end")).position(0, 1, 0);
        aim.indirect(muzzle);
        aimFromHand(0, 2);
        assertThat(degrees(HAND)).isCloseTo(-30, within(0.01f));
        muzzle.rotation(new Quaternionf().rotateY(Trig.PI / 2));
        aim.forward(Z);
        aimFromHand(50, 2);
        assertThat(degrees(HAND)).isCloseTo(20, within(0.01f));
        aimFromHand(0, 0.5);
        assertThat(degrees(HAND)).as("too near: the muzzle goes toward it").isCloseTo(-45, within(0.01f));
    }

    @Test
    void theOptimalDistanceIsMeasuredFromTheMuzzle() {
        withChain().indirectBone(Bone.of("end")).optimalDistance(2).followRatio(1);
        aimAt(0, 6, 0);
        assertAt(Figures.position(solved, "end"), 0, 4, 0);
    }

    @Test
    void aBoneAsTheTargetIsMovedFirst() {
        Aim watcher = rig.add(Aim.of("marker").forward(X).order(1).target(Target.on(rig, Bone.of("end"))));
        aimAt(4, 9, 0);
        assertThat(rig.runOrder()).containsExactly(aim, watcher);
        assertThat(degrees(4)).isCloseTo(-90, within(0.01f));
    }

    @Test
    void sweepsThroughTheSafeZoneRoundTheBaseAndPastTheMuzzleShowNoPop() {
        withChain().safeZone(2).indirect(Target.on(rig, Bone.of("end")).position(0, 1, 0));
        for (Vector3f normal : new Vector3f[] {null, Z}) {
            aim.plane(normal);
            assertNoPop(t -> new Vector3f((float) (7 - 14 * t), 0, 0));
            assertNoPop(t -> new Vector3f(3, 0, 0.2f).rotateZ((float) (7 * t)));
        }
    }

    private void assertNoPop(DoubleFunction<Vector3f> path) {
        assertThat(largestStep(path, 2400)).isLessThan(largestStep(path, 240) / 1.5f);
    }

    private float largestStep(DoubleFunction<Vector3f> path, int steps) {
        aimAt(path.apply(0).x, path.apply(0).y, path.apply(0).z);
        Pose last = new Pose(skeleton);
        float largest = 0;
        for (int step = 1; step <= steps; step++) {
            last.set(solved);
            target.position(path.apply((double) step / steps));
            rig.solve(animated, 4f / steps, solved);
            for (int joint = 0; joint <= HAND; joint++) {
                Quaternionf before = last.rotation(joint, new Quaternionf());
                largest = Math.max(largest, Rotations.angle(before, solved.rotation(joint, new Quaternionf())));
            }
        }
        return largest;
    }

    @Test
    void maxSpeedBoundsTheTurn() {
        aim.maxSpeed(Trig.radians(100));
        aimFromHand(0, 5);
        target.position(4, 5, 0);
        rig.solve(animated, 0.1f, solved);
        assertThat(degrees(HAND)).isCloseTo(10, within(0.01f));
    }

    @Test
    void mistakesAreRefusedWithTheRangeOrTheMend() {
        Map<Map<String, ?>, String> cases = Map.of(
                Map.of("followRatio", 1.5), "from 0 to 1",
                Map.of("safeZone", -1), "0 or more",
                Map.of("optimalDistance", -1), "0 or more",
                Map.of("correctionAngle", 200), "from -180 to 180",
                Map.of("correction", "currentPos"), "currentPose",
                Map.of("bones", 4), "from 1 to 3",
                Map.of("base", "end"), "is not above",
                Map.of("indirect", "marker"), "does not move with");
        cases.forEach((fields, message) -> {
            Map<String, Object> component = new HashMap<>(Map.of("type", "aim", "bone", "hand"));
            component.putAll(fields);
            assertThatThrownBy(() -> RigDefinition.of("a.rig.json", Map.of("components", List.of(component)))
                            .newRig(skeleton))
                    .hasMessageContaining("components[0]")
                    .hasMessageContaining(message);
        });
    }
}
