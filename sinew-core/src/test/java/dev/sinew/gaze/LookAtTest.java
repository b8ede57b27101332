package dev.sinew.gaze;

import static dev.sinew.math.Trig.radians;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.rig.Figures;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.JointLimit;
import dev.sinew.solver.Limits;
import dev.sinew.solver.LookAtSolver;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class LookAtTest {
    private static final Skeleton PERSON = Figures.person();
    private static final Vector3f HEAD = new Vector3f(0, 1.58f, 0);

    private final Rig rig = new Rig(PERSON);
    private final LookAt look = rig.add(new LookAt());
    private final Pose animated = new Pose(PERSON);
    private final Pose pose = new Pose(PERSON);

    private static Vector3f around(double azimuth, double elevation, float distance) {
        return new Vector3f(0, 0, distance)
                .rotateX((float) -Math.toRadians(elevation))
                .rotateY((float) Math.toRadians(azimuth))
                .add(HEAD);
    }

    private double lookAt(Vector3f point, float dt) {
        look.point(point);
        rig.solve(animated, dt, pose);
        return yaw("head");
    }

    private Vector3d axis(String joint, double x, double y, double z) {
        return Figures.matrix(pose, PERSON.joint(joint)).transformDirection(new Vector3d(x, y, z));
    }

    private double yaw(String joint) {
        Vector3d ahead = axis(joint, 0, 0, 1);
        return Math.toDegrees(Math.atan2(ahead.x, ahead.z));
    }

    private double miss(Vector3f point) {
        return Math.toDegrees(axis("head", 0, 0, 1).angle(new Vector3d(point).sub(Figures.position(pose, "head"))));
    }

    private void limit(String joint, JointLimit limit) {
        rig.limits(rig.limits().toBuilder().set(joint, limit).build());
    }

    private static JointLimit yawOf(float degrees) {
        return JointLimit.hinge(new Vector3f(0, 1, 0), radians(-degrees), radians(degrees));
    }

    @Test
    void theSolversWeightTakesThatShareOfEachJointsTurn() {
        LookAtSolver solver =
                new LookAtSolver(PERSON, PERSON.joint("head"), 2, new Vector3f(0, 0, 1), new Vector3f(0, 1, 0));
        for (float weight : new float[] {0, 0.25f, 1}) {
            float left = solver.weight(weight).solve(pose.setToRest(), around(80, 0, 2));
            assertThat(yaw("neck")).isCloseTo(40 * weight, within(0.01));
            assertThat(yaw("head")).isCloseTo(80 * weight, within(0.01));
            assertThat(left).isCloseTo(radians(80 * (1 - weight)), within(1e-4f));
        }
        assertThatThrownBy(() -> solver.weight(Float.NaN)).hasMessageContaining("from 0 to 1");
    }

    @Test
    void hitsATargetHalfAMetreAwayHoweverManyBonesTurnAndWhateverLimitsThem() {
        Random random = new Random(4);
        Limits stiffHead = Limits.builder(PERSON)
                .set("head", JointLimit.cone(radians(5)).withTwist(-0.1f, 0.1f))
                .build();
        for (Limits limits : new Limits[] {Limits.none(PERSON), Limits.humanoid(Humanoid.detect(PERSON)), stiffHead}) {
            rig.limits(limits);
            for (int i = 0; i < 200; i++) {
                look.bones(2 + i % 4).maxSpeed(0).maxAngle(radians(120));
                Vector3f point = around(120 * random.nextDouble() - 60, 80 * random.nextDouble() - 40, 0.5f);
                lookAt(point, 0);
                assertThat(miss(point)).as("case %d", i).isLessThan(0.1);
                assertThat(limits.violation(pose, PERSON.joint("head"))).isLessThan(1e-5f);
            }
        }
    }

    @Test
    void bonesShareTheTurnEvenlyAndTheEyesStayLevel() {
        look.bones(3).maxSpeed(0);
        lookAt(around(60, 0, 2), 0);
        assertThat(yaw("upperChest")).isCloseTo(20, within(1e-3));
        assertThat(yaw("neck")).isCloseTo(40, within(1e-3));
        lookAt(around(50, 35, 2), 0);
        assertThat(axis("head", 1, 0, 0).y).isCloseTo(0, within(1e-5));
    }

    @Test
    void stopsAtTheMaxAngleAndLooksAlongAGivenAxis() {
        look.maxAngle(radians(40)).maxSpeed(0);
        assertThat(lookAt(around(-70, 0, 2), 0)).isCloseTo(-40, within(1e-3));
        look.forward(new Vector3f(1, 0, 0));
        assertThat(lookAt(around(60, 0, 2), 0)).isCloseTo(-30, within(1e-3));
    }

    @Test
    void changesSideThroughTheFrontAtABoundedSpeed() {
        for (float weight : new float[] {1, 0.5f}) {
            look.maxSpeed(radians(180)).weight(weight).reset();
            double last = lookAt(around(170, 0, 2), 0);
            assertThat(last).isCloseTo(80 * weight, within(1e-3));
            for (int frame = 1; frame <= 120; frame++) {
                double now = lookAt(around(Math.min(190, 170 + frame / 2.0), 0, 2), 1 / 60f);
                assertThat(now).isCloseTo(last, within(3.001)).isBetween(-80.001, 80.001);
                last = now;
            }
            assertThat(last).isCloseTo(-80 * weight, within(1e-3));
        }
    }

    @Test
    void aTargetAtTheEyeHoldsTheLastDirection() {
        lookAt(around(50, 0, 2), 0);
        assertThat(lookAt(HEAD, 1 / 60f)).isCloseTo(50, within(1e-3));
    }

    @Test
    void smoothingCoversThreeQuartersInTwoHalfLivesAtAnyRate() {
        look.smooth(0.1f).maxSpeed(0);
        for (int steps : new int[] {6, 12, 48}) {
            look.reset();
            lookAt(around(0, 0, 2), 0);
            for (int step = 0; step < steps; step++) {
                lookAt(around(60, 0, 2), 0.2f / steps);
            }
            assertThat(lookAt(around(60, 0, 2), 0)).isCloseTo(45, within(1e-2));
            assertThat(lookAt(around(60, 0, 2), 10)).isCloseTo(60, within(1e-3));
        }
    }

    @Test
    void theNeckAndChestTakeWhatTheHeadCannot() {
        look.bones(3);
        limit("head", yawOf(10));
        limit("neck", yawOf(25));
        assertThat(lookAt(around(66, 0, 2), 0)).isCloseTo(66, within(1e-2));
        assertThat(yaw("neck")).isCloseTo(56, within(1e-2));
        assertThat(yaw("upperChest")).isCloseTo(31, within(1e-2));
        limit("upperChest", yawOf(5));
        assertThat(lookAt(around(66, 0, 2), 0)).isCloseTo(40, within(1e-2));
        assertThat(look.status().reached()).isFalse();
    }

    @Test
    void theHeadTakesWhatAStiffChestWillNot() {
        look.bones(3);
        limit("upperChest", JointLimit.FREE.withStiffness(1));
        assertThat(lookAt(around(60, 0, 2), 0)).isCloseTo(60, within(1e-2));
        assertThat(yaw("upperChest")).isCloseTo(0, within(1e-3));
    }

    @Test
    void aSoftLimitEasesTheHeadByItsFormula() {
        limit("head", yawOf(60).withSoft(radians(10)));
        assertThat(lookAt(around(60, 0, 2), 0)).isCloseTo(57.5, within(1e-2));
    }

    @Test
    void inAPlaneItTurnsAboutTheNormalOnlyFlippedOrNot() {
        look.bones(2).plane(new Vector3f(0, 0, 1)).maxSpeed(0);
        for (float flip : new float[] {1, -1}) {
            animated.setScale(0, new Vector3f(flip, 1, 1));
            lookAt(new Vector3f(flip, 2.5f, 3), 0);
            Vector3d toGoal = new Vector3d(flip, 2.5, 0).sub(Figures.position(pose, "head"));
            assertThat(axis("head", 1, 0, 0).angle(toGoal)).isLessThan(1e-3);
            assertThat(look.status().reached()).isTrue();
            Quaternionf neck = pose.rotation(PERSON.joint("neck"), new Quaternionf());
            assertThat(Math.hypot(neck.x, neck.y)).isLessThan(1e-6);
        }
        assertThatThrownBy(() -> look.forward(new Vector3f(0, 0, 1))).hasMessageContaining("normal");
    }
}
