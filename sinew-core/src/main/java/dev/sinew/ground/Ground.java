package dev.sinew.ground;

import dev.sinew.ground.internal.Layers;
import java.util.List;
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

    /**
     * Finds the first surface along each ray of a bundle, as {@link #raycast} would, and records it with {@link
     * RayBundle#hit}. Feet ask this for the outline of a shoe on stairs. By default it casts the rays one by one, so
     * override it only if you can answer faster for several that lie close together.
     */
    default void raycastAll(RayBundle rays, int layers) {
        for (int ray = 0; ray < rays.size(); ray++) {
            rays.castAlone(ray, this, layers);
        }
    }

    /** All of this ground, on one layer from 0 to 31 in place of its own. */
    default Ground onLayer(int layer) {
        return new LayerGround(this, Layers.bit(layer));
    }

    /** Several grounds as one, each on its own layers. A ray finds the nearest. */
    static Ground join(Ground... grounds) {
        return join(List.of(grounds));
    }

    /** Several grounds as one, each on its own layers. A ray finds the nearest. */
    static Ground join(List<? extends Ground> grounds) {
        return new JoinedGround(grounds);
    }
}
