package dev.sinew.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.math.internal.EulerOrder;
import java.util.List;
import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MathTest {
    private final Random random = new Random(1);
    private final Quaternionf dest = new Quaternionf();

    @Test
    void trigonometryIsWithinAFloatsRounding() {
        for (int i = 0; i < 10_000; i++) {
            float x = random.nextFloat(-80, 80), unit = random.nextFloat(-1, 1);
            assertRounded(Trig.sin(x), Math.sin(x));
            assertRounded(Trig.cos(x), Math.cos(x));
            assertRounded(Trig.atan2(unit, x / 40), Math.atan2(unit, x / 40));
            assertRounded(Trig.asin(unit), Math.asin(unit));
            assertRounded(Trig.acos(unit), Math.acos(unit));
            assertRounded(Trig.exp(x), Math.exp(x));
            assertRounded(Trig.exp2(x), Math.pow(2, x));
            assertRounded(Trig.wrap(x), Math.IEEEremainder(x, 2 * Math.PI));
        }
        assertRounded(Trig.asin(1.0000001f), Math.PI / 2);
        assertThat(Trig.atan2(0, 0)).isZero();
    }

    @Test
    void decayHalvesEachHalfLife() {
        assertThat(Scalars.decay(0.1f, 0.2f)).isEqualTo(0.25f);
        assertThat(Scalars.decay(0.1f, 0)).isOne();
        assertThat(Scalars.decay(0, 0.1f)).isZero();
    }

    @Test
    void oppositeVectorsGiveAHalfTurnAndZeroGivesNone() {
        for (Vector3f v :
                List.of(new Vector3f(1, 0, 0), new Vector3f(0, 1, 0), new Vector3f(0, 0, 1), new Vector3f(1, 2, 3))) {
            Vector3f opposite = v.negate(new Vector3f());
            assertThat(Rotations.fromTo(v, opposite, dest)
                            .transform(v, new Vector3f())
                            .distance(opposite))
                    .isLessThan(1e-5f);
            assertThat(Rotations.fromTo(opposite, v, dest).transform(opposite).distance(v))
                    .isLessThan(1e-5f);
            assertSame(Rotations.fromTo(v, new Vector3f(), dest), new Quaterniond());
        }
    }

    @Test
    void rotationsAgreeWithJomlInDoubles() {
        for (int i = 0; i < 2000; i++) {
            Vector3f axis = direction(), v = direction();
            float angle = random.nextFloat(0, i % 2 == 0 ? 3.1f : 0.7f), share = random.nextFloat();
            Quaterniond exact = turn(axis, angle);
            Quaternionf q = new Quaternionf(exact), other = new Quaternionf(turn(direction(), 5 * share));
            assertSame(Rotations.axisAngle(axis, angle, dest), exact);
            assertSame(Rotations.fromVector(Rotations.toVector(q, new Vector3f()), dest), exact);
            assertSame(Rotations.scale(q, share, dest), turn(axis, angle * share));
            Quaternionf further = other.mul(q, new Quaternionf());
            assertSame(
                    Rotations.slerp(other, further, share, dest),
                    new Quaterniond(other).mul(turn(axis, angle * share)));
            assertThat(Rotations.angle(other, further)).isCloseTo(angle, within(1e-5f));
            assertSame(
                    Rotations.fromAxes(
                            q.transform(new Vector3f(1, 0, 0)),
                            q.transform(new Vector3f(0, 1, 0)),
                            q.transform(new Vector3f(0, 0, 1)),
                            dest),
                    exact);
            assertThat(exact.transform(new Vector3d(v)).distance(new Vector3d(Rotations.rotate(q, v, new Vector3f()))))
                    .isLessThan(1e-6);

            Vector3f across = Vectors.perpendicular(axis, new Vector3f()), turned = q.transform(across, new Vector3f());
            assertSame(Rotations.fromTo(across, turned, dest), exact);
            assertThat(Vectors.angle(across, turned)).isCloseTo(angle, within(1e-5f));
            assertThat(Vectors.signedAngle(turned, across, axis)).isCloseTo(-angle, within(1e-5f));
            Quaternionf swung = new Quaternionf(turn(across, 1).mul(exact));
            assertThat(Rotations.twistAngle(swung, axis)).isCloseTo(angle, within(1e-5f));
            assertSame(Rotations.twist(swung, axis, dest), exact);
        }
    }

    @ParameterizedTest
    @EnumSource
    void eulerAnglesGiveTheRotationBackAlsoInGimbalLock(EulerOrder order) {
        for (int i = 0; i < 2000; i++) {
            Vector3f angles = direction().mul(4);
            if (i % 2 == 0) {
                angles.setComponent(order.axis(1), Math.signum(angles.x) * Trig.PI / 2 + i % 5 * 1e-6f);
            }
            Quaterniond exact = new Quaterniond();
            for (char letter : order.name().toCharArray()) {
                exact.mul(turn(new Vector3f().setComponent(letter - 'X', 1), angles.get(letter - 'X')));
            }
            assertSame(order.toRotation(angles, dest), exact);
            assertSame(order.toRotation(order.toAngles(dest, angles), dest), exact);
        }
        assertThat(order.toAngles(new Quaternionf(0, 0.7071068f, 0, 0.7071068f), new Vector3f())
                        .distance(0, Trig.PI / 2, 0))
                .isLessThan(1e-5f);
    }

    @ParameterizedTest
    @EnumSource
    void eulerAnglesFollowASmoothMotion(EulerOrder order) {
        Vector3f found = new Vector3f();
        for (int step = 0; step < 400; step++) {
            Vector3f angles = new Vector3f(0.021f, -0.017f, 0.013f).mul(step);
            // Near gimbal lock, the rotation's rounding is magnified by one over the middle angle's cosine.
            float rounding = 1e-5f / Math.abs(Trig.cos(angles.get(order.axis(1))));
            assertThat(order.toAnglesNear(order.toRotation(angles, dest), found, found)
                            .distance(angles))
                    .isLessThan(rounding);
        }
    }

    private Vector3f direction() {
        return new Vector3f(random.nextFloat(-1, 1), random.nextFloat(-1, 1), random.nextFloat(-1, 1)).normalize();
    }

    private static Quaterniond turn(Vector3f axis, double angle) {
        double sine = Math.sin(angle / 2);
        return new Quaterniond(axis.x * sine, axis.y * sine, axis.z * sine, Math.cos(angle / 2));
    }

    private static void assertRounded(float actual, double exact) {
        assertThat((double) actual).isCloseTo(exact, within((double) Math.ulp((float) exact)));
    }

    private static void assertSame(Quaternionf actual, Quaterniond exact) {
        Quaterniond q = new Quaterniond(actual);
        double sign = -Math.signum(q.dot(exact));
        assertThat(q.add(sign * exact.x, sign * exact.y, sign * exact.z, sign * exact.w)
                        .lengthSquared())
                .isLessThan(1e-10);
    }
}
