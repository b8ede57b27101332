package dev.sinew.feet;

import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.ground.RayBundle;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Placement;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Asks the world's ground what lies under or over a point of the clip's floor, and answers in model space. */
final class GroundProbe {
    /** In leg lengths: a lower rise is roughness, and no step. */
    static final float LOWEST_STEP = 0.03f;
    /** In leg lengths: how far past its foot a step has reached its full height. */
    private static final float STEP_FACE = 0.1f;

    /** The bisections that find a step's edge, to 1/128 of the path. Each costs a ray. */
    private static final int HALVINGS = 7;

    final Placement placement;
    /** In model space, of unit length. */
    final Vector3f up = new Vector3f();
    /** In model units. */
    final float legLength;

    /** Whether the ground also keeps out what the clip has sunk under its own floor. */
    boolean liftsSoles = true;

    final GroundScanner scanner = new GroundScanner(this);

    private @Nullable Ground ground;
    private boolean ignored;
    private int layers;
    /** NaN where they follow the ground that is expected. */
    private float stepUp, stepDown;

    private final float usualStep;
    /** The plane near which ground is expected: its rise along each level axis, and its height at the origin. */
    private final Vector3f gradient = new Vector3f();

    private float expectedAtOrigin;
    private float worldPerModel;
    private final Vector3f down = new Vector3f();
    private final Vector3f origin = new Vector3f();
    private final Vector3f ahead = new Vector3f();
    private final GroundHit hit = new GroundHit();
    private final GroundSample near = new GroundSample();
    private final GroundSample far = new GroundSample();

    GroundProbe(Placement placement, Vector3fc up, float legLength, float usualStep) {
        this.usualStep = usualStep;
        this.placement = placement;
        this.up.set(up);
        this.legLength = legLength;
    }

    /**
     * Starts a frame, on the clip's own floor if the ground is null; false if the placement is not finite or has no
     * size.
     */
    boolean begin(@Nullable Ground ground, int layers, float stepUp, float stepDown) {
        this.ground = ground;
        ignored = false;
        this.layers = layers;
        this.stepUp = stepUp;
        this.stepDown = stepDown;
        worldPerModel = placement.vectorToWorld(up, down).negate().length();
        return Vectors.normalize(down) && placement.pointToModel(down, origin).isFinite();
    }

    /** Finds no ground for the rest of the frame. */
    void ignoreGround() {
        ignored = true;
    }

    /** Whether there is a ground, rather than the clip's own floor. */
    boolean hasGround() {
        return ground != null && !ignored;
    }

    /** Widens the automatic range to a step above and below a plane, which has this height at a point. */
    void expect(Vector3fc point, float height, Vector3fc levelGradient) {
        gradient.set(levelGradient);
        expectedAtOrigin = height - gradient.dot(point);
    }

    /** Lengths below this, in model units, are rounding. */
    float noise() {
        return 1e-5f * legLength;
    }

    /** Probes straight above and below a model-space point, and returns whether there is ground within a step. */
    boolean probe(Vector3fc point, GroundSample dest) {
        float expected = expectedAtOrigin + gradient.dot(point);
        return probe(point, Math.min(0, expected), Math.max(0, expected), dest);
    }

    /** The same, with the automatic range a step above and below the height of ground close by. */
    boolean probeNear(Vector3fc point, float height, GroundSample dest) {
        return probe(point, height, height, dest);
    }

    private boolean probe(Vector3fc point, float lowest, float highest, GroundSample dest) {
        float above = above(highest), below = below(lowest);
        Vectors.reject(point, up, dest.point);
        placement.pointToWorld(dest.point.fma(above, up, origin), origin);
        boolean struck = ground != null
                && !ignored
                && origin.isFinite()
                && above + below >= 0
                && ground.raycast(origin, down, (above + below) * worldPerModel, layers, hit)
                && Float.isFinite(hit.distance());
        float height = struck ? above - hit.distance() / worldPerModel : 0;
        dest.height = Math.abs(height) < noise() ? 0 : height;
        dest.point.fma(dest.height, up);
        if (!struck || !Vectors.normalize(placement.normalToModel(hit.normal(), dest.normal))) {
            dest.normal.set(up);
        } else if (dest.normal.dot(up) < 0) {
            dest.normal.negate();
        }
        if (struck && hit.velocity().isFinite() && hit.spin().isFinite()) {
            dest.velocity.set(hit.velocity());
            dest.spin.set(hit.spin());
        } else {
            dest.velocity.zero();
            dest.spin.zero();
        }
        dest.found = struck || (ground == null && !ignored);
        return dest.found;
    }

    private float above(float highest) {
        return Float.isNaN(stepUp) ? usualStep + highest : stepUp;
    }

    private float below(float lowest) {
        return Float.isNaN(stepDown) ? usualStep - lowest : stepDown;
    }

    /** Empties a bundle, for {@link #addRay}. */
    void beginRays(RayBundle rays) {
        rays.begin(down);
    }

    /** Adds the ray that {@link #probe} would cast at a point, and returns the height at which it starts. */
    float addRay(Vector3fc point, RayBundle rays) {
        float expected = expectedAtOrigin + gradient.dot(point);
        float above = above(Math.max(0, expected)), below = below(Math.min(0, expected));
        placement.pointToWorld(point.fma(above - point.dot(up), up, origin), origin);
        if (origin.isFinite() && above + below >= 0) {
            rays.add(origin, (above + below) * worldPerModel);
            return above;
        }
        // A ground is never given a ray that makes no sense.
        rays.add(origin.zero(), 0);
        return Float.NaN;
    }

    void cast(RayBundle rays) {
        if (ground != null && !ignored) {
            ground.raycastAll(rays, layers);
        }
    }

    /** The height of the ground that a ray found from where it started; -∞ with none. */
    float height(RayBundle rays, int ray, float start) {
        float height = start - rays.distance(ray) / worldPerModel;
        return rays.found(ray) && Float.isFinite(height) ? height : Float.NEGATIVE_INFINITY;
    }

    /** As {@link GroundSample#riseOver}, for the ground that a ray found. */
    float riseOver(RayBundle rays, int ray, Vector3fc way) {
        return GroundSample.riseOver(placement.normalToModel(rays.normal(ray, ahead), ahead), way, up);
    }

    /**
     * The height of a ramp that leads up to the first step along a level {@code path}: 0 with the step at the path's
     * end, and the step's own height at its start.
     */
    float rampToStep(GroundSample start, Vector3fc path) {
        float length = path.length(), before = shareToStep(start, path);
        if (before == 1) {
            return 0;
        }
        probe(start.point.fma(before, path, ahead), near);
        if (!probe(ahead.fma(1f / (1 << HALVINGS) + STEP_FACE * legLength / length, path), far)) {
            return 0;
        }
        // A bump that the slopes did not predict from afar is smooth from close by, and needs no ramp.
        return far.stepFrom(near, up) > 0
                ? Math.min(far.stepFrom(start, up), 2 * far.stepFrom(near, up)) * (1 - before)
                : 0;
    }

    /** The share of a level {@code path} that lies before its first step up; 1 if it has none. */
    float shareToStep(GroundSample start, Vector3fc path) {
        if (path.length() < noise() || !isPastStep(start, path, 1)) {
            return 1;
        }
        float before = 0, past = 1;
        for (int i = 0; i < HALVINGS; i++) {
            float middle = (before + past) / 2;
            if (isPastStep(start, path, middle)) {
                past = middle;
            } else {
                before = middle;
            }
        }
        return before;
    }

    private boolean isPastStep(GroundSample start, Vector3fc path, float share) {
        return probe(start.point.fma(share, path, ahead), far) && far.stepFrom(start, up) > LOWEST_STEP * legLength;
    }
}
