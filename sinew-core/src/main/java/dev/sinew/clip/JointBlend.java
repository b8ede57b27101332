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
            for (int axis = 0; axis < 3; axis++) {
                int t = at + Pose.TRANSLATION + axis, s = at + Pose.SCALE + axis;
                to[t] = Scalars.lerp(to[t], from[t], weight);
                to[s] = Scalars.lerp(to[s], from[s], weight);
            }
            if (!dest.rotation(joint, a).equals(other.rotation(joint, b))) {
                write(Rotations.slerp(a, b, weight, a), to, at);
            }
        }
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
