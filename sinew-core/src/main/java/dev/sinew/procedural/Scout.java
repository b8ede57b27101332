package dev.sinew.procedural;

import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.legs.Axes;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Asks the ground where a sole fits, and what a swing must clear. Where there is none, the floor goes on level. */
final class Scout {
    /** The tangent of the steepest tilt of a foot, 35°. */
    private static final float STEEPEST = 0.7f;
    /** How many places, an eighth of a sole apart, are tried on each side of an edge. */
    private static final int SHIFTS = 6;

    private static final int SWING_SAMPLES = 20;

    @Nullable
    Ground ground;

    int layers = Ground.ALL_LAYERS;
    /** How far the sole reaches behind the ankle, and ahead of it. */
    float heel, toe;

    private final Axes axes;
    private final float leg;
    private final Vector3f down;
    private final GroundHit hit = new GroundHit();
    private final Vector3f origin = new Vector3f();
    private final Vector3f normal = new Vector3f();
    private final Vector3f ahead = new Vector3f();
    private final Vector3f spot = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    Scout(Axes axes, float leg) {
        this.axes = axes;
        this.leg = leg;
        down = axes.up().negate(new Vector3f());
        heel = 0.03f * leg;
        toe = 0.03f * leg;
    }

    /** The ground's height at a point, however far above or below; the point's own if there is none. */
    float floorAt(Vector3fc point) {
        Ground surface = ground;
        for (float above = leg; surface != null && above < 1e4f * leg; above *= 8) {
            if (surface.raycast(point.fma(above, axes.up(), origin), down, 1e5f * leg, layers, hit)) {
                return origin.dot(axes.up()) - hit.distance();
            }
        }
        return point.dot(axes.up());
    }

    /** The steepness of the ground at a point or a stride ahead, whichever is more, as rise over run. */
    float slope(Vector3fc point, Vector3fc direction) {
        float near = point.dot(axes.up());
        float coming = height(point, direction, leg, near) - height(point, direction, -0.1f * leg, near);
        float here = height(point, direction, 0.4f * leg, near) - height(point, direction, -0.7f * leg, near);
        return Math.max(Math.abs(coming), Math.abs(here)) / (1.1f * leg);
    }

    /** Finds the foothold nearest a wish at which the whole sole lies on one surface. Its heading must be set. */
    void fit(Vector3fc wish, Foothold dest) {
        Rotations.rotate(axes.heading(dest.heading, turn), axes.forward(), ahead);
        float near = wish.dot(axes.up()), length = heel + toe;
        float best = 0, least = Float.POSITIVE_INFINITY;
        for (int i = 0; i <= 2 * SHIFTS && least > 0.03f * leg; i++) {
            int places = (i + 1) / 2;
            float shift = (i % 2 == 0 ? places : -places) * length / 8;
            float step = unevenness(wish, shift, near);
            if (step < least - 0.01f * leg) {
                least = step;
                best = shift;
            }
        }
        wish.fma(best, ahead, dest.position);
        float back = height(dest.position, ahead, -heel, near), front = height(dest.position, ahead, toe, near);
        float middle = height(dest.position, ahead, 0.5f * (toe - heel), near);
        float rise = least > 0.06f * leg ? 0 : Scalars.clamp((front - back) / length, -STEEPEST, STEEPEST);
        axes.up().cross(ahead, spot);
        float bank = Scalars.clamp(gradient(spot), -STEEPEST, STEEPEST);
        dest.normal.set(axes.up()).fma(-rise, ahead).fma(-bank, spot).normalize();
        float highest = Math.max(middle - rise * 0.5f * (toe - heel), Math.max(back + rise * heel, front - rise * toe));
        axes.withHeight(dest.position, highest);
    }

    /** How far heel and toe, with a margin, are off the plane of the ground under the middle of the sole. */
    private float unevenness(Vector3fc wish, float shift, float near) {
        float centre = shift + 0.5f * (toe - heel), half = 0.53f * (heel + toe);
        float middle = height(wish, ahead, centre, near);
        float rise = gradient(ahead) * half;
        return Math.max(
                Math.abs(height(wish, ahead, centre + half, near) - middle - rise),
                Math.abs(height(wish, ahead, centre - half, near) - middle + rise));
    }

    /** How much higher than {@code lift} a swing must arch for heel and toe to pass over what lies between. */
    float clearance(Foothold from, Foothold to, float lift) {
        float start = from.position.dot(axes.up()), rise = to.position.dot(axes.up()) - start;
        Rotations.rotate(axes.heading(to.heading, turn), axes.forward(), ahead);
        float needed = 0, lastTop = 0, lastPath = 0, lastArch = 0;
        for (int i = 2; ground != null && i < SWING_SAMPLES - 1; i++) {
            float swing = (float) i / SWING_SAMPLES, along = Foot.along(rise / leg, swing);
            float path = start + Foot.risen(rise, swing);
            from.position.lerp(to.position, along, spot);
            from.normal.lerp(to.normal, along, normal);
            float tilt = gradient(ahead);
            float top = Math.max(
                    height(spot, ahead, -heel, path) + tilt * heel, height(spot, ahead, toe, path) - tilt * toe);
            float arch = Foot.arch(swing);
            if (i > 2) {
                // An edge may be anywhere between two samples, so both must clear the higher.
                float edge = Math.max(top, lastTop);
                needed = Math.max(needed, Math.max((edge - path) / arch, (edge - lastPath) / lastArch));
            }
            lastTop = top;
            lastPath = path;
            lastArch = arch;
        }
        return Scalars.clamp(needed - lift, 0, 0.35f * leg);
    }

    /** The rise over run along a level direction, on the surface last hit. */
    private float gradient(Vector3fc direction) {
        return -normal.dot(direction) / Math.max(0.2f, normal.dot(axes.up()));
    }

    float height(Vector3fc point, Vector3fc direction, float distance, float near) {
        axes.withHeight(point.fma(distance, direction, origin), near + leg);
        if (ground != null
                && ground.raycast(origin, down, 2 * leg, layers, hit)
                && Float.isFinite(hit.distance())
                && Vectors.normalize(normal.set(hit.normal()))) {
            return near + leg - hit.distance();
        }
        normal.set(axes.up());
        return near;
    }
}
