package dev.sinew.ground;

import java.util.List;
import org.joml.Vector3fc;

/** Several grounds as one. Each is asked only as far as the nearest hit so far. */
final class JoinedGround implements Ground {
    private final Ground[] parts;

    JoinedGround(List<? extends Ground> grounds) {
        parts = List.copyOf(grounds).toArray(new Ground[0]);
    }

    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        boolean found = false;
        for (Ground part : parts) {
            found |= part.raycast(origin, direction, found ? dest.distance() : maxDistance, layers, dest);
        }
        return found;
    }

    @Override
    public void raycastAll(RayBundle rays, int layers) {
        for (Ground part : parts) {
            part.raycastAll(rays, layers);
        }
    }
}
