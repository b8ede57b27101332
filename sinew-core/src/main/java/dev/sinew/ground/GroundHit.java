package dev.sinew.ground;

import dev.sinew.math.Vectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where a ray met the {@link Ground}. The caller owns it and uses it again and again. */
public final class GroundHit {
    private final Vector3f normal = new Vector3f(0, 1, 0);
    private float distance;

    /**
     * Records a hit.
     *
     * @param distance along the ray, in world units
     * @param normalX with Y and Z, the surface's normal in world space, of any length
     */
    public GroundHit set(float distance, float normalX, float normalY, float normalZ) {
        this.distance = distance;
        Vectors.normalize(normal.set(normalX, normalY, normalZ));
        return this;
    }

    /** Along the ray, in world units. */
    public float distance() {
        return distance;
    }

    /** The surface's unit normal in world space, as a live view. */
    public Vector3fc normal() {
        return normal;
    }
}
