package dev.sinew.crowd.lanes;

import dev.sinew.crowd.simd.Program;
import dev.sinew.crowd.simd.Quat;
import dev.sinew.crowd.simd.Rows;
import dev.sinew.crowd.simd.Value;
import dev.sinew.crowd.simd.Window;
import dev.sinew.math.Rotations;

/**
 * Slerps of whole {@linkplain LaneClip sheets}, with a lane for each joint: between two keys, and between two clips. They use
 * the single path's series, and mend the few joints that turn too far for it.
 */
final class Slerps {
    private final int plane;
    private final Window from = new Window(), to = new Window(), keyed = new Window(), dest = new Window();
    /** For the near end and then the far one: the share, and the next two factors of the series. */
    private final Window shares = new Window(6);

    private final Window dots;
    private final Program betweenKeys, fade;

    Slerps(int plane) {
        this.plane = plane;
        dots = new Window(plane);
        betweenKeys = new Program(plane, this::stateBetweenKeys);
        fade = new Program(plane, this::stateFade);
    }

    /** The dot product of a joint's rotations in the sheet at {@code at} and the next. */
    static float keyDot(float[] keys, int at, int plane) {
        int next = at + 4 * plane;
        return (keys[at] * keys[next] + keys[at + plane] * keys[next + plane])
                + (keys[at + 2 * plane] * keys[next + 2 * plane] + keys[at + 3 * plane] * keys[next + 3 * plane]);
    }

    static boolean isWide(float keyDot) {
        return !(Math.abs(keyDot) > Rotations.NEAR_COSINE);
    }

    /**
     * From the sheet at {@code start} to the next.
     *
     * @param moves a plane of 1 for the joints that have keys, and 0 for the others
     * @param wide those of them whose turn {@link #isWide}
     */
    void betweenKeys(float[] keys, int start, float[] moves, int[] wide, float share, float[] sheets, int at) {
        aim(keys, start, keys, start + 4 * plane, share, sheets, at);
        keyed.moveTo(moves, 0);
        betweenKeys.run();
        for (int joint : wide) {
            mend(joint, keyDot(keys, start + joint, plane), share);
        }
    }

    /** A share, between 0 and 1, of the way from the sheet {@code under} to {@code over}. */
    void fade(float[] under, float[] over, float share, float[] sheets, int at) {
        aim(under, 0, over, 0, share, sheets, at);
        fade.run();
        for (int joint = 0; joint < plane; joint++) {
            if (!(Math.abs(dots.array[joint]) > Formulas.SERIES_COSINE)) {
                mend(joint, dots.array[joint], share);
            }
        }
    }

    private void aim(float[] a, int atA, float[] b, int atB, float share, float[] sheets, int at) {
        from.moveTo(a, atA);
        to.moveTo(b, atB);
        dest.moveTo(sheets, at);
        setShare(0, 1 - share);
        setShare(3, share);
    }

    private void setShare(int at, float t) {
        float first = t * (t * t - 1) * (1f / 3);
        shares.array[at] = t;
        shares.array[at + 1] = first;
        shares.array[at + 2] = first * (t * t - 4) * 0.1f;
    }

    private void mend(int joint, float dot, float share) {
        float near = Rotations.slerpWeight(Math.abs(dot), 1 - share);
        float far = Rotations.slerpWeight(Math.abs(dot), share) * (dot < 0 ? -1 : 1);
        for (int i = joint; i < 4 * plane; i += plane) {
            dest.array[dest.start + i] = from.array[from.start + i] * near + to.array[to.start + i] * far;
        }
    }

    private void stateBetweenKeys(Program p) {
        Quat a = p.rows(from).rotation(0), b = p.rows(to).rotation(0);
        Rows share = p.shared(shares);
        Value moves = p.rows(keyed).value(0);
        Value dot = a.x().mul(b.x()).add(a.y().mul(b.y())).add(a.z().mul(b.z()).add(a.w().mul(b.w())));
        Value c = dot.abs().add(-1);
        Value near = moves.pick(shortSeries(c, share, 0), p.constant(1));
        p.rows(dest)
                .store(0, a.mix(near, b, shortWay(dot, shortSeries(c, share, 3).mul(moves))));
    }

    private static Value shortSeries(Value c, Rows share, int at) {
        return c.mul(share.value(at + 2)).add(share.value(at + 1)).mul(c).add(share.value(at));
    }

    private static Value shortWay(Value dot, Value weight) {
        return dot.ifBelow(dot.constant(0), weight.neg(), weight);
    }

    /** A rotation that is the same in both stays as it is. */
    private void stateFade(Program p) {
        Quat a = p.rows(from).rotation(0), b = p.rows(to).rotation(0);
        Rows share = p.shared(shares);
        Value dot = a.x().mul(b.x()).add(a.y().mul(b.y())).add(a.z().mul(b.z())).add(a.w().mul(b.w()));
        p.rows(dots).store(0, dot);
        Value near = Formulas.slerpWeight(dot.abs(), share.value(0));
        Value far = shortWay(dot, Formulas.slerpWeight(dot.abs(), share.value(3)));
        Value apart = a.apart(b);
        p.rows(dest).store(0, a.mix(apart.pick(near, p.constant(1)), b, apart.pick(far, p.constant(0))));
    }
}
