package dev.sinew.feet;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;

/**
 * The hips' level on steps: a ramp through the footholds, low enough for the feet at both ends of a stride. It is kept
 * in the world, so what the character's controller does with its floor does not show. All is in model units.
 */
final class PelvisPath {
    /** In seconds: the half-life with which the hips close on their ramp. */
    private static final float HALF_LIFE = 0.07f;
    /** The share of the ground's rise, from under the hips to a landing foot, by which they keep below the ramp. */
    private static final float CROUCH = 0.3f;
    /** The hips' top vertical speed, the clip's bob included: in leg lengths a second, or this multiple of the ramp's. */
    private static final float TOP_SPEED = 1.68f, TOP_SPEED_PER_RAMP = 1.55f;
    /** What that is multiplied by on a slope, which has no jolts to hide. Slower hips crouch on the way down. */
    private static final float SLOPE_SPEED = 1.6f;
    /** The least grade that that is reckoned with, since a single step hardly tilts the ramp. */
    private static final float LEAST_GRADE = 0.55f;
    /** The share of their top speed at which the hips plan to come down to a foothold. */
    private static final float PLANNED_SPEED = 0.6f;

    private boolean active;
    private float level, lastHipsHeight;

    /** The last level. */
    float level() {
        return level;
    }

    /** Whether the last level was the path's. */
    boolean isActive() {
        return active;
    }

    /**
     * The level for this frame.
     *
     * @param usual the level that the feet alone would give
     * @param unfolded the lowest at which no leg folds flat, which counts for more than reach
     * @param reachable the highest at which the standing feet can be reached
     * @param floorRise of the character's floor in this frame, less the ground's
     */
    float follow(
            PlacedLeg[] legs, SolveContext context, float usual, float unfolded, float reachable, float floorRise) {
        boolean carried = false;
        for (PlacedLeg leg : legs) {
            carried |= leg.carrier.active;
        }
        active = (active || carried) && !context.restarts;
        float bob = context.hipsHeight - lastHipsHeight;
        lastHipsHeight = context.hipsHeight;
        if (!active) {
            level = usual;
            return level;
        }
        Terrain terrain = context.terrain;
        float speed = context.travel.speed, dt = context.dt, leg = context.legLength;
        float topSpeed =
                Math.max(TOP_SPEED * leg, TOP_SPEED_PER_RAMP * Math.max(Math.abs(terrain.grade), LEAST_GRADE) * speed);
        topSpeed *= terrain.isSteep() && !terrain.hasSteps ? SLOPE_SPEED : 1;
        float onRamp = carried ? context.stridingShare : 0, lead = 0, ceiling = reachable;
        for (PlacedLeg each : legs) {
            lead += Math.max(0, each.contact.clock.lead()) * leg / legs.length;
            if (each.carrier.active && !each.contact.stands()) {
                float foothold = each.carrier.landingLevel - each.hipRise;
                ceiling = Math.min(ceiling, foothold + PLANNED_SPEED * topSpeed * each.contact.clock.timeToLand());
            }
        }
        float ramp = terrain.height - (legs.length > 2 ? 0 : CROUCH * Math.abs(terrain.grade) * lead);
        float goal = Scalars.lerp(usual, ramp, onRamp), last = level - floorRise;
        float next = goal + (last + onRamp * terrain.grade * speed * dt - goal) * Scalars.decay(HALF_LIFE, dt);
        float most = topSpeed * dt;
        level = Scalars.clamp(Math.max(unfolded, Math.min(next, ceiling)), last - most - bob, last + most - bob);
        active = Float.isFinite(level) && (carried || Math.abs(level - usual) > 1e-4f * leg);
        level = active ? level : usual;
        return level;
    }

    void visitState(StateVisitor visitor) {
        active = !visitor.isVersion(1) && visitor.flag(active);
        if (!visitor.isVersion(1)) {
            level = visitor.number(level);
            lastHipsHeight = visitor.number(lastHipsHeight);
        }
    }
}
