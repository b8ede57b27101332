package dev.sinew.math.internal;

import dev.sinew.math.Trig;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The order of three turns about different axes, outermost first, as BVH lists its channels: {@link #ZXY} is the
 * product Rz Rx Ry. Angles are radians, held in a vector by axis: x is the turn about X, whatever its place.
 */
public enum EulerOrder {
    XYZ(0, 1, 2),
    XZY(0, 2, 1),
    YXZ(1, 0, 2),
    YZX(1, 2, 0),
    ZXY(2, 0, 1),
    ZYX(2, 1, 0);

    /** Nearer than this to gimbal lock, rounding alone decides how the outer and inner angles share their turn. */
    private static final float LOCKED = 1e-6f;

    private final int outer;
    private final int middle;
    private final int inner;
    /** 1 if the axes run in the cycle X, Y, Z, else -1. */
    private final int parity;

    EulerOrder(int outer, int middle, int inner) {
        this.outer = outer;
        this.middle = middle;
        this.inner = inner;
        parity = middle == (outer + 1) % 3 ? 1 : -1;
    }

    /** The axis (0 for X, 1 for Y, 2 for Z) at a place from 0, the outermost, to 2. */
    public int axis(int place) {
        return switch (place) {
            case 0 -> outer;
            case 1 -> middle;
            case 2 -> inner;
            default -> throw new IndexOutOfBoundsException("place is " + place + "; it must be 0, 1 or 2");
        };
    }

    /** The rotation that the three turns make. */
    public Quaternionf toRotation(Vector3fc angles, Quaternionf dest) {
        float a = angles.get(outer) / 2, b = angles.get(middle) / 2, c = angles.get(inner) / 2;
        float sa = Trig.sin(a), sb = Trig.sin(b), sc = Trig.sin(c);
        float ca = Trig.cos(a), cb = Trig.cos(b), cc = Trig.cos(c);
        float i = sa * cb * cc + parity * ca * sb * sc;
        float j = ca * sb * cc - parity * sa * cb * sc;
        float k = ca * cb * sc + parity * sa * sb * cc;
        return dest.set(along(0, i, j, k), along(1, i, j, k), along(2, i, j, k), ca * cb * cc - parity * sa * sb * sc);
    }

    /** The angles of a rotation: the middle one from -π/2 to π/2, the others from -π to π. */
    public Vector3f toAngles(Quaternionfc rotation, Vector3f dest) {
        return principalAngles(rotation, 0, dest);
    }

    /**
     * Of all the angles that give this rotation, those nearest to {@code previous}. A smooth motion then has smooth
     * angles, past a half turn and through gimbal lock.
     */
    public Vector3f toAnglesNear(Quaternionfc rotation, Vector3fc previous, Vector3f dest) {
        float a = previous.get(outer), b = previous.get(middle), c = previous.get(inner);
        principalAngles(rotation, c, dest);
        float i = dest.get(outer), j = dest.get(middle), k = dest.get(inner);
        // (i + π, π - j, k + π) is the same rotation.
        if (gap(i + Trig.PI, a) + gap(Trig.PI - j, b) + gap(k + Trig.PI, c) < gap(i, a) + gap(j, b) + gap(k, c)) {
            return byAxis(near(i + Math.PI, a), near(Math.PI - j, b), near(k + Math.PI, c), dest);
        }
        return byAxis(near(i, a), near(j, b), near(k, c), dest);
    }

    /**
     * Adding and subtracting the terms of {@link #toRotation} gives (w ± j, i ± k) = (cos b ± sin b) (cos, sin)(a ± c)
     * in half angles, with k and c times the parity. That needs no arc sine, so it stays exact near gimbal lock.
     */
    private Vector3f principalAngles(Quaternionfc q, float lockedInner, Vector3f dest) {
        float w = q.w(), i = component(q, outer), j = component(q, middle), k = parity * component(q, inner);
        float plus = Vector3f.length(w + j, i + k, 0), minus = Vector3f.length(w - j, i - k, 0);
        float sum = Trig.atan2(i + k, w + j), difference = Trig.atan2(i - k, w - j);
        // In gimbal lock the inner angle is kept, and the outer takes the rest of the turn.
        if (plus < LOCKED) {
            sum = difference + parity * lockedInner;
        } else if (minus < LOCKED) {
            difference = sum - parity * lockedInner;
        }
        return byAxis(
                near((double) sum + difference, 0),
                2 * Trig.atan2(plus - minus, plus + minus),
                near(parity * ((double) sum - difference), 0),
                dest);
    }

    private Vector3f byAxis(float i, float j, float k, Vector3f dest) {
        return dest.set(along(0, i, j, k), along(1, i, j, k), along(2, i, j, k));
    }

    private float along(int axis, float i, float j, float k) {
        return axis == outer ? i : axis == middle ? j : k;
    }

    private static float component(Quaternionfc q, int axis) {
        return axis == 0 ? q.x() : axis == 1 ? q.y() : q.z();
    }

    private static float gap(float angle, float other) {
        return Math.abs(Trig.wrap(angle - other));
    }

    private static float near(double angle, float other) {
        return (float) (angle - 2 * Math.PI * Math.rint((angle - other) / (2 * Math.PI)));
    }
}
