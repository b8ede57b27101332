package dev.sinew.crowd.simd;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** Turns squares of floats over their diagonal, in registers. */
public final class Transposer {
    /** The floats along a square's side. */
    public static final int SIDE = Math.min(8, Program.WIDTH);

    private static final VectorSpecies<Float> LINE = SIDE == 8 ? FloatVector.SPECIES_256 : FloatVector.SPECIES_128;
    private static final VectorShuffle<Float> SWAP_1 = swap(1), SWAP_2 = swap(2), SWAP_4 = swap(4);
    private static final FloatVector BIT_1 = bit(1), BIT_2 = bit(2), BIT_4 = bit(4);

    /** For the reason given at {@link Step#VECTOR_CLASS}. */
    private static final Class<? extends FloatVector> VECTOR_CLASS =
            FloatVector.zero(LINE).getClass();

    private Transposer() {}

    private static VectorShuffle<Float> swap(int bit) {
        return VectorShuffle.fromOp(LINE, lane -> (lane ^ bit) % SIDE);
    }

    private static FloatVector bit(int bit) {
        float[] lanes = new float[SIDE];
        for (int lane = 0; lane < SIDE; lane++) {
            lanes[lane] = lane & bit;
        }
        return FloatVector.fromArray(LINE, lanes, 0);
    }

    /**
     * {@code dest[to + i × toStride + j] = source[from + j × fromStride + i]}. Each round exchanges one bit of the
     * row's number with that bit of the lane's.
     */
    public static void transpose(float[] source, int from, int fromStride, float[] dest, int to, int toStride) {
        if (SIDE == 8) {
            eight(source, from, fromStride, dest, to, toStride);
        } else {
            four(source, from, fromStride, dest, to, toStride);
        }
    }

    private static void four(float[] source, int from, int fromStride, float[] dest, int to, int toStride) {
        FloatVector a0 = FloatVector.fromArray(LINE, source, from);
        FloatVector a1 = FloatVector.fromArray(LINE, source, from + fromStride);
        FloatVector a2 = FloatVector.fromArray(LINE, source, from + 2 * fromStride);
        FloatVector a3 = FloatVector.fromArray(LINE, source, from + 3 * fromStride);

        VectorMask<Float> low = BIT_2.lt(1);
        FloatVector s0 = a0.blend(a2, low).rearrange(SWAP_2),
                s1 = a1.blend(a3, low).rearrange(SWAP_2);
        FloatVector b0 = s0.blend(a0, low), b1 = s1.blend(a1, low), b2 = a2.blend(s0, low), b3 = a3.blend(s1, low);

        low = BIT_1.lt(1);
        FloatVector t0 = b0.blend(b1, low).rearrange(SWAP_1),
                t2 = b2.blend(b3, low).rearrange(SWAP_1);
        VECTOR_CLASS.cast(t0.blend(b0, low)).intoArray(dest, to);
        VECTOR_CLASS.cast(b1.blend(t0, low)).intoArray(dest, to + toStride);
        VECTOR_CLASS.cast(t2.blend(b2, low)).intoArray(dest, to + 2 * toStride);
        VECTOR_CLASS.cast(b3.blend(t2, low)).intoArray(dest, to + 3 * toStride);
    }

    private static void eight(float[] source, int from, int fromStride, float[] dest, int to, int toStride) {
        FloatVector a0 = FloatVector.fromArray(LINE, source, from);
        FloatVector a1 = FloatVector.fromArray(LINE, source, from + fromStride);
        FloatVector a2 = FloatVector.fromArray(LINE, source, from + 2 * fromStride);
        FloatVector a3 = FloatVector.fromArray(LINE, source, from + 3 * fromStride);
        FloatVector a4 = FloatVector.fromArray(LINE, source, from + 4 * fromStride);
        FloatVector a5 = FloatVector.fromArray(LINE, source, from + 5 * fromStride);
        FloatVector a6 = FloatVector.fromArray(LINE, source, from + 6 * fromStride);
        FloatVector a7 = FloatVector.fromArray(LINE, source, from + 7 * fromStride);

        VectorMask<Float> low = BIT_4.lt(1);
        FloatVector s0 = a0.blend(a4, low).rearrange(SWAP_4),
                s1 = a1.blend(a5, low).rearrange(SWAP_4);
        FloatVector s2 = a2.blend(a6, low).rearrange(SWAP_4),
                s3 = a3.blend(a7, low).rearrange(SWAP_4);
        FloatVector b0 = s0.blend(a0, low), b1 = s1.blend(a1, low), b2 = s2.blend(a2, low), b3 = s3.blend(a3, low);
        FloatVector b4 = a4.blend(s0, low), b5 = a5.blend(s1, low), b6 = a6.blend(s2, low), b7 = a7.blend(s3, low);

        low = BIT_2.lt(1);
        FloatVector t0 = b0.blend(b2, low).rearrange(SWAP_2),
                t1 = b1.blend(b3, low).rearrange(SWAP_2);
        FloatVector t4 = b4.blend(b6, low).rearrange(SWAP_2),
                t5 = b5.blend(b7, low).rearrange(SWAP_2);
        FloatVector c0 = t0.blend(b0, low), c1 = t1.blend(b1, low), c4 = t4.blend(b4, low), c5 = t5.blend(b5, low);
        FloatVector c2 = b2.blend(t0, low), c3 = b3.blend(t1, low), c6 = b6.blend(t4, low), c7 = b7.blend(t5, low);

        low = BIT_1.lt(1);
        FloatVector u0 = c0.blend(c1, low).rearrange(SWAP_1),
                u2 = c2.blend(c3, low).rearrange(SWAP_1);
        FloatVector u4 = c4.blend(c5, low).rearrange(SWAP_1),
                u6 = c6.blend(c7, low).rearrange(SWAP_1);
        VECTOR_CLASS.cast(u0.blend(c0, low)).intoArray(dest, to);
        VECTOR_CLASS.cast(c1.blend(u0, low)).intoArray(dest, to + toStride);
        VECTOR_CLASS.cast(u2.blend(c2, low)).intoArray(dest, to + 2 * toStride);
        VECTOR_CLASS.cast(c3.blend(u2, low)).intoArray(dest, to + 3 * toStride);
        VECTOR_CLASS.cast(u4.blend(c4, low)).intoArray(dest, to + 4 * toStride);
        VECTOR_CLASS.cast(c5.blend(u4, low)).intoArray(dest, to + 5 * toStride);
        VECTOR_CLASS.cast(u6.blend(c6, low)).intoArray(dest, to + 6 * toStride);
        VECTOR_CLASS.cast(c7.blend(u6, low)).intoArray(dest, to + 7 * toStride);
    }
}
