package dev.sinew.ground;

import dev.sinew.InputException;
import java.util.Objects;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Parallel rays in world space, and where each met the {@link Ground}, for {@link Ground#raycastAll}. It does not say how
 * the surfaces move. The caller owns it and uses it again and again.
 */
public final class RayBundle {
    /** Where a ray's values start among its floats. Its length is the distance of its hit once it has one. */
    private static final int ORIGIN = 0, LENGTH = 3, NORMAL = 4, STRIDE = 7;

    private final Vector3f direction = new Vector3f(0, -1, 0);
    private final float[] rays;
    private final boolean[] found;
    private int size;

    // Scratch for grounds, which threads may share and so have none.
    private final Vector3f start = new Vector3f();
    private final GroundHit single = new GroundHit();

    /** An empty bundle with room for this many rays. */
    public RayBundle(int capacity) {
        if (capacity < 0) {
            throw new InputException("a bundle's capacity is " + capacity + "; it must be 0 or more");
        }
        rays = new float[Math.multiplyExact(capacity, STRIDE)];
        found = new boolean[capacity];
    }

    /** Empties it, for rays in this direction, which is of unit length. */
    public RayBundle begin(Vector3fc direction) {
        this.direction.set(direction);
        size = 0;
        return this;
    }

    /** Adds a ray that has found nothing yet. Rays are numbered from 0 in the order in which they are added. */
    public RayBundle add(Vector3fc origin, float maxDistance) {
        if (size == found.length) {
            throw new InputException("the bundle is full: it has room for " + size + " rays");
        }
        int at = size * STRIDE;
        rays[at + ORIGIN] = origin.x();
        rays[at + ORIGIN + 1] = origin.y();
        rays[at + ORIGIN + 2] = origin.z();
        rays[at + LENGTH] = maxDistance;
        found[size++] = false;
        return this;
    }

    /** The number of rays. */
    public int size() {
        return size;
    }

    /** The unit direction of every ray, as a live view. */
    public Vector3fc direction() {
        return direction;
    }

    /** Where a ray starts. */
    public Vector3f origin(int ray, Vector3f dest) {
        return vector(at(ray) + ORIGIN, dest);
    }

    /** The X of a ray's origin, for a ground that threads share, which has no vector of its own to read it into. */
    public float originX(int ray) {
        return rays[at(ray) + ORIGIN];
    }

    /** The Y of a ray's origin. */
    public float originY(int ray) {
        return rays[at(ray) + ORIGIN + 1];
    }

    /** The Z of a ray's origin. */
    public float originZ(int ray) {
        return rays[at(ray) + ORIGIN + 2];
    }

    /** How far a ray goes: to its hit if it has one, else as far as it was given. A ground need look no further. */
    public float distance(int ray) {
        return rays[at(ray) + LENGTH];
    }

    /** Whether a ray has met a surface. */
    public boolean found(int ray) {
        return found[Objects.checkIndex(ray, size)];
    }

    /** The normal of the surface that a ray has {@link #found}, which need not be of unit length. */
    public Vector3f normal(int ray, Vector3f dest) {
        return vector(at(ray) + NORMAL, dest);
    }

    /**
     * Records a hit, and ends the ray there. One that is behind the ray's origin or beyond its {@link #distance} is
     * ignored, so surfaces may be given in any order, and the nearest counts.
     *
     * @param normalX with Y and Z, the surface's normal in world space, of any length
     */
    public RayBundle hit(int ray, float distance, float normalX, float normalY, float normalZ) {
        if (distance >= 0 && distance <= distance(ray)) {
            end(ray, distance, normalX, normalY, normalZ);
        }
        return this;
    }

    /** Has a ground answer one ray by itself, and takes its word as the caller of a single ray does. */
    void castAlone(int ray, Ground ground, int layers) {
        if (ground.raycast(origin(ray, start), direction, distance(ray), layers, single)) {
            Vector3fc normal = single.normal();
            end(ray, single.distance(), normal.x(), normal.y(), normal.z());
        }
    }

    private void end(int ray, float distance, float normalX, float normalY, float normalZ) {
        int at = at(ray);
        rays[at + LENGTH] = distance;
        rays[at + NORMAL] = normalX;
        rays[at + NORMAL + 1] = normalY;
        rays[at + NORMAL + 2] = normalZ;
        found[ray] = true;
    }

    private int at(int ray) {
        return Objects.checkIndex(ray, size) * STRIDE;
    }

    private Vector3f vector(int at, Vector3f dest) {
        return dest.set(rays[at], rays[at + 1], rays[at + 2]);
    }
}
