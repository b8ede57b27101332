package dev.sinew.io.fbx.animation;

import dev.sinew.InputException;
import dev.sinew.io.fbx.container.Node;
import java.util.Arrays;

/**
 * How a curve leaves each key. The file stores runs of keys that share one word of flags and four floats: the key's
 * right slope, the next key's left slope, two weights packed into one float's bits, and two velocities, which are
 * ignored. The flags are those of the FBX SDK's documented {@code FbxAnimCurveDef}.
 */
public final class KeyAttributes {
    public static final int CONSTANT = 0x2, LINEAR = 0x4, CUBIC = 0x8;

    /** For a constant key: it is the next key's value that holds. */
    static final int NEXT = 0x100;

    static final int AUTO = 0x100, TCB = 0x200, USER = 0x400;
    static final int CLAMP = 0x1000, TIME_INDEPENDENT = 0x2000, PROGRESSIVE = 0x4000;
    private static final int WEIGHTED_RIGHT = 0x1000000, WEIGHTED_NEXT_LEFT = 0x2000000;
    private static final int FLOATS = 4, PACKED_WEIGHTS = 2;
    private static final double WHOLE_WEIGHT = 9999, USUAL_WEIGHT = 1.0 / 3;

    private final int[] flags;
    private final float[] data;

    /** Empty if there is just one run. */
    private final int[] runOfKey;

    KeyAttributes(Node curve, int keyCount) {
        int[] stated = curve.array("KeyAttrFlags").ints(),
                lengths = curve.array("KeyAttrRefCount").ints();
        flags = stated.length == 0 ? new int[] {LINEAR} : stated;
        data = Arrays.copyOf(curve.array("KeyAttrDataFloat").floats(), FLOATS * flags.length);
        runOfKey = new int[flags.length == 1 ? 0 : keyCount];
        for (int run = 0, key = 0; key < runOfKey.length; run++) {
            if (run == Math.min(lengths.length, flags.length) || lengths[run] < 0) {
                throw new InputException("KeyAttrRefCount covers " + key + " of its " + keyCount + " keys");
            }
            int end = (int) Math.min(keyCount, (long) key + lengths[run]);
            Arrays.fill(runOfKey, key, end, run);
            key = end;
        }
    }

    boolean has(int key, int flag) {
        return (flags[run(key)] & flag) != 0;
    }

    boolean anyHas(int flag) {
        for (int word : flags) {
            if ((word & flag) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether a curve whose keys are all equal could still leave them. */
    boolean mayHaveSlopes() {
        for (int run = 0; run < flags.length; run++) {
            if ((flags[run] & CUBIC) != 0 && (data[FLOATS * run] != 0 || data[FLOATS * run + 1] != 0)) {
                return true;
            }
        }
        return false;
    }

    /** One of the key's floats, whose meaning depends on its kind of tangent. */
    double number(int key, int index) {
        float value = data[FLOATS * run(key) + index];
        return Float.isFinite(value) ? value : 0;
    }

    boolean isWeighted(int key) {
        return has(key, WEIGHTED_RIGHT | WEIGHTED_NEXT_LEFT) && !has(key, TCB);
    }

    /** How far the key's right handle reaches, as a share of the time to the next key. */
    double rightWeight(int key) {
        return weight(key, WEIGHTED_RIGHT, 0);
    }

    double nextLeftWeight(int key) {
        return weight(key, WEIGHTED_NEXT_LEFT, Short.SIZE);
    }

    private double weight(int key, int flag, int shift) {
        if (!has(key, flag) || has(key, TCB)) {
            return USUAL_WEIGHT;
        }
        int packed = Float.floatToRawIntBits(data[FLOATS * run(key) + PACKED_WEIGHTS]);
        return Math.min(1, ((packed >>> shift) & 0xFFFF) / WHOLE_WEIGHT);
    }

    private int run(int key) {
        return runOfKey.length == 0 ? 0 : runOfKey[key];
    }
}
