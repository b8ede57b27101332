package dev.sinew.feet;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Leans and lowers the hips to suit the places that the feet have found. All is in model space. */
final class PelvisMotion {
    /** In leg lengths. Feet that are closer than this say little about the slope between them. */
    private static final float NARROW = 0.07f;
    /** In leg lengths: the most that the hips lag below their level. More is smoother, but crouches. */
    private static final float DEEPEST_SAG = 0.15f;
    /** What that is divided by for an animal, which stands with its legs folded already. */
    private static final float ANIMAL_SAG_DIVISOR = 3;
    /** The half-life with which the hips rise and the floor is smoothed, as a multiple of that of the feet. */
    private static final float RISE_HALF_LIVES = 2;

    private final int hips;
    private final PlacedLeg[] legs;
    private final PelvisPath path = new PelvisPath();
    /** The height of the character's floor, with the jumps that a controller makes on stairs smoothed out. */
    private final StepSmoother floor = new StepSmoother();

    /** How far the hips lag below their level. */
    private float sag;

    private float lastLevel;

    /** With {@link #levelY}, two level axes at right angles. */
    private final Vector3f levelX = new Vector3f();

    private final Vector3f levelY = new Vector3f();
    private final Vector3f centre = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    PelvisMotion(int hips, PlacedLeg[] legs) {
        this.hips = hips;
        this.legs = legs;
    }

    /** How far the hips were raised in the last frame. */
    float level() {
        return path.level();
    }

    /** Pitches and rolls the body with the plane that best fits the rise of the feet, and returns whether it did. */
    boolean lean(Pose pose, GroundProbe probe, SolveContext context, float share) {
        if (share <= 0) {
            return false;
        }
        Vector3fc up = probe.up;
        up.cross(Vectors.perpendicular(up, levelX), levelY);
        centre.zero();
        for (PlacedLeg leg : legs) {
            centre.fma(1f / legs.length, leg.foot.ankle);
        }
        // Least squares for rise = a x + b y + c, with the slopes drawn toward 0 where the feet stand in a line.
        float xx = legs.length * NARROW * NARROW, yy = xx, xy = 0, xr = 0, yr = 0;
        for (PlacedLeg leg : legs) {
            leg.foot.ankle.sub(centre, scratch).div(probe.legLength);
            float x = scratch.dot(levelX),
                    y = scratch.dot(levelY),
                    rise = (riseOf(leg, context) - riseOf(legs[0], context)) / probe.legLength;
            xx += x * x;
            yy += y * y;
            xy += x * y;
            xr += x * rise;
            yr += y * rise;
        }
        Vector3f uphill =
                levelX.mul(xr * yy - yr * xy).fma(yr * xx - xr * xy, levelY).div(xx * yy - xy * xy);
        float angle = Math.min(share * Trig.atan2(uphill.length(), 1), context.maxTilt);
        if (!(angle > 1e-6f && Vectors.normalize(uphill.cross(up)))) {
            return false;
        }
        Rotations.axisAngle(uphill, angle, turn);
        centre.zero();
        for (PlacedLeg leg : legs) {
            centre.fma(1f / legs.length, leg.hip);
        }
        Rotations.rotate(turn, pose.modelPosition(hips, scratch).sub(centre), scratch);
        pose.setModelPosition(hips, scratch.add(centre)).turnInModel(hips, turn);
        for (PlacedLeg leg : legs) {
            leg.followHips(pose);
        }
        return true;
    }

    /** On steps a striding body leans with their ramp, and does not rock with each foot. */
    private static float riseOf(PlacedLeg leg, SolveContext context) {
        float ramp = context.terrain.height + context.terrain.riseAt(leg.foot.ankle);
        return Scalars.lerp(leg.rise, ramp, context.terrain.hasSteps ? context.stridingShare : 0);
    }

    /**
     * Moves the hips up or down. They go with the lowest foot or, when feet are locked, stay over the
     * character's floor for as long as knees and heels can make up the difference. In a stride over steps
     * they keep to their {@link PelvisPath}.
     */
    void settle(Pose pose, GroundProbe probe, SolveContext context, BodyTracker body, boolean turned) {
        smoothFloor(probe, context, body.floorRise);
        float standingReach = Float.POSITIVE_INFINITY, unfolded = Float.NEGATIVE_INFINITY;
        float lowest = Float.POSITIVE_INFINITY, highest = Float.NEGATIVE_INFINITY, reachable = Float.POSITIVE_INFINITY;
        GroundSample surface = legs[0].surface();
        for (PlacedLeg leg : legs) {
            float legLevel = leg.unstretchedLevel(pose, probe.up);
            lowest = Math.min(lowest, legLevel);
            highest = Math.max(highest, legLevel);
            leg.hipRise = leg.rise - legLevel;
            if (context.lock || turned || leg.isMoved() || path.isActive()) {
                float legReach = leg.highestLevel(pose, probe, context.lock);
                reachable = Math.min(reachable, legReach);
                unfolded = leg.carrier.active ? Math.max(unfolded, leg.lowestLevel(pose, probe)) : unfolded;
                standingReach = leg.isCarriedInTheAir() ? standingReach : Math.min(standingReach, legReach);
            }
            surface = surface.found ? surface : leg.surface();
        }
        float level = Math.min(reachable, context.lock ? Scalars.clamp(floor.value, lowest, highest) : lowest);
        float carried = surface.displacement(probe.placement, surface.point, context.dt, scratch)
                .dot(probe.up);
        float risen = surface.found ? body.floorRise - carried + level - lastLevel : 0;
        sag = context.fresh ? 0 : sagAfter(risen, context, probe);
        lastLevel = level;
        level = path.follow(legs, context, level - sag, unfolded, standingReach, body.climb);
        if (Math.abs(level) >= probe.noise()) {
            pose.vectorFromModel(pose.skeleton().parent(hips), probe.up.mul(level, centre), scratch);
            pose.setTranslation(hips, scratch.add(pose.translation(hips, centre)));
            for (PlacedLeg leg : legs) {
                leg.followHips(pose);
            }
        }
    }

    private void smoothFloor(GroundProbe probe, SolveContext context, float floorRise) {
        if (context.fresh) {
            floor.reset();
        } else {
            floor.absorb(floorRise, context.dt, true);
            floor.settle(RISE_HALF_LIVES * context.halfLife, context.dt, probe.noise());
        }
    }

    /**
     * Hips must drop at once, for a foot to reach, but rise with a lag. That rounds off their bobbing on rough ground.
     */
    private float sagAfter(float risen, SolveContext context, GroundProbe probe) {
        float halfLife = RISE_HALF_LIVES * context.halfLife;
        float next = sag * Scalars.decay(halfLife, context.dt) + risen * Scalars.decay(halfLife, context.dt / 2);
        float deepest = DEEPEST_SAG * probe.legLength / (legs.length > 2 ? ANIMAL_SAG_DIVISOR : 1);
        return next >= probe.noise() ? Math.min(next, deepest) : 0;
    }

    void visitState(StateVisitor visitor) {
        path.visitState(visitor);
        floor.visitState(visitor);
        sag = visitor.number(sag);
        lastLevel = visitor.number(lastLevel);
    }
}
