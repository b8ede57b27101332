package dev.sinew.rig;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import org.joml.Quaternionf;

/** Applies a weight below 1 to any component, by blending the joints that it moves back toward where they were. */
final class WeightBlend {
    final int[] joints;
    private final float[] before;
    private final Quaternionf from = new Quaternionf();
    private final Quaternionf to = new Quaternionf();

    WeightBlend(int[] joints) {
        this.joints = Arrays.stream(joints).distinct().sorted().toArray();
        before = new float[this.joints.length * Pose.STRIDE];
    }

    void remember(Pose pose) {
        for (int i = 0; i < joints.length; i++) {
            System.arraycopy(pose.locals(), joints[i] * Pose.STRIDE, before, i * Pose.STRIDE, Pose.STRIDE);
        }
    }

    /** What did not change keeps its bits. */
    void apply(Pose pose, float weight) {
        float[] locals = pose.locals();
        for (int i = 0; i < joints.length; i++) {
            int old = i * Pose.STRIDE, now = joints[i] * Pose.STRIDE;
            for (int axis = 0; axis < 3; axis++) {
                mix(locals, old + Pose.TRANSLATION + axis, now + Pose.TRANSLATION + axis, weight);
                mix(locals, old + Pose.SCALE + axis, now + Pose.SCALE + axis, weight);
            }
            from.set(before[old + 3], before[old + 4], before[old + 5], before[old + 6]);
            if (!from.equals(pose.rotation(joints[i], to))) {
                pose.setRotation(joints[i], Rotations.slerp(from, to, weight, to));
            }
            pose.changed(joints[i]);
        }
    }

    private void mix(float[] locals, int old, int now, float weight) {
        if (locals[now] != before[old]) {
            locals[now] = Scalars.lerp(before[old], locals[now], weight);
        }
    }
}
