package dev.sinew.math;

import dev.sinew.Internal;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Making, measuring and blending unit quaternions. Angles are radians, and the arguments of a call share one space,
 * which may be any.
 */
public final class Rotations {
    /** Above this cosine of half the angle, {@link #slerpWeight} needs no trigonometry. */
    private static final float SERIES_COSINE = 0.95f;
    /** Above this one (a turn of 16°), three terms of its series are enough. */
    @Internal
    public static final float NEAR_COSINE = 0.99f;

    private Rotations() {}

    /**
     * The shortest turn that takes the direction {@code from} to the direction {@code to}. Lengths do not matter.
     * Opposite vectors give a half turn about some perpendicular, and a zero vector gives no turn.
     */
    public static Quaternionf fromTo(Vector3fc from, Vector3fc to, Quaternionf dest) {
        // (a × b, |a||b| + a·b) is the turn, unnormalised. Doubles keep the sum exact for nearly opposite vectors.
        double ax = from.x(), ay = from.y(), az = from.z();
        double bx = to.x(), by = to.y(), bz = to.z();
        double lengths = Math.sqrt((ax * ax + ay * ay + az * az) * (bx * bx + by * by + bz * bz));
        if (!(lengths > 0 && lengths < Double.POSITIVE_INFINITY)) {
            return dest.identity();
        }
        double x = ay * bz - az * by, y = az * bx - ax * bz, z = ax * by - ay * bx;
        double w = lengths + ax * bx + ay * by + az * bz;
        if (w < 1e-14 * lengths) {
            boolean aboutZ = Math.abs(ax) > Math.abs(az);
            x = aboutZ ? -ay : 0;
            y = aboutZ ? ax : -az;
            z = aboutZ ? 0 : ay;
            w = 0;
        }
        double scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
        return dest.set((float) (x * scale), (float) (y * scale), (float) (z * scale), (float) (w * scale));
    }

    /** A turn by {@code angle} about {@code unitAxis}. */
    public static Quaternionf axisAngle(Vector3fc unitAxis, float angle, Quaternionf dest) {
        return axisAngle(unitAxis.x(), unitAxis.y(), unitAxis.z(), angle, dest);
    }

    /** A turn by {@code angle} about the unit axis (x, y, z). */
    public static Quaternionf axisAngle(float x, float y, float z, float angle, Quaternionf dest) {
        float sine = Trig.sin(angle / 2);
        return dest.set(x * sine, y * sine, z * sine, Trig.cos(angle / 2));
    }

    /** The rotation that takes X, Y and Z to three orthonormal, right-handed axes. */
    public static Quaternionf fromAxes(Vector3fc x, Vector3fc y, Vector3fc z, Quaternionf dest) {
        // Each case is the quaternion times four times its largest component.
        float trace = x.x() + y.y() + z.z();
        if (trace > 0) {
            dest.set(y.z() - z.y(), z.x() - x.z(), x.y() - y.x(), 1 + trace);
        } else if (x.x() >= y.y() && x.x() >= z.z()) {
            dest.set(1 + x.x() - y.y() - z.z(), y.x() + x.y(), z.x() + x.z(), y.z() - z.y());
        } else if (y.y() >= z.z()) {
            dest.set(y.x() + x.y(), 1 + y.y() - x.x() - z.z(), z.y() + y.z(), z.x() - x.z());
        } else {
            dest.set(z.x() + x.z(), z.y() + y.z(), 1 + z.z() - x.x() - y.y(), x.y() - y.x());
        }
        return normalize(dest);
    }

    /** The turn whose axis is the direction of {@code vector} and whose angle is its length. */
    public static Quaternionf fromVector(Vector3fc vector, Quaternionf dest) {
        float angle = vector.length();
        float scale = angle > 1e-6f ? Trig.sin(angle / 2) / angle : 0.5f;
        return dest.set(vector.x() * scale, vector.y() * scale, vector.z() * scale, Trig.cos(angle / 2));
    }

    /** The axis of {@code rotation} times its angle, the short way round. */
    public static Vector3f toVector(Quaternionfc rotation, Vector3f dest) {
        float sine = dest.set(rotation.x(), rotation.y(), rotation.z()).length();
        float scale = sine > 1e-6f ? 2 * Trig.atan2(sine, Math.abs(rotation.w())) / sine : 2;
        return dest.mul(rotation.w() < 0 ? -scale : scale);
    }

    /** How far {@code rotation} turns, from 0 to π. */
    public static float angle(Quaternionfc rotation) {
        float sine = Vector3f.length(rotation.x(), rotation.y(), rotation.z());
        return 2 * Trig.atan2(sine, Math.abs(rotation.w()));
    }

    /** The turn between two orientations, from 0 to π, exact also when it is tiny. */
    public static float angle(Quaternionfc a, Quaternionfc b) {
        float x = a.w() * b.x() - a.x() * b.w() - (a.y() * b.z() - a.z() * b.y());
        float y = a.w() * b.y() - a.y() * b.w() - (a.z() * b.x() - a.x() * b.z());
        float z = a.w() * b.z() - a.z() * b.w() - (a.x() * b.y() - a.y() * b.x());
        return 2 * Trig.atan2(Vector3f.length(x, y, z), Math.abs(dot(a, b)));
    }

    /** The angle of the twist about {@code unitAxis}, from -π to π, where rotation = swing × twist. */
    public static float twistAngle(Quaternionfc rotation, Vector3fc unitAxis) {
        float along = unitAxis.dot(rotation.x(), rotation.y(), rotation.z());
        return 2 * Trig.atan2(rotation.w() < 0 ? -along : along, Math.abs(rotation.w()));
    }

    /** The twist about {@code unitAxis}, where rotation = swing × twist; none if the swing is a half turn. */
    public static Quaternionf twist(Quaternionfc rotation, Vector3fc unitAxis, Quaternionf dest) {
        float along = unitAxis.dot(rotation.x(), rotation.y(), rotation.z());
        return normalize(dest.set(unitAxis.x() * along, unitAxis.y() * along, unitAxis.z() * along, rotation.w()));
    }

    /** The same axis and {@code share} of the angle, the short way round. */
    public static Quaternionf scale(Quaternionfc rotation, float share, Quaternionf dest) {
        float cosine = Math.abs(rotation.w());
        float weight = slerpWeight(cosine, share);
        float signed = rotation.w() < 0 ? -weight : weight;
        float w = slerpWeight(cosine, 1 - share) + weight * cosine;
        return normalize(dest.set(rotation.x() * signed, rotation.y() * signed, rotation.z() * signed, w));
    }

    /** The orientation {@code share} of the way from one to the other, the short way round and at an even pace. */
    public static Quaternionf slerp(Quaternionfc from, Quaternionfc to, float share, Quaternionf dest) {
        float dot = dot(from, to);
        float a = slerpWeight(Math.abs(dot), 1 - share);
        float b = slerpWeight(Math.abs(dot), share) * (dot < 0 ? -1 : 1);
        return dest.set(
                from.x() * a + to.x() * b,
                from.y() * a + to.y() * b,
                from.z() * a + to.z() * b,
                from.w() * a + to.w() * b);
    }

    /** sin(tθ) / sin θ, for θ from 0 to π/2 given by its cosine: the weight of the far end in a slerp. */
    @Internal
    public static float slerpWeight(float cosine, float t) {
        if (cosine > SERIES_COSINE) {
            // A series in c = cos θ - 1: each term is the last times c (t² - i²) / (i (2i + 1)).
            float c = cosine - 1;
            float t2 = t * t;
            float tail = 1 + c * (t2 - 9) * (1f / 21) * (1 + c * (t2 - 16) * (1f / 36));
            return t * (1 + c * (t2 - 1) * (1f / 3) * (1 + c * (t2 - 4) * 0.1f * tail));
        }
        float sine = Scalars.sqrt((1 - cosine) * (1 + cosine));
        return Trig.sin(t * Trig.atan2(sine, cosine)) / sine;
    }

    /** Makes {@code rotation} unit length, or the identity if it is zero or not finite. */
    public static Quaternionf normalize(Quaternionf rotation) {
        float squared = rotation.lengthSquared();
        if (!(squared > Vectors.TINY && squared < Float.POSITIVE_INFINITY)) {
            return rotation.identity();
        }
        float scale = 1 / Scalars.sqrt(squared);
        return rotation.set(rotation.x * scale, rotation.y * scale, rotation.z * scale, rotation.w * scale);
    }

    /** {@code vector} turned by a unit quaternion. */
    public static Vector3f rotate(Quaternionfc rotation, Vector3fc vector, Vector3f dest) {
        return rotate(rotation.x(), rotation.y(), rotation.z(), rotation.w(), vector, dest);
    }

    /** {@code vector} turned back by a unit quaternion. */
    public static Vector3f unrotate(Quaternionfc rotation, Vector3fc vector, Vector3f dest) {
        return rotate(rotation.x(), rotation.y(), rotation.z(), -rotation.w(), vector, dest);
    }

    private static Vector3f rotate(float x, float y, float z, float w, Vector3fc v, Vector3f dest) {
        float vx = v.x(), vy = v.y(), vz = v.z();
        float tx = 2 * (y * vz - z * vy), ty = 2 * (z * vx - x * vz), tz = 2 * (x * vy - y * vx);
        return dest.set(
                vx + w * tx + (y * tz - z * ty), vy + w * ty + (z * tx - x * tz), vz + w * tz + (x * ty - y * tx));
    }

    private static float dot(Quaternionfc a, Quaternionfc b) {
        return a.x() * b.x() + a.y() * b.y() + a.z() * b.z() + a.w() * b.w();
    }
}
