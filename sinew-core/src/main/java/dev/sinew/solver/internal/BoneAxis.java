package dev.sinew.solver.internal;

import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Finds the way a bone points at rest, in the space in which its joint turns. */
public final class BoneAxis {
    private BoneAxis() {}

    /** Toward the child that leads furthest; for an end, straight on from its parent; failing both, +Y. */
    public static Vector3f of(Skeleton skeleton, int joint) {
        Vector3f axis = new Vector3f(), part = new Vector3f();
        Quaternionf rotation = new Quaternionf();
        for (int below = mainChild(skeleton, joint); below != Skeleton.NONE; below = mainChild(skeleton, below)) {
            skeleton.restTranslation(below, axis);
            for (int above = skeleton.parent(below); above != joint; above = skeleton.parent(above)) {
                axis.mul(skeleton.restScale(above, part));
                Rotations.rotate(skeleton.restRotation(above, rotation), axis, axis);
            }
            if (Vectors.normalize(axis.mul(skeleton.restScale(joint, part)))) {
                return axis;
            }
        }
        Rotations.unrotate(skeleton.restRotation(joint, rotation), skeleton.restTranslation(joint, axis), axis);
        return Vectors.normalize(axis) ? axis : axis.set(0, 1, 0);
    }

    private static int mainChild(Skeleton skeleton, int joint) {
        int[] children = skeleton.children(joint);
        if (children.length < 2) {
            return children.length == 0 ? Skeleton.NONE : children[0];
        }
        float[] reach = new float[skeleton.jointCount()];
        Vector3f offset = new Vector3f();
        int best = children[0];
        for (int below = reach.length - 1; below > joint; below--) {
            int parent = skeleton.parent(below);
            float through =
                    reach[below] + skeleton.restTranslation(below, offset).length();
            if (parent >= joint && through >= reach[parent]) {
                reach[parent] = through;
                best = parent == joint ? below : best;
            }
        }
        return best;
    }
}
