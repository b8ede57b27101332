package dev.sinew.chain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.limb.LimbIk;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.rig.Snapshots;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class SplineIkTest {
    /** "j0" at the origin to "j10" at z = 1. */
    private static final Skeleton ROPE = rope();

    private final Rig rig = new Rig(ROPE);
    private final SplineIk spline = rig.add(SplineIk.of("j0", "j10"));
    private final Pose rest = new Pose(ROPE), pose = new Pose(ROPE);

    private static Skeleton rope() {
        Skeleton.Builder rope = Skeleton.builder();
        for (int i = 0; i <= 10; i++) {
            rope.add("j" + i, i - 1, 0, 0, i == 0 ? 0 : 0.1f);
        }
        return rope.build();
    }

    private Vector3f at(int joint) {
        return Figures.position(pose, "j" + joint);
    }

    private void solveAfresh() {
        rig.reset();
        rig.solve(rest, 0, pose);
    }

    private void assertOnCurveWithLengths(float length) {
        for (int joint = 1; joint <= 10; joint++) {
            Vector3f place = at(joint);
            double off = IntStream.rangeClosed(0, 2000)
                    .mapToDouble(i ->
                            spline.curvePoint(pose, i / 2000f, new Vector3f()).distance(place))
                    .min()
                    .orElseThrow();
            assertThat(off).isLessThan(1e-3);
            assertThat(place.distance(at(joint - 1))).isCloseTo(length, within(1e-5f));
        }
    }

    @Test
    void followsACircleThroughItsPointsWhetherOrNotTheFirstIsOnTheBase() {
        float radius = 0.4f;
        for (int first = 0; first <= 1; first++) {
            spline.points(IntStream.rangeClosed(first, 4)
                    .mapToObj(i -> new Vector3f(-radius, 0, 0).rotateY(0.65f * i))
                    .map(point -> Target.at(point.x + radius, 0, point.z))
                    .toArray(Target[]::new));
            solveAfresh();
            for (int joint = 0; joint <= 10; joint++) {
                assertThat(at(joint).distance(radius, 0, 0)).isCloseTo(radius, within(0.01f));
            }
            assertOnCurveWithLengths(0.1f);
        }
    }

    @Test
    void liesOnRandomCurvesThatPassEveryPoint() {
        Random random = new Random(3);
        for (int round = 0; round < 40; round++) {
            Vector3f[] points = new Vector3f[3 + round % 3];
            for (int i = 0; i < points.length; i++) {
                points[i] = new Vector3f(0, 0, 0.4f).rotate(Figures.randomRotation(random));
                points[i].add(i == 0 ? new Vector3f() : points[i - 1]);
            }
            spline.points(
                    Arrays.stream(points).map(p -> Target.at(p.x, p.y, p.z)).toArray(Target[]::new));
            solveAfresh();
            for (int i = 0; i < points.length; i++) {
                Vector3f passed = spline.curvePoint(pose, (i + 1f) / points.length, new Vector3f());
                assertThat(passed.distance(points[i])).isLessThan(1e-5f);
            }
            // At a hairpin, a bone cuts across so much of the curve that the tip may pass its end.
            if (!spline.status().reached()) {
                assertOnCurveWithLengths(0.1f);
            }
        }
    }

    @Test
    void goesOnStraightPastAShortCurveAndStopsShortOnALongOne() {
        spline.points(Target.at(0.2f, 0, 0), Target.at(0.5f, 0, 0));
        solveAfresh();
        assertThat(at(10).distance(1, 0, 0)).isLessThan(1e-5f);
        assertThat(spline.status().reached()).isTrue();
        spline.points(Target.at(0.2f, 0, 0), Target.at(3, 0, 0));
        solveAfresh();
        assertThat(spline.status().error()).isCloseTo(2, within(1e-5f));
    }

    @Test
    void stretchesAndShrinksNoFurtherThanItMay() {
        spline.stretch(0.25f);
        for (float[] lengths : new float[][] {{0.5f, 0.8f}, {0.9f, 0.9f}, {1.2f, 1.2f}, {2, 1.25f}}) {
            spline.points(Target.at(0, lengths[0] / 2, 0), Target.at(0, lengths[0], 0));
            solveAfresh();
            assertThat(at(5).distance(0, lengths[1] / 2, 0)).isLessThan(1e-4f);
            assertThat(at(10).distance(0, lengths[1], 0)).isLessThan(1e-4f);
        }
    }

    @Test
    void spreadsATwistOfMoreThanATurnByLength() {
        spline.points(Target.at(0, 0, 1), Target.at(0, 0, 2)).twist(8);
        solveAfresh();
        for (int joint = 0; joint <= 10; joint++) {
            Vector3d side = Figures.matrix(pose, joint).transformDirection(new Vector3d(1, 0, 0));
            assertThat(side.distance(Math.cos(0.8 * joint), Math.sin(0.8 * joint), 0))
                    .isLessThan(1e-4);
        }
    }

    /** Each sweep passes behind the base, and its curve changes from a C through a straight line to an S. */
    @Test
    void staysOnTheCurveAndDoesNotFlipInASweepRightRoundItsBase() {
        Target near = Target.inWorld(), far = Target.inWorld();
        spline.points(near, far);
        Pose last = new Pose(ROPE);
        for (float tilt : new float[] {0, 0.02f, 0.3f, 1.2f}) {
            rig.reset();
            for (int frame = 0; frame <= 360; frame++) {
                Quaternionf turn = new Quaternionf().rotateX(tilt).rotateY((float) Math.toRadians(frame));
                near.position(new Vector3f(0, 0, 0.5f).rotate(turn));
                far.position(new Vector3f(0.5f * (float) Math.sin(frame / 20.0), 0, 1.05f).rotate(turn));
                rig.solve(rest, 1 / 60f, pose);
                for (int joint = 0; joint <= 10 && frame > 0; joint++) {
                    float step = Rotations.angle(
                            last.modelRotation(joint, new Quaternionf()), pose.modelRotation(joint, new Quaternionf()));
                    assertThat(Math.toDegrees(step)).isLessThan(13);
                }
                if (frame % 20 == 0) {
                    assertOnCurveWithLengths(0.1f);
                }
                last.set(pose);
            }
        }
    }

    @Test
    void aSnapshotBringsAnotherNumberOfPointsAndKeepsThoseThatAProgramHolds() {
        spline.points(Target.at(0.3f, 0, 0.2f), Target.at(0.3f, 0.4f, 0.4f), Target.at(0, 0.8f, 0.4f));
        solveAfresh();
        byte[] snapshot = Snapshots.save(rig);
        for (int count : new int[] {0, 2, 12}) {
            Target[] own =
                    IntStream.range(0, count).mapToObj(i -> Target.at(0, i, 0)).toArray(Target[]::new);
            Rig late = new Rig(ROPE);
            late.add(SplineIk.of("j0", "j10").points(own));
            assertThat(Snapshots.restore(late, snapshot)).isEmpty();
            assertThat(late.solve(rest, 0, new Pose(ROPE)).locals()).containsExactly(pose.locals(), within(1e-6f));
            assertThat(late.targetsInUse())
                    .hasSize(3)
                    .containsAll(Arrays.asList(own).subList(0, Math.min(3, count)));
        }
        assertThat(rig.copy().solve(rest, 0, new Pose(ROPE)).locals()).containsExactly(pose.locals(), within(1e-6f));
    }

    @Test
    void runsAfterWhatMovesOneOfItsPoints() {
        Rig person = new Rig(Figures.person());
        SplineIk tail = person.add(
                SplineIk.of("tail1", "tail6").points(Target.at(0, 1, -0.4f), Target.on(person, Bone.of("leftHand"))));
        LimbIk arm = person.add(LimbIk.of("leftHand"));
        assertThat(person.runOrder()).containsExactly(arm, tail);
    }

    @Test
    void refusesOnePointAndATipThatIsNotBelowTheBase() {
        assertThatThrownBy(() -> spline.points(Target.at(0, 0, 1)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("spline.points", "from 2");
        assertThatThrownBy(() -> rig.add(SplineIk.of("j5", "j2"))).hasMessageContainingAll("spline.tip", "not below");
    }
}
