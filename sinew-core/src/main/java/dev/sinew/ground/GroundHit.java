package dev.sinew.ground;

import dev.sinew.math.Vectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where a ray met the {@link Ground}. The caller owns it and uses it again and again. */
public final class GroundHit {
    private final Vector3f normal = new Vector3f(0, 1, 0);
    private final Vector3f velocity = new Vector3f();
    private final Vector3f spin = new Vector3f();
    private float distance;

    /**
     * Records a hit on a surface that stands still.
     *
     * @param distance along the ray, in world units
     * @param normalX with Y and Z, the surface's normal in world space, of any length
     */
    public GroundHit set(float distance, float normalX, float normalY, float normalZ) {
        setUnit(distance, normalX, normalY, normalZ);
        Vectors.normalize(normal);
        return this;
    }

    /** As {@link #set}, with a normal that is of unit length already. */
    void setUnit(float distance, float normalX, float normalY, float normalZ) {
        this.distance = distance;
        normal.set(normalX, normalY, normalZ);
        velocity.zero();
        spin.zero();
    }

    /**
     * Says, after {@link #set}, how the surface moves, so that planted feet ride it.
     *
     * @param velocity of the point that was hit, in world units a second
     * @param spin the angular velocity in world space, in radians a second
     */
    public GroundHit moving(Vector3fc velocity, Vector3fc spin) {
        this.velocity.set(velocity);
        this.spin.set(spin);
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

    /** The velocity of the point that was hit, in world units a second, as a live view. */
    public Vector3fc velocity() {
        return velocity;
    }

    /** The surface's angular velocity in world space, in radians a second, as a live view. */
    public Vector3fc spin() {
        return spin;
    }
}
