package dev.sinew.math;

import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Vector operations with a defined answer for zero vectors. Angles are radians, and the arguments of a call share one
 * space, which may be any.
 */
public final class Vectors {
    /** Below this a squared length has lost too many bits to give a direction. */
    static final float TINY = 1e-30f;

    private Vectors() {}

    /** Makes {@code vector} unit length; if it has no direction, leaves it and returns false. */
    public static boolean normalize(Vector3f vector) {
        float squared = vector.lengthSquared();
        if (!(squared > TINY && squared < Float.POSITIVE_INFINITY)) {
            return false;
        }
        vector.mul(1 / Scalars.sqrt(squared));
        return true;
    }

    /** The part of {@code vector} at right angles to {@code unitAxis}. */
    public static Vector3f reject(Vector3fc vector, Vector3fc unitAxis, Vector3f dest) {
        return vector.fma(-vector.dot(unitAxis), unitAxis, dest);
    }

    /** Some unit vector at right angles to {@code vector}; +X for a zero vector. */
    public static Vector3f perpendicular(Vector3fc vector, Vector3f dest) {
        if (Math.abs(vector.x()) > Math.abs(vector.z())) {
            dest.set(-vector.y(), vector.x(), 0);
        } else {
            dest.set(0, -vector.z(), vector.y());
        }
        return normalize(dest) ? dest : dest.set(1, 0, 0);
    }

    /** The angle between two vectors of any length, from 0 to π, exact also when it is tiny; 0 if one is zero. */
    public static float angle(Vector3fc a, Vector3fc b) {
        double x = (double) a.y() * b.z() - (double) a.z() * b.y();
        double y = (double) a.z() * b.x() - (double) a.x() * b.z();
        double z = (double) a.x() * b.y() - (double) a.y() * b.x();
        return Trig.atan2((float) Math.sqrt(x * x + y * y + z * z), a.dot(b));
    }

    /** The turn about {@code unitAxis} that takes {@code from} nearest to {@code to}, from -π to π. */
    public static float signedAngle(Vector3fc from, Vector3fc to, Vector3fc unitAxis) {
        float sine = unitAxis.x() * (from.y() * to.z() - from.z() * to.y())
                + unitAxis.y() * (from.z() * to.x() - from.x() * to.z())
                + unitAxis.z() * (from.x() * to.y() - from.y() * to.x());
        return Trig.atan2(sine, from.dot(to) - from.dot(unitAxis) * to.dot(unitAxis));
    }
}
