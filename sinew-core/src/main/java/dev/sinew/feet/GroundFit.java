package dev.sinew.feet;

import static dev.sinew.legs.contact.Footprint.BALL;
import static dev.sinew.legs.contact.Footprint.HEEL;
import static dev.sinew.legs.contact.Footprint.POINTS;
import static dev.sinew.legs.contact.Footprint.TOE;

import dev.sinew.legs.contact.Footprint;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.smoothing.DirectionDamper;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** How the ground under one foot makes it lean and rise. */
final class GroundFit {
    /** Heel and toe are on one slope if each lies within this many leg lengths of the other's plane. */
    private static final float ONE_SLOPE = 0.02f;
    /** In leg lengths: the flesh round the ankle joint, which is kept out of the ground. */
    private static final float ANKLE_RADIUS = 0.04f;

    /** In leg lengths: how deep a clip may sink a sole. Soles are estimates, and less than this is left as it is. */
    static final float MAX_SINK = 0.02f;

    private final GroundSample back = new GroundSample();
    private final GroundSample front = new GroundSample();
    private final GroundSample crest = new GroundSample();
    /** For the sole's points and then the ankle, which leads them all when the foot points down. */
    private final GroundTrack[] tracks = {new GroundTrack(), new GroundTrack(), new GroundTrack(), new GroundTrack()};

    private final DirectionDamper slope = new DirectionDamper();

    /** Whether {@link #lean} found one plane from heel to toe. */
    private boolean oneSlope;
    /** What {@link #rise} last found before smoothing; -∞ with no ground. */
    private float supported;

    private final Vector3f normal = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    /** The ground that {@link #lean} found. */
    GroundSample surface() {
        return front.found ? front : back;
    }

    /** The turn that leans the foot with the ground, where it stands when moved by {@code offset}. */
    Quaternionf lean(GroundProbe probe, SolveContext context, Footprint foot, Vector3fc offset, Quaternionf dest) {
        probe.probe(foot.points[HEEL].add(offset, scratch), back);
        probe.probe(foot.points[TOE].add(offset, scratch), front);
        oneSlope = back.found
                && front.found
                && Math.abs(front.point.sub(back.point, scratch).dot(front.normal)) < ONE_SLOPE * probe.legLength
                && Math.abs(scratch.dot(back.normal)) < ONE_SLOPE * probe.legLength;
        if (!back.found || !front.found) {
            normal.set(surface().standingNormal(probe.up));
        } else if (oneSlope) {
            back.normal.add(front.normal, normal);
        } else {
            back.standingNormal(probe.up).add(front.standingNormal(probe.up), normal);
        }
        // Smoothed in the world, so that a character that turns on a slope has no lag.
        Vectors.normalize(probe.placement.normalToWorld(normal, normal));
        Vector3fc smoothed = context.fresh ? slope.snap(normal) : slope.follow(normal, context.halfLife, context.dt);
        Vectors.normalize(probe.placement.normalToModel(smoothed, normal));
        float angle = Rotations.angle(Rotations.fromTo(probe.up, normal, dest));
        float lean = Math.min(angle * context.tilt, context.maxTilt);
        return lean > 1e-6f ? Rotations.scale(dest, lean / angle, dest) : dest.identity();
    }

    /**
     * How far the foot must rise for the nearest of its points to clear the ground as the clip's lowest clears the
     * floor.
     */
    float rise(GroundProbe probe, SolveContext context, Footprint foot, boolean smoothed) {
        supported = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < tracks.length; i++) {
            if (probe.probe(i < POINTS ? foot.points[i] : foot.ankle, tracks[i].sample)) {
                supported = Math.max(supported, tracks[i].sample.height - groundAtTouch(probe, foot, i));
            }
        }
        float rise = Float.NEGATIVE_INFINITY;
        for (int i = 0; i < tracks.length; i++) {
            float touch = groundAtTouch(probe, foot, i);
            if (!tracks[i].sample.found && supported > Float.NEGATIVE_INFINITY) {
                // A point out over a ledge goes with the rest of the foot.
                tracks[i].sample.height = supported + touch;
            }
            rise = Math.max(rise, tracks[i].follow(probe, context, Math.max(0, foot.clearance), smoothed) - touch);
        }
        return Math.abs(rise) >= probe.noise() && Float.isFinite(rise) ? rise : 0;
    }

    /** After {@link #rise}: how much more the parts of a shoe between and above the points of its sole need. */
    float shoeSurplus(GroundProbe probe, Footprint foot, ShoeProbe shoe) {
        float cap = oneSlope && probe.hasGround() && probe.liftsSoles
                ? shoe.capRise(probe, foot, surface())
                : Float.NEGATIVE_INFINITY;
        float surplus = Math.max(cap, crestRise(probe, foot)) - supported;
        return surplus > probe.noise() && Float.isFinite(surplus) ? surplus : 0;
    }

    /** The rise that keeps the sole off a crest between heel and toe, such as a ramp's top; -∞ where there is none. */
    private float crestRise(GroundProbe probe, Footprint foot) {
        Vectors.reject(front.point.sub(back.point, scratch), probe.up, scratch);
        float fromBack = back.riseOver(scratch, probe.up), fromFront = front.riseOver(scratch, probe.up);
        // Where the planes under heel and toe meet, as a share of the way between them.
        float share = (front.height - back.height - fromFront) / (fromBack - fromFront);
        if (!(back.found && front.found && fromBack - fromFront > ONE_SLOPE * probe.legLength && share > 0 && share < 1)
                || !probe.probe(scratch.mul(share).add(back.point), crest)) {
            return Float.NEGATIVE_INFINITY;
        }
        float toBall = foot.points[BALL].distance(foot.points[HEEL]);
        float toToe = foot.points[BALL].distance(foot.points[TOE]), pastBall = share * (toBall + toToe) - toBall;
        return crest.height
                - Scalars.lerp(
                        groundAtTouch(probe, foot, BALL),
                        groundAtTouch(probe, foot, pastBall > 0 ? TOE : HEEL),
                        pastBall > 0 ? pastBall / toToe : -pastBall / Math.max(toBall, probe.noise()));
    }

    /** The height of ground at which this point starts to push the foot up. */
    static float groundAtTouch(GroundProbe probe, Footprint foot, int point) {
        float deepest = probe.hasGround() && probe.liftsSoles ? -MAX_SINK * probe.legLength : Float.NEGATIVE_INFINITY;
        if (point == POINTS) {
            float kept = Math.min(foot.ankleClearance, Math.max(0, foot.clearance) + ANKLE_RADIUS * probe.legLength);
            return foot.ankle.dot(probe.up) - Math.max(kept, deepest);
        }
        float kept = Math.max(foot.clearance, Math.min(0, foot.clearances[point]));
        return foot.points[point].dot(probe.up) - Math.max(kept, deepest);
    }

    void visitState(StateVisitor visitor) {
        slope.visitState(visitor);
        for (GroundTrack track : tracks) {
            track.visitState(visitor);
        }
    }
}
