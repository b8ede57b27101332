package dev.sinew.crowd.lanes;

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

    // What the steps work on: four planes from each of two places, a share of the way, and where the result goes.
    private float[] x = {}, y = {}, keyed = {}, dest = {};
    private int fromX, fromY, to;
    private float t;
    private boolean apart;

    private final Step weighKeys = this::weighKeys, sum = this::sum, lerp = this::lerp;
    private final Step findFadeCosines = this::findFadeCosines, finishFadeWeights = this::finishFadeWeights;
    private final Step weighNear = () -> weighBySeries(1 - t, true), weighFar = () -> weighBySeries(t, false);

    SheetBlend(int plane) {
        this.plane = plane;
        dots = new float[plane];
        near = new float[plane];
        far = new float[plane];
    }

    /** From the four planes at {@code from} to the next four, for the joints that are {@code keyed}. */
    void betweenKeys(float[] keys, int from, float[] keyed, float share, float[] sheets, int at) {
        this.keyed = keyed;
        aim(keys, from, keys, from + 4 * plane, share, sheets, at);
        Step.take(weighKeys);
        for (int i = 0; apart && i < plane; i++) {
            if (keyed[i] > 0 && !(Math.abs(dots[i]) > KEY_COSINE)) {
                weighOne(i);
                far[i] *= dots[i] < 0 ? -1 : 1;
            }
        }
        Step.take(sum);
    }

    /** Moves the sheet at {@code at} a share, between 0 and 1, of the way to the sheet {@code other}. */
    void fade(float[] sheets, int at, float[] other, float share) {
        for (int vectors = 0; vectors <= Pose.SCALE * plane; vectors += Pose.SCALE * plane) {
            aim(sheets, at + vectors, other, vectors, share, sheets, at + vectors);
            Step.take(lerp);
        }
        int rotations = Pose.ROTATION * plane;
        aim(sheets, at + rotations, other, rotations, share, sheets, at + rotations);
        Step.take(findFadeCosines);
        Step.take(weighNear);
        Step.take(weighFar);
        for (int i = 0; apart && i < plane; i++) {
            if (!(Math.abs(dots[i]) > FADE_COSINE)) {
                weighOne(i);
            }
        }
        Step.take(finishFadeWeights);
        Step.take(sum);
    }

    private void aim(float[] x, int fromX, float[] y, int fromY, float t, float[] dest, int to) {
        this.x = x;
        this.fromX = fromX;
        this.y = y;
        this.fromY = fromY;
        this.t = t;
        this.dest = dest;
        this.to = to;
        apart = false;
    }

    private void weighOne(int i) {
        near[i] = Rotations.slerpWeight(Math.abs(dots[i]), 1 - t);
        far[i] = Rotations.slerpWeight(Math.abs(dots[i]), t);
    }

    private void weighKeys() {
        float s = 1 - t;
        float s1 = s * (s * s - 1) * (1f / 3), s2 = s1 * (s * s - 4) * 0.1f;
        float t1 = t * (t * t - 1) * (1f / 3), t2 = t1 * (t * t - 4) * 0.1f;
        for (int i = 0; i < plane; i += STEP) {
            int a = fromX + i, b = fromY + i;
            FloatVector dot = load(x, a)
                    .mul(load(y, b))
                    .add(load(x, a + plane).mul(load(y, b + plane)))
                    .add(load(x, a + 2 * plane)
                            .mul(load(y, b + 2 * plane))
                            .add(load(x, a + 3 * plane).mul(load(y, b + 3 * plane))));
            dot.intoArray(dots, i);
            FloatVector on = load(keyed, i);
            FloatVector c = dot.abs().sub(1f).mul(on);
            c.mul(s2).add(s1).mul(c).add(s).blend(1f, on.lt(0.5f)).intoArray(near, i);
            FloatVector weight = c.mul(t2).add(t1).mul(c).add(t).mul(on);
            weight.blend(weight.neg(), dot.lt(0f)).intoArray(far, i);
            apart |= c.lt(KEY_COSINE - 1 + 1e-6f).anyTrue();
        }
    }

    private void findFadeCosines() {
        for (int i = 0; i < plane; i += STEP) {
            int a = fromX + i, b = fromY + i;
            FloatVector dot = load(x, a)
                    .mul(load(y, b))
                    .add(load(x, a + plane).mul(load(y, b + plane)))
                    .add(load(x, a + 2 * plane).mul(load(y, b + 2 * plane)))
                    .add(load(x, a + 3 * plane).mul(load(y, b + 3 * plane)));
            dot.intoArray(dots, i);
            apart |= dot.abs().lt(FADE_COSINE + 1e-6f).anyTrue();
        }
    }

    private void weighBySeries(float share, boolean ofNear) {
        float squared = share * share;
        for (int i = 0; i < plane; i += STEP) {
            FloatVector c = load(dots, i).abs().sub(1f);
            FloatVector tail = c.mul(squared - 9)
                    .mul(1f / 21)
                    .mul(c.mul(squared - 16).mul(1f / 36).add(1f))
                    .add(1f);
            FloatVector inner = c.mul(squared - 4).mul(0.1f).mul(tail).add(1f);
            c.mul(squared - 1).mul(1f / 3).mul(inner).add(1f).mul(share).intoArray(ofNear ? near : far, i);
        }
    }

    /** Takes the short way round, and leaves a rotation that is the same in both as it is. */
    private void finishFadeWeights() {
        for (int i = 0; i < plane; i += STEP) {
            int a = fromX + i, b = fromY + i;
            FloatVector difference = load(x, a)
                    .sub(load(y, b))
                    .abs()
                    .add(load(x, a + plane).sub(load(y, b + plane)).abs())
                    .add(load(x, a + 2 * plane).sub(load(y, b + 2 * plane)).abs())
                    .add(load(x, a + 3 * plane).sub(load(y, b + 3 * plane)).abs());
            VectorMask<Float> same = difference.eq(0f);
            load(near, i).blend(1f, same).intoArray(near, i);
            FloatVector weight = load(far, i).blend(0f, same);
            weight.blend(weight.neg(), load(dots, i).lt(0f)).intoArray(far, i);
        }
    }

    private void sum() {
        for (int i = 0; i < plane; i += STEP) {
            int a = fromX + i, b = fromY + i, c = to + i;
            FloatVector p = load(near, i), q = load(far, i);
            load(x, a).mul(p).add(load(y, b).mul(q)).intoArray(dest, c);
            load(x, a + plane).mul(p).add(load(y, b + plane).mul(q)).intoArray(dest, c + plane);
            load(x, a + 2 * plane).mul(p).add(load(y, b + 2 * plane).mul(q)).intoArray(dest, c + 2 * plane);
            load(x, a + 3 * plane).mul(p).add(load(y, b + 3 * plane).mul(q)).intoArray(dest, c + 3 * plane);
        }
    }

    /** Over three planes, not four. */
    private void lerp() {
        for (int i = 0; i < 3 * plane; i += STEP) {
            FloatVector from = load(x, fromX + i);
            load(y, fromY + i).sub(from).mul(t).add(from).intoArray(dest, to + i);
        }
    }
}
