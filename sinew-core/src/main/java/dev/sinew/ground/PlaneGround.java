package dev.sinew.ground;

import dev.sinew.InputException;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** An endless flat or sloping floor, on layer 0. Immutable. */
public final class PlaneGround implements Ground {
    private final Vector3f point;
    private final Vector3f normal;

    /** The plane through {@code point} that faces along {@code normal}, both in world space. */
    public PlaneGround(Vector3fc point, Vector3fc normal) {
        this.point = new Vector3f(point);
        this.normal = new Vector3f(normal);
        if (!point.isFinite() || !Vectors.normalize(this.normal)) {
            throw new InputException("a plane needs a finite point, and a normal that is not zero");
        }
    }

    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        float gap = normal.dot(point.x - origin.x(), point.y - origin.y(), point.z - origin.z());
        float distance = gap / normal.dot(direction);
        if ((layers & 1) == 0 || !(distance >= 0 && distance <= maxDistance && Float.isFinite(distance))) {
            return false;
        }
        dest.set(distance, normal.x, normal.y, normal.z);
        return true;
    }
}
