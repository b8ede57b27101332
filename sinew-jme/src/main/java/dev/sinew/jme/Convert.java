package dev.sinew.jme;

import com.jme3.math.Quaternion;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

/**
 * Copies between jMonkeyEngine's vectors and JOML's, for the settings of components. Nothing allocates. Space and units
 * do not change.
 */
public final class Convert {
    private Convert() {}

    /** Copies a vector into {@code dest}, and returns that. */
    public static org.joml.Vector3f toJoml(Vector3f vector, org.joml.Vector3f dest) {
        return dest.set(vector.x, vector.y, vector.z);
    }

    /** Copies a rotation into {@code dest}, and returns that. */
    public static Quaternionf toJoml(Quaternion rotation, Quaternionf dest) {
        return dest.set(rotation.getX(), rotation.getY(), rotation.getZ(), rotation.getW());
    }

    /** Writes a transform into {@code dest} as a matrix, and returns that. */
    public static org.joml.Matrix4f toJoml(Transform transform, org.joml.Matrix4f dest) {
        Vector3f t = transform.getTranslation(), s = transform.getScale();
        Quaternion r = transform.getRotation();
        return dest.translationRotateScale(t.x, t.y, t.z, r.getX(), r.getY(), r.getZ(), r.getW(), s.x, s.y, s.z);
    }

    /** Copies a vector into {@code dest}, and returns that. */
    public static Vector3f toJme(Vector3fc vector, Vector3f dest) {
        return dest.set(vector.x(), vector.y(), vector.z());
    }

    /** Copies a rotation into {@code dest}, and returns that. */
    public static Quaternion toJme(Quaternionfc rotation, Quaternion dest) {
        return dest.set(rotation.x(), rotation.y(), rotation.z(), rotation.w());
    }
}
