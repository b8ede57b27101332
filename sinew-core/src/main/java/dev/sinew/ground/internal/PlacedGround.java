package dev.sinew.ground.internal;

import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import org.joml.Matrix3f;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A shape that is moved, turned and scaled in the world, as a mesh in a scene graph is. Its hits say that it stands
 * still. Nothing here allocates. For one thread at a time.
 */
public final class PlacedGround implements Ground {
    private final Ground shape;
    private final Vector3f position = new Vector3f();
    private final Matrix3f toShape = new Matrix3f();
    private final Vector3f from = new Vector3f();
    private final Vector3f along = new Vector3f();

    public PlacedGround(Ground shape) {
        this.shape = shape;
    }

    /** Places the shape by an affine matrix. One that flattens it leaves nothing to hit. */
    public PlacedGround place(Matrix4fc shapeToWorld) {
        shapeToWorld.getTranslation(position);
        toShape.set(shapeToWorld).invert();
        return this;
    }

    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        origin.sub(position, from).mul(toShape);
        float stretch = direction.mul(toShape, along).length();
        if (!(stretch > 0 && Float.isFinite(stretch))
                || !shape.raycast(from, along.div(stretch), maxDistance * stretch, layers, dest)) {
            return false;
        }
        dest.normal().mulTranspose(toShape, along);
        dest.set(dest.distance() / stretch, along.x, along.y, along.z);
        return true;
    }
}
