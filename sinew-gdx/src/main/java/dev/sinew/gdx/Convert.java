package dev.sinew.gdx;

import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector3;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Copies between libGDX's vectors and JOML's, for the settings of components. Nothing allocates. Space and units do not
 * change.
 */
public final class Convert {
    private Convert() {}

    /** Copies a vector into {@code dest}, and returns that. */
    public static Vector3f toJoml(Vector3 vector, Vector3f dest) {
        return dest.set(vector.x, vector.y, vector.z);
    }

    /** Copies a rotation into {@code dest}, and returns that. */
    public static Quaternionf toJoml(Quaternion rotation, Quaternionf dest) {
        return dest.set(rotation.x, rotation.y, rotation.z, rotation.w);
    }

    /** Copies a matrix into {@code dest}, and returns that. */
    public static Matrix4f toJoml(Matrix4 matrix, Matrix4f dest) {
        float[] m = matrix.val;
        return dest.set(
                m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8], m[9], m[10], m[11], m[12], m[13], m[14], m[15]);
    }

    /** Copies a vector into {@code dest}, and returns that. */
    public static Vector3 toGdx(Vector3fc vector, Vector3 dest) {
        return dest.set(vector.x(), vector.y(), vector.z());
    }

    /** Copies a rotation into {@code dest}, and returns that. */
    public static Quaternion toGdx(Quaternionfc rotation, Quaternion dest) {
        return dest.set(rotation.x(), rotation.y(), rotation.z(), rotation.w());
    }
}
