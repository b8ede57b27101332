package dev.sinew.crowd.lanes;

import dev.sinew.crowd.simd.Rows;
import dev.sinew.crowd.simd.Value;
import dev.sinew.crowd.simd.Vec;

/** The core's formulas that several kernels use, operation for operation. */
final class Formulas {
    /** Above this cosine, {@link #slerpWeight} holds. */
    static final float SERIES_COSINE = 0.95f;
    /** Where the position starts among the rows of a matrix. */
    static final int POSITION = 9;

    private Formulas() {}

    /** {@code Pose.pointFromModel}. */
    static Vec pointFromModel(Rows matrix, Vec point) {
        Vec a = matrix.vector(0), b = matrix.vector(3), c = matrix.vector(6), v = point.sub(matrix.vector(POSITION));
        Vec bc = b.cross(c);
        Value determinant = a.dot(bc), x = v.dot(bc);
        Vec av = a.cross(v);
        Value scale = x.constant(1e-30f).ifBelow(determinant.abs(), determinant.inverse(), x.constant(0));
        return new Vec(x, c.dot(av), b.dot(av).neg()).mul(scale);
    }

    /** The series of {@code Rotations.slerpWeight}. */
    static Value slerpWeight(Value cosine, Value t) {
        Value c = cosine.add(-1), t2 = t.mul(t);
        Value last = c.mul(t2.add(-16)).mul(1f / 36).add(1);
        Value tail = c.mul(t2.add(-9)).mul(1f / 21).mul(last).add(1);
        Value inner = c.mul(t2.add(-4)).mul(0.1f).mul(tail).add(1);
        return c.mul(t2.add(-1)).mul(1f / 3).mul(inner).add(1).mul(t);
    }
}
