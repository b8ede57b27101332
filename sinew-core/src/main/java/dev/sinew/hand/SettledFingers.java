package dev.sinew.hand;

import dev.sinew.skeleton.Pose;

/** The local rotations of a shape that has stopped changing, which are the same in every frame. */
final class SettledFingers {
    private final int[] joints;
    private final float[] rotations;

    SettledFingers(int[] joints) {
        this.joints = joints;
        rotations = new float[4 * joints.length];
    }

    void read(Pose pose) {
        for (int i = 0; i < joints.length; i++) {
            copy(pose.locals(), joints[i] * Pose.STRIDE + Pose.ROTATION, rotations, 4 * i);
        }
    }

    void write(Pose pose) {
        for (int i = 0; i < joints.length; i++) {
            copy(rotations, 4 * i, pose.locals(), joints[i] * Pose.STRIDE + Pose.ROTATION);
            pose.changed(joints[i]);
        }
    }

    /** Whether no later component has turned a finger. */
    boolean areIn(Pose pose) {
        float[] locals = pose.locals();
        for (int i = 0; i < rotations.length; i++) {
            if (rotations[i] != locals[joints[i >> 2] * Pose.STRIDE + Pose.ROTATION + (i & 3)]) {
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
