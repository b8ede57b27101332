package dev.sinew.solver;

import static dev.sinew.math.Trig.degrees;
import static dev.sinew.math.Trig.radians;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Figures;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.Garbage;
import java.util.List;
import java.util.Random;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private static final Vector3f X = new Vector3f(1, 0, 0);
    private static final Quaternionf REST = new Quaternionf().rotationXYZ(0.3f, -1, 2);
    private static final List<JointLimit> KINDS = List.of(
            JointLimit.hinge(X, -0.3f, 2),
            JointLimit.hinge(X, -0.3f, 2).withPlay(0.2f).withTwist(-1, 0.5f).withSoft(0.1f),
            JointLimit.cone(0.7f),
            JointLimit.cone(0.9f, 0.3f).withTwist(-0.2f, 0.6f).withSoft(0.15f),
            JointLimit.FREE.withTwist(-0.5f, 0.5f));

    /** Joint 0, turned at rest, with a bone along its own Y. */
    private static Limits one(JointLimit limit) {
        Skeleton.Builder builder = Skeleton.builder();
        builder.add("end", builder.add("knee", Skeleton.NONE, new Vector3f(), REST, new Vector3f(1)), 0, 1, 0);
        return Limits.builder(builder.build()).set("knee", limit).build();
    }

    private static Quaternionf turned(float x, float y, float z) {
        return Rotations.fromVector(new Vector3f(radians(x), radians(y), radians(z)), new Quaternionf())
                .premul(REST);
    }

    private static void assertSame(Quaternionf actual, Quaternionf expected) {
        assertThat(degrees(Rotations.angle(actual, expected))).isLessThan(1e-3f);
    }

    @Test
    void aHingeHasASignedRangeFromRestAndOneAxis() {
        Limits limits = one(JointLimit.hinge(X, radians(-10), radians(150)));
        assertSame(limits.clamp(0, turned(-40, 0, 0), new Quaternionf()), turned(-10, 0, 0));
        assertSame(limits.clamp(0, turned(200, 0, 0), new Quaternionf()), turned(150, 0, 0));
        assertSame(limits.clamp(0, turned(60, 0, 0).rotateY(0.5f), new Quaternionf()), turned(60, 0, 0));
        assertThat(degrees(limits.violation(0, turned(-40, 0, 0)))).isCloseTo(30, within(1e-3f));
        assertThat(degrees(limits.hingeAngle(0, turned(200, 0, 0)))).isCloseTo(200, within(1e-3f));
    }

    @Test
    void anEllipseHasItsOwnAngleEachWayAndTwistIsApart() {
        Limits limits = one(JointLimit.cone(radians(40), radians(25)).withTwist(radians(-10), radians(60)));
        assertSame(limits.clamp(0, turned(70, 0, 0), new Quaternionf()), turned(40, 0, 0));
        assertSame(limits.clamp(0, turned(0, 0, -70), new Quaternionf()), turned(0, 0, -25));
        float diagonal = (float) (1 / Math.hypot(1 / 40.0, 1 / 25.0));
        assertSame(
                limits.clamp(0, turned(50, 0, 50).rotateY(radians(-45)), new Quaternionf()),
                turned(diagonal, 0, diagonal).rotateY(radians(-10)));
    }

    @Test
    void aSoftLimitFollowsTheParabola() {
        float[][] inAndOut = {{45, 45}, {50, 50}, {60, 57.5f}, {66, 59.6f}, {70, 60}, {100, 60}};
        for (float[] pair : inAndOut) {
            for (JointLimit limit : List.of(JointLimit.cone(radians(60)), JointLimit.hinge(X, -1, radians(60)))) {
                Limits limits = one(limit.withSoft(radians(10)));
                assertSame(limits.clampSoftly(0, turned(pair[0], 0, 0), new Quaternionf()), turned(pair[1], 0, 0));
            }
            Limits twist = one(JointLimit.FREE.withTwist(radians(-60), 1).withSoft(radians(10)));
            assertSame(twist.clampSoftly(0, turned(0, -pair[0], 0), new Quaternionf()), turned(0, -pair[1], 0));
        }
    }

    @Test
    void whatIsClampedIsLegalAndStaysBitForBit() {
        Random random = new Random(1);
        for (JointLimit limit : KINDS) {
            Limits limits = one(limit);
            for (int i = 0; i < 3000; i++) {
                Quaternionf any = Figures.randomRotation(random);
                Quaternionf once = limits.clamp(0, any, new Quaternionf());
                assertThat(limits.violation(0, once)).isZero();
                assertThat(limits.clamp(0, once, new Quaternionf())).isEqualTo(once);
                assertThat(limits.violation(0, limits.clampSoftly(0, any, any))).isZero();
            }
        }
    }

    @Test
    void clampingIsContinuousAcrossTheLimit() {
        for (JointLimit limit : KINDS) {
            Limits limits = one(limit);
            Quaternionf last = null;
            for (float t = 0; t < 6.3f; t += 0.001f) {
                Quaternionf now =
                        turned(90 * (float) Math.cos(t), 70 * (float) Math.sin(3 * t), 50 * (float) Math.sin(t));
                limits.clampSoftly(0, now, now);
                assertThat(last == null ? 0 : Rotations.angle(last, now)).isLessThan(0.02f);
                last = now;
            }
        }
    }

    @Test
    void clampingMakesNoGarbage() {
        Limits limits = one(KINDS.get(3));
        Pose pose = new Pose(limits.skeleton());
        Quaternionf far = turned(80, 50, 20), scratch = new Quaternionf();
        assertThat(Garbage.bytes(100, i -> {
                    limits.violation(pose.setRotation(0, far), 0);
                    limits.clampSoftly(pose, 0, scratch);
                    limits.clamp(pose, 0, scratch);
                }))
                .isZero();
    }

    @Test
    void anEmptyRangeOrAZeroAxisIsRefusedNamingTheJoint() {
        assertThatThrownBy(() -> one(JointLimit.hinge(X, 1, -1)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("\"knee\"", "empty");
        assertThatThrownBy(() -> one(JointLimit.cone(1).withTwist(0.2f, 0.1f)))
                .hasMessageContainingAll("\"knee\"", "empty");
        assertThatThrownBy(() -> one(JointLimit.hinge(new Vector3f(), 0, 1)))
                .hasMessageContainingAll("\"knee\"", "zero");
        assertThatThrownBy(() -> one(JointLimit.cone(Float.NaN))).hasMessageContainingAll("\"knee\"", "cone");
    }

    @Test
    void aPersonsLimitsAreTheSameWhateverPoseTheRigRestsIn() {
        Skeleton tee = Figures.person();
        Pose bent = new Pose(tee);
        for (int x : new int[] {1, -1}) {
            String side = x > 0 ? "left" : "right";
            Figures.turn(bent, side + "UpperArm", 0, 0, -0.8f * x);
            Figures.turn(bent, side + "LowerArm", 0, -0.9f * x, 0);
            Figures.turn(bent, side + "UpperLeg", -0.3f, 0, 0);
            Figures.turn(bent, side + "LowerLeg", 0.6f, 0, 0);
            Figures.turn(bent, side + "Foot", -0.3f, 0, 0);
        }
        Skeleton.Builder other = Skeleton.builder();
        for (int j = 0; j < tee.jointCount(); j++) {
            Vector3f offset = bent.translation(j, new Vector3f());
            other.add(tee.name(j), tee.parent(j), offset, bent.rotation(j, new Quaternionf()), new Vector3f(1));
        }
        Limits fromTee = Limits.humanoid(Humanoid.detect(tee));
        Limits fromBent = Limits.humanoid(Humanoid.detect(Figures.withSlots(other.build())));
        Random random = new Random(2);
        for (int i = 0; i < 5000; i++) {
            int joint = random.nextInt(tee.jointCount());
            Quaternionf any = Figures.randomRotation(random);
            assertThat(fromBent.violation(joint, any))
                    .as(tee.name(joint))
                    .isCloseTo(fromTee.violation(joint, any), within(0.01f));
        }
    }

    @Test
    void aPersonBendsTheNaturalWayOnly() {
        Limits limits = Limits.humanoid(Humanoid.detect(Figures.person()));
        assertOneWay(limits, "leftLowerLeg", 2, 0, 0);
        assertOneWay(limits, "rightUpperLeg", -2, 0, 0);
        assertOneWay(limits, "leftLowerArm", 0, -2, 0);
        assertOneWay(limits, "rightLowerArm", 0, 2, 0);
        assertOneWay(limits, "rightUpperArm", 0, 2.2f, 0);
        assertOneWay(limits, "leftIndexIntermediate", 0, 0, -1.6f);
        assertOneWay(limits, "rightRingProximal", 0, 0, 1.6f);
    }

    private static void assertOneWay(Limits limits, String name, float x, float y, float z) {
        int joint = limits.skeleton().joint(name);
        Quaternionf turn = Rotations.fromVector(new Vector3f(x, y, z), new Quaternionf());
        assertThat(limits.violation(joint, turn)).as(name).isZero();
        assertThat(limits.violation(joint, turn.conjugate())).as(name).isGreaterThan(0.2f);
    }

    @Test
    void aPersonCannotBeWrungRound() {
        Limits limits = Limits.humanoid(Humanoid.detect(Figures.person()));
        Pose pose = new Pose(limits.skeleton());
        Figures.turn(pose, "leftUpperArm", 2.5f, 0, 0);
        Figures.turn(pose, "leftUpperLeg", 0, 2.1f, 0);
        Figures.turn(pose, "leftLowerLeg", 0, 0, 0.5f);
        Figures.turn(pose, "neck", 0, 1.2f, 0);
        Figures.turn(pose, "head", 0, 1.5f, 0);
        for (String name : new String[] {"leftUpperArm", "leftUpperLeg", "leftLowerLeg", "neck", "head"}) {
            assertThat(limits.violation(pose, limits.skeleton().joint(name)))
                    .as(name)
                    .isGreaterThan(0.1f);
        }
    }
}
