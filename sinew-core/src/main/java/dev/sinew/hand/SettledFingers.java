package dev.sinew.hand;

import dev.sinew.skeleton.Pose;
import java.util.Arrays;

/** The local rotations of a shape that has stopped changing, which are the same in every frame. */
final class SettledFingers {
    /** Whether the rotations are what the settings give, for as long as those are steady. */
    boolean hold;
    /** Their error; NaN until it is measured. */
    float error;

    /** The first joint of each finger. */
    private final int[] bases;

    final int[] joints;
    private final float[] rotations;

    SettledFingers(Digit... digits) {
        bases = Arrays.stream(digits)
                .flatMapToInt(digit -> Arrays.stream(digit.joints).limit(1))
                .toArray();
        joints = Arrays.stream(digits)
                .flatMapToInt(digit -> Arrays.stream(digit.joints))
                .toArray();
        rotations = new float[4 * joints.length];
    }

    void read(Pose pose) {
        hold = true;
        error = Float.NaN;
        for (int i = 0; i < joints.length; i++) {
            copy(pose.locals(), joints[i] * Pose.STRIDE + Pose.ROTATION, rotations, 4 * i);
        }
    }

    void write(Pose pose) {
        for (int i = 0; i < joints.length; i++) {
            copy(rotations, 4 * i, pose.locals(), joints[i] * Pose.STRIDE + Pose.ROTATION);
        }
        for (int base : bases) {
            pose.changed(base);
        }
    }

    /** Whether no later component has turned a finger. */
    boolean areIn(Pose pose) {
        float[] locals = pose.locals();
        for (int i = 0; i < joints.length; i++) {
            int own = 4 * i, at = joints[i] * Pose.STRIDE + Pose.ROTATION;
            if (rotations[own + 3] != locals[at + 3]
                    || rotations[own] != locals[at]
                    || rotations[own + 1] != locals[at + 1]
                    || rotations[own + 2] != locals[at + 2]) {
                return false;
            }
        }
        return true;
    }

    private static void copy(float[] source, int from, float[] dest, int to) {
        dest[to] = source[from];
        dest[to + 1] = source[from + 1];
        dest[to + 2] = source[from + 2];
        dest[to + 3] = source[from + 3];
    }
}
