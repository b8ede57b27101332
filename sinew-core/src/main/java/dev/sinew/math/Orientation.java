package dev.sinew.math;

import dev.sinew.Internal;
import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Where a frame's axes point, whatever their lengths: a rotation, applied after flipping X if the frame is mirrored.
 * It lets a solver carry directions and turns between spaces under negative scales.
 */
@Internal
public final class Orientation {
    private final Quaternionf rotation = new Quaternionf();
    private boolean mirrored;

    /** The rotation, as a live view. */
    public Quaternionfc rotation() {
        return rotation;
    }

    public boolean mirrored() {
        return mirrored;
    }

    public Orientation identity() {
        return set(0, 0, 0, 1, false);
    }

    public Orientation set(Orientation other) {
        return set(other.rotation, other.mirrored);
    }

    public Orientation set(Quaternionfc rotation, boolean mirrored) {
        return set(rotation.x(), rotation.y(), rotation.z(), rotation.w(), mirrored);
    }

    public Orientation set(float x, float y, float z, float w, boolean mirrored) {
        rotation.set(x, y, z, w);
        this.mirrored = mirrored;
        return this;
    }

    /**
     * Takes the axes of an affine matrix. Under shear, Y is kept and X made square to it.
     *
     * @param a scratch
     * @param b scratch
     * @param c scratch
     */
    public Orientation set(Matrix4fc matrix, Vector3f a, Vector3f b, Vector3f c) {
        mirrored = matrix.determinant3x3() < 0;
        a.set(matrix.m00(), matrix.m01(), matrix.m02()).mul(mirrored ? -1 : 1);
        if (!Vectors.normalize(b.set(matrix.m10(), matrix.m11(), matrix.m12()))) {
            Vectors.perpendicular(a, b);
        }
        if (!Vectors.normalize(Vectors.reject(a, b, a))) {
            Vectors.perpendicular(b, a);
        }
        Rotations.fromAxes(a, b, a.cross(b, c), rotation);
        return this;
    }

    /** Steps into a child frame that has the local rotation (x, y, z, w). */
    public Orientation append(float x, float y, float z, float w) {
        rotation.mul(x, mirrored ? -y : y, mirrored ? -z : z, w);
        return this;
    }

    /** Steps into a child frame that has this local scale; only the signs matter. */
    public Orientation appendScale(float x, float y, float z) {
        if (x < 0 || y < 0 || z < 0) {
            // The signs are a half turn, picked by those of Y and Z, after a flip of X if an odd number are negative.
            if (y < 0 || z < 0) {
                append(y < 0 && z < 0 ? 1 : 0, y < 0 ? 0 : 1, z < 0 ? 0 : 1, 0);
            }
            mirrored ^= (x < 0) ^ (y < 0) ^ (z < 0);
        }
        return this;
    }

    /** A direction given along this frame's axes, in the outer space. */
    public Vector3f toOuter(Vector3fc direction, Vector3f dest) {
        dest.set(mirrored ? -direction.x() : direction.x(), direction.y(), direction.z());
        return Rotations.rotate(rotation, dest, dest);
    }

    /** A direction given in the outer space, along this frame's axes. */
    public Vector3f toInner(Vector3fc direction, Vector3f dest) {
        Rotations.unrotate(rotation, direction, dest);
        return mirrored ? dest.set(-dest.x, dest.y, dest.z) : dest;
    }

    /** The rotation of a child frame, given in this frame, in the outer space. */
    public Quaternionf toOuter(Quaternionfc inner, Quaternionf dest) {
        return rotation.mul(
                inner.x(), mirrored ? -inner.y() : inner.y(), mirrored ? -inner.z() : inner.z(), inner.w(), dest);
    }

    /** The rotation of a child frame, given in the outer space, in this frame. */
    public Quaternionf toInner(Quaternionfc outer, Quaternionf dest) {
        dest.set(outer).premul(-rotation.x, -rotation.y, -rotation.z, rotation.w);
        return mirrored ? dest.set(dest.x, -dest.y, -dest.z, dest.w) : dest;
    }

    /** A turn about an axis of the outer space, as the same turn about that axis seen from this frame. */
    public Quaternionf turnToInner(Quaternionfc turn, Quaternionf dest) {
        turn.mul(rotation, dest);
        return toInner(dest, dest);
    }

    /** A turn about an axis of this frame, as the same turn about that axis seen from the outer space. */
    public Quaternionf turnToOuter(Quaternionfc turn, Quaternionf dest) {
        return toOuter(turn, dest).mul(-rotation.x, -rotation.y, -rotation.z, rotation.w);
    }
}
