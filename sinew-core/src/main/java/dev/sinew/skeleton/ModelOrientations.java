package dev.sinew.skeleton;

import dev.sinew.math.Orientation;
import org.joml.Quaternionfc;

/** A pose's model-space orientations, on demand. Kept apart from the matrices, which shear makes ambiguous. */
final class ModelOrientations {
    final KnownJoints known;
    private final int[] parents;
    private final float[] locals;
    private final float[] rotations;
    private final boolean[] mirrored;

    ModelOrientations(Skeleton skeleton, float[] locals) {
        this.locals = locals;
        parents = skeleton.parents;
        known = new KnownJoints(parents);
        rotations = new float[parents.length * 4];
        mirrored = new boolean[parents.length];
    }

    Orientation get(int joint, Orientation dest) {
        int count = known.findStale(joint);
        load(count == 0 ? joint : parents[known.stale[count - 1]], dest);
        while (count > 0) {
            int next = known.stale[--count];
            int at = next * Pose.STRIDE;
            dest.append(locals[at + 3], locals[at + 4], locals[at + 5], locals[at + 6])
                    .appendScale(locals[at + 7], locals[at + 8], locals[at + 9]);
            store(next, dest);
        }
        return dest;
    }

    private void load(int joint, Orientation dest) {
        if (joint == Skeleton.NONE) {
            dest.identity();
        } else {
            int at = joint * 4;
            dest.set(rotations[at], rotations[at + 1], rotations[at + 2], rotations[at + 3], mirrored[joint]);
        }
    }

    private void store(int joint, Orientation orientation) {
        Quaternionfc rotation = orientation.rotation();
        int at = joint * 4;
        rotations[at] = rotation.x();
        rotations[at + 1] = rotation.y();
        rotations[at + 2] = rotation.z();
        rotations[at + 3] = rotation.w();
        mirrored[joint] = orientation.mirrored();
    }
}
