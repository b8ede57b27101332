package dev.sinew.rig;

import dev.sinew.math.Orientation;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where a rig's character stands: the way between model space and the world. {@link Rig#place} sets it. */
public final class Placement {
    private final Matrix4f toWorld = new Matrix4f();
    final Matrix3f toModel = new Matrix3f();
    /** The rotation of the world's axes, in model space. */
    final Quaternionf worldInModel = new Quaternionf();

    final Orientation orientation = new Orientation();
    private final Vector3f a = new Vector3f();
    private final Vector3f b = new Vector3f();
    private final Vector3f c = new Vector3f();

    Placement() {}

    void set(Vector3fc position, Quaternionfc rotation, float scaleX, float scaleY, float scaleZ) {
        toWorld.translationRotateScale(position, rotation, a.set(scaleX, scaleY, scaleZ));
        orientation.set(rotation, false).appendScale(scaleX, scaleY, scaleZ);
        invert();
    }

    void set(Matrix4fc matrix) {
        orientation.set(toWorld.set(matrix), a, b, c);
        invert();
    }

    private void invert() {
        toModel.set(toWorld).invert();
        rotationToModel(worldInModel.identity(), worldInModel);
    }

    /** From model space to the world, as a live view. */
    public Matrix4fc matrix() {
        return toWorld;
    }

    /** A point of model space, in the world. */
    public Vector3f pointToWorld(Vector3fc point, Vector3f dest) {
        return vectorToWorld(point, dest).add(toWorld.m30(), toWorld.m31(), toWorld.m32());
    }

    /** A point of the world, in model space. */
    public Vector3f pointToModel(Vector3fc point, Vector3f dest) {
        // The difference comes first, so that no precision is lost far from the world's origin.
        return point.sub(toWorld.m30(), toWorld.m31(), toWorld.m32(), dest).mul(toModel);
    }

    /** A vector of model space, in the world; scale changes its length. */
    public Vector3f vectorToWorld(Vector3fc vector, Vector3f dest) {
        return vector.mulDirection(toWorld, dest);
    }

    /** A vector of the world, in model space; scale changes its length. */
    public Vector3f vectorToModel(Vector3fc vector, Vector3f dest) {
        return vector.mul(toModel, dest);
    }

    /** A surface's normal in model space, not of unit length. */
    public Vector3f normalToModel(Vector3fc normal, Vector3f dest) {
        return normal.mulTransposeDirection(toWorld, dest);
    }

    /** A surface's normal in the world, not of unit length. */
    public Vector3f normalToWorld(Vector3fc normal, Vector3f dest) {
        return normal.mulTranspose(toModel, dest);
    }

    /** An orientation in model space, in the world. */
    public Quaternionf rotationToWorld(Quaternionfc rotation, Quaternionf dest) {
        return orientation.toOuter(rotation, dest);
    }

    /** An orientation in the world, in model space. */
    public Quaternionf rotationToModel(Quaternionfc rotation, Quaternionf dest) {
        return orientation.toInner(rotation, dest);
    }
}
