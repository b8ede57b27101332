package dev.sinew.clip;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Quaternionf;
import org.junit.jupiter.api.Test;

class RotationKeysTest {
    private static final int TRACKS = 6, KEYS = 200, KEYS_OF_A_LONG_TAKE = 40_000;

    /** Small and large turns, with every fifth key or so in the other hemisphere. */
    private static float[] wander(Random random) {
        float[] keys = new float[4 * KEYS];
        Quaternionf now = new Quaternionf();
        for (int key = 0; key < KEYS; key++) {
            float size = random.nextBoolean() ? 0.1f : 1.5f, sign = random.nextInt(5) == 0 ? -1 : 1;
            now.rotateXYZ(random.nextFloat(size), random.nextFloat(size), random.nextFloat(size))
                    .normalize();
            System.arraycopy(new float[] {sign * now.x, sign * now.y, sign * now.z, sign * now.w}, 0, keys, 4 * key, 4);
        }
        return keys;
    }

    private static Quaterniond at(float[] values, int start) {
        return new Quaterniond(values[start], values[start + 1], values[start + 2], values[start + 3]);
    }

    @Test
    void aShortClipAndALongTakeSlerpAlikeAndAsJomlDoes() {
        Random random = new Random(5);
        float[][] values = new float[TRACKS][], padded = new float[TRACKS][];
        int[] places = new int[TRACKS];
        Arrays.setAll(values, track -> wander(random));
        Arrays.setAll(padded, track -> Arrays.copyOf(values[track], 4 * KEYS_OF_A_LONG_TAKE));
        Arrays.setAll(places, track -> 4 * track);
        RotationKeys tabled = new RotationKeys(values, places, KEYS);
        RotationKeys plain = new RotationKeys(padded, places, KEYS_OF_A_LONG_TAKE);
        float[] one = new float[4 * TRACKS], other = new float[4 * TRACKS];
        for (int key = 0; key + 1 < KEYS; key++) {
            float share = random.nextFloat();
            tabled.slerp(key, share, one);
            plain.slerp(key, share, other);
            assertThat(one).isEqualTo(other);
            for (int track = 0; track < TRACKS; track++) {
                Quaterniond expected = at(values[track], 4 * key).slerp(at(values[track], 4 * key + 4), share);
                assertThat(at(one, 4 * track).equals(expected, 1e-5))
                        .as("key %d of track %d", key, track)
                        .isTrue();
            }
        }
    }
}
