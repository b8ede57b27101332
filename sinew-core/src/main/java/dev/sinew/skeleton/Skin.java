package dev.sinew.skeleton;

import dev.sinew.InputException;
import dev.sinew.Internal;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;

/** The joints that a mesh is bound to, each with its inverse bind matrix. Immutable. */
public final class Skin {
    private static final int MATRIX = 16;

    private final int[] joints;
    private final float[] inverseBinds;

    /** Pairs each joint with the affine matrix from the mesh's space to that joint's space when it was bound. */
    public Skin(int[] joints, List<? extends Matrix4fc> inverseBinds) {
        if (joints.length != inverseBinds.size()) {
            throw new InputException(
                    "a skin of " + joints.length + " joints has " + inverseBinds.size() + " inverse bind matrices");
        }
        this.joints = joints.clone();
        this.inverseBinds = new float[joints.length * MATRIX];
        for (int i = 0; i < this.inverseBinds.length; i++) {
            this.inverseBinds[i] = inverseBinds.get(i / MATRIX).get(i % MATRIX / 4, i % 4);
        }
    }

    /** How many joints the skin has. */
    public int size() {
        return joints.length;
    }

    /** The skeleton's index for the skin's joint number {@code index}. */
    public int joint(int index) {
        return joints[index];
    }

    /** From the mesh's space to that of the skin's joint number {@code index} when it was bound. */
    public Matrix4f inverseBind(int index, Matrix4f dest) {
        return dest.set(inverseBinds, index * MATRIX);
    }

    /** Moves a point by {@link #inverseBind}. */
    @Internal
    public Vector3f pointToJoint(int index, Vector3f point) {
        float[] m = inverseBinds;
        int at = index * MATRIX;
        return point.set(
                m[at] * point.x + m[at + 4] * point.y + m[at + 8] * point.z + m[at + 12],
                m[at + 1] * point.x + m[at + 5] * point.y + m[at + 9] * point.z + m[at + 13],
                m[at + 2] * point.x + m[at + 6] * point.y + m[at + 10] * point.z + m[at + 14]);
    }

    /**
     * The skinning matrices, which take the mesh's vertices to model space.
     *
     * @param dest gets 16 floats for each of the skin's joints, column by column
     */
    public float[] matrices(Pose pose, float[] dest) {
        if (dest.length < inverseBinds.length) {
            throw new InputException("dest holds " + dest.length + " floats; the skin needs " + inverseBinds.length);
        }
        float[] m = pose.modelMatrices();
        for (int i = 0; i < joints.length; i++) {
            int model = joints[i] * Pose.MATRIX_STRIDE;
            for (int at = i * MATRIX; at < (i + 1) * MATRIX; at += 4) {
                float x = inverseBinds[at],
                        y = inverseBinds[at + 1],
                        z = inverseBinds[at + 2],
                        w = inverseBinds[at + 3];
                dest[at] = m[model] * x + m[model + 3] * y + m[model + 6] * z + m[model + 9] * w;
                dest[at + 1] = m[model + 1] * x + m[model + 4] * y + m[model + 7] * z + m[model + 10] * w;
                dest[at + 2] = m[model + 2] * x + m[model + 5] * y + m[model + 8] * z + m[model + 11] * w;
                dest[at + 3] = w;
            }
        }
        return dest;
    }
}
