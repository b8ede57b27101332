package dev.sinew.feet;

import dev.sinew.math.Vectors;
import dev.sinew.rig.Placement;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** What a {@link GroundProbe} found at one place. With no ground it is the clip's own floor, standing still. */
final class GroundSample {
    /** The cosine of 55°. Anything steeper is the face of a step, as a heightfield has them, and no slope. */
    private static final float STEEP = 0.57f;
    /** The least cosine that a slope is divided by, which keeps a wall's gradient finite. */
    private static final float MIN_COSINE = 0.05f;

    boolean found;
    /** Above the clip's floor, in model units. */
    float height;
    // In model space.
    final Vector3f point = new Vector3f();
    final Vector3f normal = new Vector3f();
    // In the world.
    final Vector3f velocity = new Vector3f();
    final Vector3f spin = new Vector3f();

    private final Vector3f scratch = new Vector3f();

    /** The normal of what a foot would stand on here. */
    Vector3fc standingNormal(Vector3fc up) {
        return isSteep(up) ? up : normal;
    }

    boolean isSteep(Vector3fc up) {
        return normal.dot(up) < STEEP;
    }

    /** The rise of what a foot would stand on here, over a level way. */
    float riseOver(Vector3fc way, Vector3fc up) {
        return riseOver(normal, way, up);
    }

    /** The same for ground with a normal of any length, which may point down. */
    static float riseOver(Vector3fc normal, Vector3fc way, Vector3fc up) {
        float upward = normal.dot(up);
        return upward * upward > STEEP * STEEP * normal.lengthSquared() ? -normal.dot(way) / upward : -up.dot(way);
    }

    boolean isStill() {
        return velocity.lengthSquared() + spin.lengthSquared() == 0;
    }

    /** Takes another's place and slope. */
    void set(GroundSample other) {
        found = other.found;
        height = other.height;
        point.set(other.point);
        normal.set(other.normal);
    }

    /** How far the surface at a model-space point has moved in the last {@code dt} seconds, along model axes. */
    Vector3f displacement(Placement placement, Vector3fc at, float dt, Vector3f dest) {
        if (isStill()) {
            return dest.zero();
        }
        spin.cross(placement.vectorToWorld(at.sub(point, dest), dest), dest).add(velocity);
        // A straight step along the tangent would spiral off a turntable.
        dest.fma(-dt / 2, spin.cross(dest, scratch)).mul(dt);
        return placement.vectorToModel(dest, dest);
    }

    /** How far this lies above another sample, beyond what the slopes at the two would give. */
    float stepFrom(GroundSample other, Vector3fc up) {
        Vectors.reject(point.sub(other.point, scratch), up, scratch);
        return beyondSlope(height - other.height, scratch, other.standingNormal(up), standingNormal(up), up);
    }

    /** The part of {@code rise} that lies outside what either slope gives over the level {@code travel}. */
    static float beyondSlope(
            float rise, Vector3fc travel, Vector3fc normalBefore, Vector3fc normalAfter, Vector3fc up) {
        float before = -normalBefore.dot(travel) / Math.max(MIN_COSINE, normalBefore.dot(up));
        float after = -normalAfter.dot(travel) / Math.max(MIN_COSINE, normalAfter.dot(up));
        return rise - Math.max(Math.min(before, after), Math.min(rise, Math.max(before, after)));
    }
}
