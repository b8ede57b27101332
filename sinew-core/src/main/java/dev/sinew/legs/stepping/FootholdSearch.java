package dev.sinew.legs.stepping;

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
public final class FootholdSearch {
    /** The tangent of the steepest tilt of a foot, 35°. */
    private static final float MAX_TILT = 0.7f;
    /** The least cosine that a slope is divided by, which keeps a wall's gradient finite. */
    private static final float MIN_COSINE = 0.2f;
    /** In leg lengths: how far heel and toe are from the ankle on a foot with no known sole. */
    public static final float POINT_SOLE = 0.03f;

    // Finding a foothold. More places find a whole stair more often, and each costs three rays.
    /** How many places are tried ahead of the ideal spot and behind it, and how many of them span one sole. */
    private static final int SHIFTS = 6, SHIFTS_PER_SOLE = 8;
    /** In leg lengths: a place this even ends the search, and one more uneven than the second straddles an edge. */
    private static final float EVEN = 0.03f, EDGE = 0.06f;
    /** In leg lengths: how much more even a place must be to win over a nearer one. */
    private static final float MIN_GAIN = 0.01f;
    /** How much a drop under heel or toe counts beside a riser there. A shoe that fits no tread sticks out over the drop. */
    private static final float OVERHANG = 0.7f;
    /** In sole lengths: half the sole, with a margin that keeps it off the very edge. */
    private static final float HALF_SOLE = 0.53f;

    // Clearing what lies between two footholds.
    /** The parts into which a swing is cut. More find thinner obstacles, and each costs two rays. */
    private static final int SWING_SAMPLES = 20;
    /** In leg lengths: the most that a swing is raised. More clears higher obstacles, but folds the leg further. */
    private static final float MAX_CLEARANCE = 0.35f;

    // Measuring the slope, in leg lengths. A shorter run reacts sooner, but takes one stair for a steep hill.
    /** The run that a slope is measured over. */
    private static final float SLOPE_RUN = 1.1f;
    /** Where the run ahead starts, and where the run under the body starts and ends. */
    private static final float AHEAD_FROM = -0.1f, UNDER_FROM = -0.7f, UNDER_TO = 0.4f;

    /** In leg lengths: the longest way over which stairs stay within reach of one ray, and the most such parts of a way. */
    private static final float LONGEST_PART = 0.9f;

    private static final int MAX_PARTS = 8;

    /** In leg lengths: the highest start and the length of the rays that first find the floor. */
    private static final float HIGHEST_RAY = 1e4f, LONGEST_RAY = 1e5f;
    /** Each of those rays starts this many times higher than the last. */
    private static final float RAY_GROWTH = 8;

    public @Nullable Ground ground;

    public int layers = Ground.ALL_LAYERS;
    /** How far the sole reaches behind the ankle, and ahead of it. */
    public float heel, toe;

    private final Axes axes;
    private final float legLength;
    private final Vector3f down;
    private final GroundHit hit = new GroundHit();
    private final Vector3f origin = new Vector3f();
    private final Vector3f normal = new Vector3f();
    private final Vector3f ahead = new Vector3f();
    private final Vector3f spot = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    FootholdSearch(Axes axes, float legLength) {
        this.axes = axes;
        this.legLength = legLength;
        down = axes.up().negate(new Vector3f());
        heel = POINT_SOLE * legLength;
        toe = POINT_SOLE * legLength;
    }

    /** The ground's height at a point, however far above or below; the point's own if there is none. */
    float floorAt(Vector3fc point) {
        Ground surface = ground;
        for (float above = legLength; surface != null && above < HIGHEST_RAY * legLength; above *= RAY_GROWTH) {
            if (surface.raycast(point.fma(above, axes.up(), origin), down, LONGEST_RAY * legLength, layers, hit)) {
                return origin.dot(axes.up()) - hit.distance();
            }
        }
        return point.dot(axes.up());
    }

    /** Takes a point to the height of the ground that is reached by going straight to it from another, on the ground. */
    void followGround(Vector3fc from, Vector3f to) {
        float height = from.dot(axes.up()), length = axes.withHeight(to, height).distance(from);
        int parts = Math.min(MAX_PARTS, (int) (length / (LONGEST_PART * legLength)));
        to.sub(from, ahead);
        for (int i = 1; i <= parts; i++) {
            height = height(from, ahead, i / (parts + 1f), height);
        }
        axes.withHeight(to, height);
    }

    /** The steepness of the ground at a point or a stride ahead, whichever is more, as rise over run. */
    float slope(Vector3fc point, Vector3fc direction) {
        float near = point.dot(axes.up());
        float coming =
                height(point, direction, legLength, near) - height(point, direction, AHEAD_FROM * legLength, near);
        float here = height(point, direction, UNDER_TO * legLength, near)
                - height(point, direction, UNDER_FROM * legLength, near);
        return Math.max(Math.abs(coming), Math.abs(here)) / (SLOPE_RUN * legLength);
    }

    /** Finds the foothold nearest an ideal spot at which the whole sole lies on one surface. Its heading must be set. */
    void fit(Vector3fc idealSpot, Foothold dest) {
        Rotations.rotate(axes.heading(dest.heading, turn), axes.forward(), ahead);
        float near = idealSpot.dot(axes.up()), length = heel + toe;
        float bestShift = 0, leastUneven = Float.POSITIVE_INFINITY;
        for (int i = 0; i <= 2 * SHIFTS && leastUneven > EVEN * legLength; i++) {
            int places = (i + 1) / 2;
            float shift = (i % 2 == 0 ? places : -places) * length / SHIFTS_PER_SOLE;
            float uneven = unevenness(idealSpot, shift, near);
            if (uneven < leastUneven - MIN_GAIN * legLength) {
                leastUneven = uneven;
                bestShift = shift;
            }
        }
        idealSpot.fma(bestShift, ahead, dest.position);
        float back = height(dest.position, ahead, -heel, near), front = height(dest.position, ahead, toe, near);
        float middle = height(dest.position, ahead, 0.5f * (toe - heel), near);
        float rise = leastUneven > EDGE * legLength ? 0 : Scalars.clamp((front - back) / length, -MAX_TILT, MAX_TILT);
        axes.up().cross(ahead, spot);
        float bank = Scalars.clamp(gradient(spot), -MAX_TILT, MAX_TILT);
        dest.normal.set(axes.up()).fma(-rise, ahead).fma(-bank, spot).normalize();
        float highest = Math.max(middle - rise * 0.5f * (toe - heel), Math.max(back + rise * heel, front - rise * toe));
        axes.withHeight(dest.position, highest);
    }

    /** How far heel and toe, with a margin, are off the plane of the ground under the middle of the sole. */
    private float unevenness(Vector3fc idealSpot, float shift, float near) {
        float centre = shift + 0.5f * (toe - heel), half = HALF_SOLE * (heel + toe);
        float middle = height(idealSpot, ahead, centre, near);
        float rise = gradient(ahead) * half;
        float front = height(idealSpot, ahead, centre + half, near) - middle - rise;
        float back = height(idealSpot, ahead, centre - half, near) - middle + rise;
        return Math.max(Math.max(front, back), -OVERHANG * Math.min(front, back));
    }

    /** How much higher than {@code lift} a swing must arch for heel and toe to pass over what lies between. */
    float clearance(Foothold from, Foothold to, float lift) {
        float start = from.position.dot(axes.up()), rise = to.position.dot(axes.up()) - start;
        Rotations.rotate(axes.heading(to.heading, turn), axes.forward(), ahead);
        float needed = 0, lastTop = 0, lastPath = 0, lastArch = 0;
        for (int i = 2; ground != null && i < SWING_SAMPLES - 1; i++) {
            float swing = (float) i / SWING_SAMPLES, along = SwingPath.along(rise / legLength, swing);
            float path = start + SwingPath.risen(rise, swing);
            from.position.lerp(to.position, along, spot);
            from.normal.lerp(to.normal, along, normal);
            float tilt = gradient(ahead);
            float top = Math.max(
                    height(spot, ahead, -heel, path) + tilt * heel, height(spot, ahead, toe, path) - tilt * toe);
            float arch = SwingPath.arch(swing);
            if (i > 2) {
                // An edge may be anywhere between two samples, so both must clear the higher.
                float edge = Math.max(top, lastTop);
                needed = Math.max(needed, Math.max((edge - path) / arch, (edge - lastPath) / lastArch));
            }
            lastTop = top;
            lastPath = path;
            lastArch = arch;
        }
        return Scalars.clamp(needed - lift, 0, MAX_CLEARANCE * legLength);
    }

    /** The rise over run along a level direction, on the surface last hit. */
    private float gradient(Vector3fc direction) {
        return -normal.dot(direction) / Math.max(MIN_COSINE, normal.dot(axes.up()));
    }

    /** The ground's height at a distance from a point, within a leg's length of the height {@code near}; else that. */
    float height(Vector3fc point, Vector3fc direction, float distance, float near) {
        axes.withHeight(point.fma(distance, direction, origin), near + legLength);
        if (ground != null
                && ground.raycast(origin, down, 2 * legLength, layers, hit)
                && Float.isFinite(hit.distance())
                && Vectors.normalize(normal.set(hit.normal()))) {
            return near + legLength - hit.distance();
        }
        normal.set(axes.up());
        return near;
    }
}
