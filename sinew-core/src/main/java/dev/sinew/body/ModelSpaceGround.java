package dev.sinew.body;

import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Placement;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A ground of the world, as a placed character's model space sees it. */
final class ModelSpaceGround implements Ground {
    private final Placement placement;
    private @Nullable Ground world;
    private final Vector3f from = new Vector3f(), along = new Vector3f();

    ModelSpaceGround(Placement placement) {
        this.placement = placement;
    }

    /** This, standing for {@code world}; null for null. */
    @Nullable
    Ground of(@Nullable Ground world) {
        this.world = world;
        return world == null ? null : this;
    }

    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        float scale = placement.vectorToWorld(direction, along).length();
        if (world == null
                || !Vectors.normalize(along)
                || !placement.pointToWorld(origin, from).isFinite()
                || !world.raycast(from, along, maxDistance * scale, layers, dest)) {
            return false;
        }
        placement.normalToModel(dest.normal(), along);
        dest.set(dest.distance() / scale, along.x, along.y, along.z);
        return true;
    }
}
