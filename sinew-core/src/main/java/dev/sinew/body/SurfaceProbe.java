package dev.sinew.body;

import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.math.Scalars;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Finds the surface of a ground that a point is really at, in model space. A ray cannot tell inside from outside, so it
 * goes by the floor that the body stands on, and by the surfaces over and under the point: a point under a table is in
 * the open, and one that has entered a step by its side is at that side, not at its top.
 */
final class SurfaceProbe {
    /** In leg lengths: a surface this near the level of the one under the hips is the floor, however deep a point is. */
    private static final float FLOOR_BAND = 0.05f;
    /** In leg lengths: the gap that a ray leaves to the surface that the last one found, and how far down rays go. */
    private static final float SKIN = 1e-3f, RANGE = 3;
    /** The most surfaces that are passed on the way down to a point. */
    private static final int MAX_SURFACES = 6;
    /** A surface whose normal rises by less than this sine is a wall. */
    private static final float WALL = 0.5f;

    /** As of the last {@link #depth}: from 0 to 1, how surely the way out is up. */
    float share;

    private final Vector3fc up, down;
    private final Vector3fc[] sideways;
    private final float legLength, maxDepth;

    private @Nullable Ground ground;
    private boolean sought, standing;
    private final Vector3f hips = new Vector3f(), floorPoint = new Vector3f(), floorNormal = new Vector3f();
    private final GroundHit hit = new GroundHit();
    private final Vector3f origin = new Vector3f();

    /** A point that is {@code maxDepth} leg lengths under anything but the floor has passed through it. */
    SurfaceProbe(Humanoid body, float maxDepth) {
        up = body.up(new Vector3f());
        down = up.negate(new Vector3f());
        Vector3f forward = body.forward(new Vector3f()), left = up.cross(forward, new Vector3f());
        sideways = new Vector3fc[] {forward, left, forward.negate(new Vector3f()), left.negate(new Vector3f())};
        legLength = body.legLength();
        this.maxDepth = maxDepth * legLength;
    }

    void begin(@Nullable Ground ground, Vector3fc hips) {
        this.ground = ground;
        this.hips.set(hips);
        sought = false;
    }

    /** How far a point is under the top of what it is in; negative if it is in the open. Sets {@link #share}. */
    float depth(Vector3fc point) {
        share = 1;
        float level = floorLevel(point), band = FLOOR_BAND * legLength, skin = SKIN * legLength;
        // Heights are from the point. What is under the floor's band is the floor's own underside, or a lower storey.
        float lowest = Math.max(0, level - band);
        float above = Float.POSITIVE_INFINITY, top = surfaceUnder(point, Math.max(0, level) + maxDepth);
        if (!(top > 0)) {
            return Math.max(top, -legLength);
        }
        float below = surfaceUnder(point, top - skin);
        for (int passed = 0; below > lowest && passed < MAX_SURFACES; passed++) {
            above = top;
            top = below;
            below = surfaceUnder(point, top - skin);
        }
        if (top > level + band) {
            if (above == Float.POSITIVE_INFINITY && cast(point, top + skin, up, maxDepth)) {
                above = top + skin + hit.distance();
            }
            // Of the two layers that a surface parts, the thinner is taken to be the solid.
            if (above - top < top - below) {
                return Math.max(below, -legLength);
            }
            share = 1 - Scalars.smoothstep(maxDepth / 2, maxDepth, top - Math.max(0, level));
            share *= below > level + band ? nearerThan(-below, top) : 1;
        }
        for (int i = 0; i < sideways.length && share > 0; i++) {
            if (cast(point, 0, sideways[i], top) && Math.abs(hit.normal().dot(up)) < WALL) {
                share = Math.min(share, nearerThan(hit.distance(), top));
            }
        }
        return top;
    }

    /** 1 where the top is the nearest way out, and 0 where the other way has no length. */
    private static float nearerThan(float otherWay, float top) {
        return Scalars.smoothstep(top / 4, top, otherWay);
    }

    /** How far the plane of the floor under the hips is over a point; minus infinity with no such floor. */
    private float floorLevel(Vector3fc point) {
        if (!sought) {
            sought = true;
            standing = cast(hips, 0, down, RANGE * legLength);
            hips.fma(hit.distance(), down, floorPoint);
            floorNormal.set(hit.normal().dot(up) > WALL ? hit.normal() : up);
        }
        return standing
                ? floorPoint.sub(point, origin).dot(floorNormal) / floorNormal.dot(up)
                : Float.NEGATIVE_INFINITY;
    }

    private float surfaceUnder(Vector3fc point, float height) {
        return cast(point, height, down, height + RANGE * legLength)
                ? height - hit.distance()
                : Float.NEGATIVE_INFINITY;
    }

    private boolean cast(Vector3fc point, float height, Vector3fc direction, float range) {
        return ground != null
                && point.fma(height, up, origin).isFinite()
                && ground.raycast(origin, direction, range, Ground.ALL_LAYERS, hit);
    }
}
