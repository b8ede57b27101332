package dev.sinew.io.bvh;

import dev.sinew.clip.Property;
import dev.sinew.math.Rotations;
import java.util.BitSet;
import org.joml.Quaternionf;

/** Fills the frames that a pose estimator left out. Whole rotations are blended, since angles wrap. */
final class KeyGaps {
    private KeyGaps() {}

    /** Blends across each run of missing keys, and holds the nearest key at an end. With no whole key, all stay. */
    static void fill(float[] keys, Property property, BitSet missing, int count) {
        int first = missing.nextSetBit(0);
        while (first >= 0 && missing.nextClearBit(0) < count) {
            int end = missing.nextClearBit(first);
            int before = first > 0 ? first - 1 : end, after = end < count ? end : before;
            for (int key = first; key < end; key++) {
                blend(keys, property, before, after, (key - first + 1f) / (end - first + 1), key);
            }
            first = missing.nextSetBit(end);
        }
    }

    private static void blend(float[] keys, Property property, int before, int after, float share, int key) {
        int width = property.width();
        if (property == Property.ROTATION) {
            Quaternionf q = Rotations.slerp(rotation(keys, before), rotation(keys, after), share, new Quaternionf());
            System.arraycopy(new float[] {q.x, q.y, q.z, q.w}, 0, keys, width * key, width);
            return;
        }
        for (int i = 0; i < width; i++) {
            keys[width * key + i] = (1 - share) * keys[width * before + i] + share * keys[width * after + i];
        }
    }

    private static Quaternionf rotation(float[] keys, int key) {
        return new Quaternionf(keys[4 * key], keys[4 * key + 1], keys[4 * key + 2], keys[4 * key + 3]);
    }
}
