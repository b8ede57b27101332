package dev.sinew.clip;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;

/** Blends one joint's local transform into a pose. The caller says {@link Pose#changedAll} when all are done. */
final class JointBlend {
    private final Quaternionf a = new Quaternionf();
    private final Quaternionf b = new Quaternionf();

    /** Moves the joint {@code weight} of the way to where {@code other} has it. The ends are exact. */
    void mix(Pose dest, Pose other, int joint, float weight) {
        float[] to = dest.locals(), from = other.locals();
        int at = joint * Pose.STRIDE;
        if (weight >= 1) {
            System.arraycopy(from, at, to, at, Pose.STRIDE);
        } else if (weight > 0) {
            lerp(to, from, at + Pose.TRANSLATION, weight);
            lerp(to, from, at + Pose.SCALE, weight);
            slerp(to, from, at + Pose.ROTATION, weight);
        }
    }

    private static void lerp(float[] to, float[] from, int at, float weight) {
        to[at + 2] = Scalars.lerp(to[at + 2], from[at + 2], weight);
        to[at] = Scalars.lerp(to[at], from[at], weight);
        to[at + 1] = Scalars.lerp(to[at + 1], from[at + 1], weight);
    }

    /** As {@link Rotations#slerp}, but a rotation that is the same in both stays as it is. */
    private static void slerp(float[] to, float[] from, int at, float weight) {
        float aw = to[at + 3], ax = to[at], ay = to[at + 1], az = to[at + 2];
        float bw = from[at + 3], bx = from[at], by = from[at + 1], bz = from[at + 2];
        if (ax == bx && ay == by && az == bz && aw == bw) {
            return;
        }
        float dot = ax * bx + ay * by + az * bz + aw * bw;
        float near = Rotations.slerpWeight(Math.abs(dot), 1 - weight);
        float far = Rotations.slerpWeight(Math.abs(dot), weight) * (dot < 0 ? -1 : 1);
        to[at] = ax * near + bx * far;
        to[at + 1] = ay * near + by * far;
        to[at + 2] = az * near + bz * far;
        to[at + 3] = aw * near + bw * far;
    }

    /** Adds {@code weight} of the way from {@code reference} to {@code other}, turning about the joint's own axes. */
    void add(Pose dest, Pose other, Pose reference, int joint, float weight) {
        float[] to = dest.locals(), from = other.locals(), zero = reference.locals();
        int at = joint * Pose.STRIDE;
        if (weight <= 0) {
            return;
        }
        for (int axis = 0; axis < 3; axis++) {
            int t = at + Pose.TRANSLATION + axis, s = at + Pose.SCALE + axis;
            to[t] += weight * (from[t] - zero[t]);
            to[s] *= zero[s] == 0 ? 1 : Scalars.lerp(1, from[s] / zero[s], weight);
        }
        if (!reference.rotation(joint, a).equals(other.rotation(joint, b))) {
            Rotations.scale(a.conjugate().mul(b), weight, a);
            write(Rotations.normalize(dest.rotation(joint, b).mul(a)), to, at);
        }
    }

    private static void write(Quaternionf rotation, float[] locals, int at) {
        locals[at + Pose.ROTATION] = rotation.x;
        locals[at + Pose.ROTATION + 1] = rotation.y;
        locals[at + Pose.ROTATION + 2] = rotation.z;
        locals[at + Pose.ROTATION + 3] = rotation.w;
    }
}
