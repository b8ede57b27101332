package dev.sinew.ground;

import org.joml.Vector3fc;

/** Something that rays can find, in world space. It is asked several times a frame, so it should not allocate. */
@FunctionalInterface
public interface Ground {
    /** The mask that lets every layer count. */
    int ALL_LAYERS = -1;

    /**
     * Finds the first surface along a ray.
     *
     * @param direction of unit length
     * @param layers a bit for each layer that counts as ground; bit 0 is layer 0
     * @param dest set only if something is found
     * @return whether there is a surface within {@code maxDistance} of {@code origin}
     */
    boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest);
}
