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
    private final WorldMotion hipsMotion = new WorldMotion();
    private final WorldMotion floorMotion = new WorldMotion();
    /** The height of the character's floor, with the jumps that a controller makes on stairs smoothed out. */
    private final StepSmoother floor = new StepSmoother();

    /** How far the hips lag below their level. */
    private float sag;
    /** How far the character's floor rose in the world in this frame. */
    private float floorRise;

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

    /** Notes how the character has moved through the world. */
    void track(Pose pose, GroundProbe probe, SolveContext context) {
        hipsMotion.moveTo(probe.placement, pose.modelPosition(hips, centre), context.bodyTravel);
        floorRise = floorMotion.moveTo(probe.placement, centre.zero(), scratch).dot(probe.up);
        if (context.fresh) {
            floor.reset();
        } else {
            floor.absorb(floorRise, context.dt, true);
            floor.settle(RISE_HALF_LIVES * context.halfLife, context.dt, probe.noise());
        }
    }

    /** Pitches and rolls the body with the plane that best fits the rise of the feet, and returns whether it did. */
    boolean lean(Pose pose, GroundProbe probe, float share, float maxTilt) {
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
            float x = scratch.dot(levelX), y = scratch.dot(levelY), rise = (leg.rise - legs[0].rise) / probe.legLength;
            xx += x * x;
            yy += y * y;
            xy += x * y;
            xr += x * rise;
            yr += y * rise;
        }
        Vector3f uphill =
                levelX.mul(xr * yy - yr * xy).fma(yr * xx - xr * xy, levelY).div(xx * yy - xy * xy);
        float angle = Math.min(share * Trig.atan2(uphill.length(), 1), maxTilt);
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

    /**
     * Moves the hips up or down. They go with the lowest foot or, when feet are locked, stay over the
     * character's floor for as long as knees and heels can make up the difference.
     */
    void settle(Pose pose, GroundProbe probe, SolveContext context, boolean turned) {
        float lowest = Float.POSITIVE_INFINITY, highest = Float.NEGATIVE_INFINITY, reachable = Float.POSITIVE_INFINITY;
        GroundSample surface = legs[0].surface();
        for (PlacedLeg leg : legs) {
            float legLevel = leg.unstretchedLevel(pose, probe.up);
            lowest = Math.min(lowest, legLevel);
            highest = Math.max(highest, legLevel);
            if (context.lock || turned || !leg.lock.offset.equals(0, 0, 0)) {
                reachable = Math.min(reachable, leg.highestLevel(pose, probe, context.lock));
            }
            surface = surface.found ? surface : leg.surface();
        }
        float level = Math.min(reachable, context.lock ? Scalars.clamp(floor.value, lowest, highest) : lowest);
        float carried = surface.displacement(probe.placement, surface.point, context.dt, scratch)
                .dot(probe.up);
        float risen = surface.found ? floorRise - carried + level - lastLevel : 0;
        sag = context.fresh ? 0 : sagAfter(risen, context, probe);
        lastLevel = level;
        level -= sag;
        if (Math.abs(level) >= probe.noise()) {
            pose.vectorFromModel(pose.skeleton().parent(hips), probe.up.mul(level, centre), scratch);
            pose.setTranslation(hips, scratch.add(pose.translation(hips, centre)));
            for (PlacedLeg leg : legs) {
                leg.followHips(pose);
            }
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
        hipsMotion.visitState(visitor);
        floorMotion.visitState(visitor);
        floor.visitState(visitor);
        sag = visitor.number(sag);
        lastLevel = visitor.number(lastLevel);
    }
}
