package dev.sinew.clip;

import static dev.sinew.math.Rotations.NEAR_COSINE;

import dev.sinew.math.Rotations;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Linear rotation tracks with the same key times, slerped together. */
final class RotationKeys {
    /** Floats in a {@link Table} for one key of a track: the rotation, and its dot product with the next, less 1. */
    private static final int ENTRY = 5;
    /** A table is a second copy of the keys, which a long take is spared. This is 4 MB, or 100 s of a usual humanoid. */
    private static final int LARGEST_TABLE = 1 << 20;

    /**
     * The keys in the order in which they are read.
     *
     * @param rows for each key, an entry for each track
     * @param unusual for each key, the tracks whose next key is not near, or has the other sign
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Table(float[][] rows, int[][] unusual) {}

    private final float[][] values;
    private final int[] indices;
    private final int keys;
    /** Made on first use. Threads may each make one: they are equal, and a record is safe to hand over so. */
    private @Nullable Table table;

    /** Each track's {@code values} go to its index in a pose. */
    RotationKeys(float[][] values, int[] indices, int keys) {
        this.values = values;
        this.indices = indices;
        this.keys = keys;
    }

    /** A share {@code t} of the way from {@code key} to the next. */
    void slerp(int key, float t, float[] locals) {
        // Rotations.slerpWeight, with the series' factors that depend only on the share taken out of the loop.
        float s = 1 - t;
        float s1 = s * (s * s - 1) * (1f / 3), s2 = s1 * (s * s - 4) * 0.1f;
        float t1 = t * (t * t - 1) * (1f / 3), t2 = t1 * (t * t - 4) * 0.1f;
        int[] places = indices;
        Table laid = table();
        if (laid != null) {
            float[] a = laid.rows[key], b = laid.rows[key + 1];
            for (int i = 0; i < places.length; i++) {
                int at = i * ENTRY, to = places[i];
                float c = a[at + 4], near = s + c * (s1 + c * s2), far = t + c * (t1 + c * t2);
                locals[to] = a[at] * near + b[at] * far;
                locals[to + 3] = a[at + 3] * near + b[at + 3] * far;
                locals[to + 1] = a[at + 1] * near + b[at + 1] * far;
                locals[to + 2] = a[at + 2] * near + b[at + 2] * far;
            }
        }
        int count = laid == null ? places.length : laid.unusual[key].length, from = 4 * key;
        for (int n = 0; n < count; n++) {
            int i = laid == null ? n : laid.unusual[key][n];
            float[] v = values[i];
            float dot = dot(v, from), cosine = Math.abs(dot), c = cosine - 1;
            float near = cosine > NEAR_COSINE ? s + c * (s1 + c * s2) : Rotations.slerpWeight(cosine, s);
            float far = cosine > NEAR_COSINE ? t + c * (t1 + c * t2) : Rotations.slerpWeight(cosine, t);
            far = dot < 0 ? -far : far;
            for (int part = 0; part < 4; part++) {
                locals[places[i] + part] = v[from + part] * near + v[from + 4 + part] * far;
            }
        }
    }

    private static float dot(float[] v, int at) {
        return (v[at] * v[at + 4] + v[at + 1] * v[at + 5]) + (v[at + 2] * v[at + 6] + v[at + 3] * v[at + 7]);
    }

    private @Nullable Table table() {
        Table laid = table;
        if (laid == null && values.length > 1 && (long) keys * values.length * ENTRY <= LARGEST_TABLE) {
            laid = new Table(
                    IntStream.range(0, keys).mapToObj(this::row).toArray(float[][]::new),
                    IntStream.range(0, keys - 1).mapToObj(this::unusualAfter).toArray(int[][]::new));
            table = laid;
        }
        return laid;
    }

    private float[] row(int key) {
        float[] row = new float[values.length * ENTRY];
        for (int i = 0; i < values.length; i++) {
            System.arraycopy(values[i], 4 * key, row, i * ENTRY, 4);
            row[i * ENTRY + 4] = key + 1 < keys ? dot(values[i], 4 * key) - 1 : 0;
        }
        return row;
    }

    private int[] unusualAfter(int key) {
        return IntStream.range(0, values.length)
                .filter(i -> !(dot(values[i], 4 * key) > NEAR_COSINE))
                .toArray();
    }
}
