package dev.sinew.skeleton;

import static dev.sinew.skeleton.Pose.MATRIX_STRIDE;

import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Forward kinematics on demand: a pose's model-space matrices, each three axes and a position. */
final class ModelMatrices {
    final KnownJoints known;
    private final int[] parents;
    private final float[] locals;
    private final float[] matrices;

    ModelMatrices(Skeleton skeleton, float[] locals) {
        this.locals = locals;
        parents = skeleton.parents;
        known = new KnownJoints(parents);
        matrices = new float[parents.length * MATRIX_STRIDE];
    }

    float[] all() {
        int count = known.findAllStale();
        int[] stale = known.stale;
        for (int i = 0; i < count; i++) {
            compute(stale[i]);
        }
        return matrices;
    }

    Vector3f position(int joint, Vector3f dest) {
        int at = update(joint);
        return dest.set(matrices[at + 9], matrices[at + 10], matrices[at + 11]);
    }

    Matrix4f matrix(int joint, Matrix4f dest) {
        int at = update(joint);
        float[] m = matrices;
        return dest.set(
                m[at],
                m[at + 1],
                m[at + 2],
                0,
                m[at + 3],
                m[at + 4],
                m[at + 5],
                0,
                m[at + 6],
                m[at + 7],
                m[at + 8],
                0,
                m[at + 9],
                m[at + 10],
                m[at + 11],
                1);
    }

    /** Multiplies (v, w) by the joint's matrix: {@code w} is 1 for a point and 0 for a vector. */
    Vector3f toModel(int joint, Vector3fc v, float w, Vector3f dest) {
        int at = update(joint);
        float[] m = matrices;
        float x = v.x(), y = v.y(), z = v.z();
        return dest.set(
                m[at] * x + m[at + 3] * y + m[at + 6] * z + m[at + 9] * w,
                m[at + 1] * x + m[at + 4] * y + m[at + 7] * z + m[at + 10] * w,
                m[at + 2] * x + m[at + 5] * y + m[at + 8] * z + m[at + 11] * w);
    }

    /** Undoes {@link #toModel}, by Cramer's rule. */
    Vector3f fromModel(int joint, Vector3fc v, float w, Vector3f dest) {
        int at = update(joint);
        float[] m = matrices;
        float ax = m[at], ay = m[at + 1], az = m[at + 2];
        float bx = m[at + 3], by = m[at + 4], bz = m[at + 5];
        float cx = m[at + 6], cy = m[at + 7], cz = m[at + 8];
        float x = v.x() - m[at + 9] * w, y = v.y() - m[at + 10] * w, z = v.z() - m[at + 11] * w;
        float bcx = by * cz - bz * cy, bcy = bz * cx - bx * cz, bcz = bx * cy - by * cx;
        float avx = ay * z - az * y, avy = az * x - ax * z, avz = ax * y - ay * x;
        float determinant = ax * bcx + ay * bcy + az * bcz;
        float scale = Math.abs(determinant) > 1e-30f ? 1 / determinant : 0;
        return dest.set(
                (x * bcx + y * bcy + z * bcz) * scale,
                (cx * avx + cy * avy + cz * avz) * scale,
                -(bx * avx + by * avy + bz * avz) * scale);
    }

    /** Brings one joint up to date and returns where its matrix starts. */
    private int update(int joint) {
        if (!known.has(joint)) {
            refresh(joint);
        }
        return joint * MATRIX_STRIDE;
    }

    private void refresh(int joint) {
        int[] stale = known.stale;
        for (int i = known.findStale(joint) - 1; i >= 0; i--) {
            compute(stale[i]);
        }
    }

    /**
     * model = parent's model × translation × rotation × scale. It goes a line (x, y or z) at a time, and the position
     * first, so that its values fit the CPU's sixteen registers.
     */
    private void compute(int joint) {
        float[] l = locals, m = matrices;
        int from = joint * Pose.STRIDE, to = joint * MATRIX_STRIDE, above = parents[joint] * MATRIX_STRIDE;
        float tx = l[from], ty = l[from + 1], tz = l[from + 2];
        if (above < 0) {
            store(to + 9, tx, ty, tz);
        } else {
            m[to + 11] = (m[above + 2] * tx + m[above + 5] * ty) + (m[above + 8] * tz + m[above + 11]);
            m[to + 10] = (m[above + 1] * tx + m[above + 4] * ty) + (m[above + 7] * tz + m[above + 10]);
            m[to + 9] = (m[above] * tx + m[above + 3] * ty) + (m[above + 6] * tz + m[above + 9]);
        }

        float x = l[from + 3], y = l[from + 4], z = l[from + 5], w = l[from + 6];
        float x2 = x + x, y2 = y + y, z2 = z + z;
        float xx = x * x2, yy = y * y2, zz = z * z2, xy = x * y2, xz = x * z2, yz = y * z2;
        float wx = w * x2, wy = w * y2, wz = w * z2;
        float ax = 1 - yy - zz, ay = xy + wz, az = xz - wy;
        float bx = xy - wz, by = 1 - xx - zz, bz = yz + wx;
        float cx = xz + wy, cy = yz - wx, cz = 1 - xx - yy;
        if ((offOne(l[from + 7]) | offOne(l[from + 8]) | offOne(l[from + 9])) != 0) {
            float sx = l[from + 7], sy = l[from + 8], sz = l[from + 9];
            ax *= sx;
            ay *= sx;
            az *= sx;
            bx *= sy;
            by *= sy;
            bz *= sy;
            cx *= sz;
            cy *= sz;
            cz *= sz;
        }
        if (above < 0) {
            store(to, ax, ay, az);
            store(to + 3, bx, by, bz);
            store(to + 6, cx, cy, cz);
            return;
        }
        float px = m[above], py = m[above + 3], pz = m[above + 6];
        m[to] = px * ax + py * ay + pz * az;
        m[to + 3] = px * bx + py * by + pz * bz;
        m[to + 6] = px * cx + py * cy + pz * cz;
        float qx = m[above + 1], qy = m[above + 4], qz = m[above + 7];
        m[to + 1] = qx * ax + qy * ay + qz * az;
        m[to + 4] = qx * bx + qy * by + qz * bz;
        m[to + 7] = qx * cx + qy * cy + qz * cz;
        float rx = m[above + 2], ry = m[above + 5], rz = m[above + 8];
        m[to + 2] = rx * ax + ry * ay + rz * az;
        m[to + 5] = rx * bx + ry * by + rz * bz;
        m[to + 8] = rx * cx + ry * cy + rz * cz;
    }

    /** 0 for exactly 1. As integers, since the floating-point units are the busy ones. */
    private static int offOne(float value) {
        return Float.floatToRawIntBits(value) ^ Float.floatToRawIntBits(1);
    }

    private void store(int at, float x, float y, float z) {
        matrices[at] = x;
        matrices[at + 1] = y;
        matrices[at + 2] = z;
    }
}
