package dev.sinew.feet;

import dev.sinew.math.Scalars;
import org.joml.Vector3fc;

/**
 * Where a swinging foot is to land, and how fast it must rise or may fall on the way. Distances are along the body's
 * way from the middle of the sole, in model units.
 */
final class SwingPlan {
    /** In leg lengths: the farthest that a foothold is moved, and the gap that is kept to a riser. */
    private static final float MAX_SHIFT = 0.3f, RISER_GAP = 0.05f;
    /** In leg lengths: half the width of a shoe. */
    private static final float HALF_WIDTH = 0.06f;
    /** The share of half a sole that must be short of a drop. That keeps the ball on the tread. */
    private static final float SUPPORTED = 0.75f;
    /** What moving a foothold forward costs more than moving it back, since a long step lowers the hips. */
    private static final float LUNGE_COST = 0.25f;
    /** What a change of mind costs at the start of a swing and at its end, beside the shift's own length. */
    private static final float EARLY_CHANGE_COST = 0.3f, LATE_CHANGE_COST = 2;
    /** In leg lengths: how much further than it needs it scans, since the landing is a guess that changes. */
    private static final float SPARE = 0.1f;
    /** In seconds: a foot that is due or overdue comes down in this time. */
    static final float SHORTEST_TIME = 0.03f;

    /** From where the clip would land the foot to its foothold. */
    float shift;
    /** The height of that foothold. */
    float height;

    final GroundSurvey survey = new GroundSurvey();

    private final GroundProfile profile = survey.profile;
    private final GroundSample under = new GroundSample();
    private float distance, time;
    private float front, back, speed, clearance;

    /**
     * Chooses the foothold, and returns whether there are steps on the way.
     *
     * @param from the middle of the sole as it is placed
     * @param landing how far from there the clip would land it
     * @param lastShift what was chosen in the last frame
     */
    boolean choose(
            GroundProbe probe,
            Vector3fc way,
            FootContact foot,
            Vector3fc from,
            float landing,
            float lastShift,
            float dt) {
        float leg = probe.legLength, along = Math.abs(foot.base.heading.dot(way));
        float half = foot.base.halfLength * along + HALF_WIDTH * leg * Scalars.sqrt(Math.max(0, 1 - along * along));
        float margin = half + RISER_GAP * leg;
        float ahead = Math.max(0, landing) + margin + MAX_SHIFT * leg;
        if (!probe.probe(from, under)) {
            survey.forget();
            profile.begin(under.height);
        } else if (!survey.follow(probe, under, way, margin, ahead, dt)) {
            survey.scan(probe, under, way, margin, ahead, SPARE * leg);
        }
        float changeCost = Scalars.lerp(EARLY_CHANGE_COST, LATE_CHANGE_COST, foot.clock.progress());
        float leastCost = Float.POSITIVE_INFINITY, nearest = Float.NEGATIVE_INFINITY;
        boolean riserBehind = false;
        shift = 0;
        for (int i = profile.first; i <= profile.last; i++) {
            if (i < profile.last && !profile.isEdge(i)) {
                continue;
            }
            boolean riserAhead = i < profile.last && profile.height(i + 1) > profile.height(i);
            float farthest = i == profile.last
                    ? Float.POSITIVE_INFINITY
                    : profile.distance(i) - (riserAhead ? margin : SUPPORTED * half);
            // On a tread that is too short, the shoe sticks out over the drop rather than into the riser.
            float place = riserBehind
                    ? Math.max(nearest, Math.min(farthest, landing))
                    : Math.min(farthest, Math.max(nearest, landing));
            float moved = place - landing;
            float cost = Math.abs(moved) + LUNGE_COST * moved + changeCost * Math.abs(moved - lastShift);
            if (cost < leastCost && Math.abs(moved) <= MAX_SHIFT * leg) {
                leastCost = cost;
                shift = moved;
            }
            if (i < profile.last) {
                riserBehind = !riserAhead;
                nearest = profile.distance(i + 1) + (riserBehind ? margin : SUPPORTED * half);
            }
        }
        distance = Math.max(0, landing + shift);
        time = Math.max(SHORTEST_TIME, foot.clock.timeToLand());
        height = profile.heightAt(landing + shift);
        return survey.hasSteps(probe, margin, ahead);
    }

    /**
     * Notes how the foot is on its way.
     *
     * @param footFront how far it reaches ahead, and {@code footBack} behind, which is negative
     * @param footClearance what the clip has it above its floor
     */
    void locate(float footFront, float footBack, float footSpeed, float footClearance) {
        front = footFront;
        back = footBack;
        speed = Math.max(footSpeed, distance / time);
        clearance = footClearance;
    }

    /**
     * The next level on a taut path: straight to the foothold, unless an edge is in the way.
     *
     * @param level the height of the ground that the foot is carried over now
     * @param ceiling the level that it keeps under for as long as it can still clear each edge at {@code topSpeed}
     * @param tighter how far above that it may go for an edge. Rather than go higher, it waits at the riser
     * @param gradient of the slope under it, which it follows anyway
     */
    float next(float level, float ceiling, float tighter, float gradient, float topSpeed, float dt) {
        float rate = (height - gradient * distance - level) / Math.max(time, dt), least = Float.NEGATIVE_INFINITY;
        for (int i = profile.first; i < profile.last; i++) {
            float edge = profile.distance(i), top = Math.max(profile.height(i), profile.height(i + 1));
            boolean rises = profile.height(i + 1) > profile.height(i);
            if (profile.isEdge(i) && edge > back && edge < distance) {
                float way = Math.max(0, edge - (rises ? front : back));
                float until = Math.max(dt, way < speed * time ? way / speed : time);
                // The clip's own lift helps, but is gone by the time it lands.
                float over = top - gradient * edge - clearance * Math.max(0, 1 - until / time);
                rate = rises && way == 0 ? rate : Math.max(rate, (over - level) / until);
                least = rises ? Math.max(least, over - topSpeed * (until - dt)) : least;
            }
        }
        float unfolded = Scalars.lerp(level, ceiling, ceiling > level ? 1 : Math.min(1, dt / SHORTEST_TIME));
        return Math.max(Math.min(least, ceiling + tighter), Math.min(level + rate * dt, unfolded));
    }
}
