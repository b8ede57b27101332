package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.SPECIES;
import static dev.sinew.crowd.lanes.Rows.STEP;
import static dev.sinew.crowd.lanes.Rows.load;

import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;

/**
 * Slerps over the planes of {@link LaneClip}'s sheets: between two keys, and between two clips. Each finds the cosines,
 * turns them into weights by the single path's series, mends the few that are too far apart for it, and sums.
 */
final class SheetBlend {
    /** As in the single path: above these, three and five terms of the series are enough. */
    private static final float KEY_COSINE = 0.99f, FADE_COSINE = 0.95f;

    private final int plane;
    private final float[] dots;
    private final float[] near;
    private final float[] far;

    SheetBlend(int plane) {
        this.plane = plane;
        dots = new float[plane];
        near = new float[plane];
        far = new float[plane];
    }

    /** From the four planes at {@code from} to the next four, for the joints that are {@code keyed}. */
    void betweenKeys(float[] keys, int from, float[] keyed, float t, float[] dest, int to) {
        boolean apart = false;
        for (int i = 0; i < plane; i += STEP) {
            apart |= weighKeys(keys, from + i, keyed, t, i);
        }
        for (int i = 0; apart && i < plane; i++) {
            if (keyed[i] > 0 && !(Math.abs(dots[i]) > KEY_COSINE)) {
                weighOne(i, t);
            }
        }
        for (int i = 0; i < plane; i += STEP) {
            sum(keys, from + i, keys, from + 4 * plane + i, i, dest, to + i);
        }
    }

    /** Moves the sheet at {@code to} a share {@code t}, between 0 and 1, of the way to the sheet {@code other}. */
    void fade(float[] sheets, int to, float[] other, float t) {
        lerp(sheets, to, other, 0, t);
        lerp(sheets, to, other, Pose.SCALE * plane, t);
        int rotations = Pose.ROTATION * plane;
        boolean apart = false;
        for (int i = 0; i < plane; i += STEP) {
            apart |= findFadeCosines(sheets, to + rotations + i, other, rotations + i, i);
            weighBySeries(1 - t, near, i);
            weighBySeries(t, far, i);
        }
        for (int i = 0; apart && i < plane; i++) {
            if (!(Math.abs(dots[i]) > FADE_COSINE)) {
                near[i] = Rotations.slerpWeight(Math.abs(dots[i]), 1 - t);
                far[i] = Rotations.slerpWeight(Math.abs(dots[i]), t);
            }
        }
        for (int i = 0; i < plane; i += STEP) {
            finishFadeWeights(sheets, to + rotations + i, other, rotations + i, i);
            sum(sheets, to + rotations + i, other, rotations + i, i, sheets, to + rotations + i);
        }
    }

    private boolean weighKeys(float[] k, int a, float[] keyed, float t, int i) {
        int b = a + 4 * plane;
        FloatVector dot = load(k, a).mul(load(k, b)).add(load(k, a + plane).mul(load(k, b + plane)))
                .add(load(k, a + 2 * plane).mul(load(k, b + 2 * plane)).add(load(k, a + 3 * plane).mul(load(k, b + 3 * plane))));
        dot.intoArray(dots, i);
        float s = 1 - t;
        float s1 = s * (s * s - 1) * (1f / 3), s2 = s1 * (s * s - 4) * 0.1f;
        float t1 = t * (t * t - 1) * (1f / 3), t2 = t1 * (t * t - 4) * 0.1f;
        FloatVector on = load(keyed, i);
        FloatVector c = dot.abs().sub(1f).mul(on);
        c.mul(s2).add(s1).mul(c).add(s).blend(1f, on.lt(0.5f)).intoArray(near, i);
        FloatVector weight = c.mul(t2).add(t1).mul(c).add(t).mul(on);
        weight.blend(weight.neg(), dot.lt(0f)).intoArray(far, i);
        return c.lt(KEY_COSINE - 1 + 1e-6f).anyTrue();
    }

    private void weighOne(int i, float t) {
        near[i] = Rotations.slerpWeight(Math.abs(dots[i]), 1 - t);
        far[i] = Rotations.slerpWeight(Math.abs(dots[i]), t) * (dots[i] < 0 ? -1 : 1);
    }

    private boolean findFadeCosines(float[] x, int a, float[] y, int b, int i) {
        FloatVector dot = load(x, a).mul(load(y, b)).add(load(x, a + plane).mul(load(y, b + plane)))
                .add(load(x, a + 2 * plane).mul(load(y, b + 2 * plane)))
                .add(load(x, a + 3 * plane).mul(load(y, b + 3 * plane)));
        dot.intoArray(dots, i);
        return dot.abs().lt(FADE_COSINE + 1e-6f).anyTrue();
    }

    private void weighBySeries(float t, float[] dest, int i) {
        FloatVector c = load(dots, i).abs().sub(1f);
        float t2 = t * t;
        FloatVector tail = c.mul(t2 - 9).mul(1f / 21).mul(c.mul(t2 - 16).mul(1f / 36).add(1f)).add(1f);
        FloatVector inner = c.mul(t2 - 4).mul(0.1f).mul(tail).add(1f);
        c.mul(t2 - 1).mul(1f / 3).mul(inner).add(1f).mul(t).intoArray(dest, i);
    }

    /** Takes the short way round, and leaves a rotation that is the same in both as it is. */
    private void finishFadeWeights(float[] x, int a, float[] y, int b, int i) {
        FloatVector difference = load(x, a).sub(load(y, b)).abs()
                .add(load(x, a + plane).sub(load(y, b + plane)).abs())
                .add(load(x, a + 2 * plane).sub(load(y, b + 2 * plane)).abs())
                .add(load(x, a + 3 * plane).sub(load(y, b + 3 * plane)).abs());
        VectorMask<Float> same = difference.eq(0f);
        load(near, i).blend(1f, same).intoArray(near, i);
        FloatVector weight = load(far, i).blend(0f, same);
        weight.blend(weight.neg(), load(dots, i).lt(0f)).intoArray(far, i);
    }

    private void sum(float[] x, int a, float[] y, int b, int i, float[] dest, int to) {
        FloatVector p = load(near, i), q = load(far, i);
        load(x, a).mul(p).add(load(y, b).mul(q)).intoArray(dest, to);
        load(x, a + plane).mul(p).add(load(y, b + plane).mul(q)).intoArray(dest, to + plane);
        load(x, a + 2 * plane).mul(p).add(load(y, b + 2 * plane).mul(q)).intoArray(dest, to + 2 * plane);
        load(x, a + 3 * plane).mul(p).add(load(y, b + 3 * plane).mul(q)).intoArray(dest, to + 3 * plane);
    }

    /** The three planes from {@code offset} on. */
    private void lerp(float[] sheets, int to, float[] other, int offset, float t) {
        FloatVector share = FloatVector.broadcast(SPECIES, t);
        for (int i = offset; i < offset + 3 * plane; i += STEP) {
            FloatVector from = load(sheets, to + i);
            load(other, i).sub(from).mul(share).add(from).intoArray(sheets, to + i);
        }
    }
}
