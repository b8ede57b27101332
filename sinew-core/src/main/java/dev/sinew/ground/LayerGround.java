package dev.sinew.ground;

import org.joml.Vector3fc;

/** All of another ground, on the layer of one bit. */
record LayerGround(Ground whole, int bit) implements Ground {
    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        return (layers & bit) != 0 && whole.raycast(origin, direction, maxDistance, ALL_LAYERS, dest);
    }

    @Override
    public void raycastAll(RayBundle rays, int layers) {
        if ((layers & bit) != 0) {
            whole.raycastAll(rays, ALL_LAYERS);
        }
    }
}
