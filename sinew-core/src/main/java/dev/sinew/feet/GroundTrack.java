package dev.sinew.feet;

import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The ground's height under one point of a sole, smoothed over time. Only steps are smoothed. A change that the slope
 * or the ground's own velocity predicts is followed at once, so a foot does not sink into a hillside or trail a lift.
 * The height starts to rise ahead of a step up, so that the foot does not sink into that either.
 */
final class GroundTrack {
    /**
     * How far ahead it looks for a step: in half-lives, and at most in leg lengths. Further lifts the foot more gently,
     * but sooner than it needs.
     */
    private static final float LOOK_AHEAD = 2.5f, MAX_LOOK_AHEAD = 0.4f;

    /** The true ground, which the caller probes before each {@link #follow}. */
    final GroundSample sample = new GroundSample();

    private final StepSmoother lag = new StepSmoother();
    private final WorldMotion motion = new WorldMotion();
    /**
     * Seconds since a reset, up to the time that it looks ahead. It looks no further, so a start in motion is no jump.
     */
    private float age;

    private float lastSpeed;
    private float lastHeight;
    private boolean lastFound;
    /** The last normal of the surface, in the world. */
    private final Vector3f lastNormal = new Vector3f();
    /**
     * Whether the ground jumped up under the point with no warning. The point then rises out of it at the usual rate.
     */
    private boolean buried;

    private final Vector3f travel = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    /**
     * The smoothed height above the clip's floor, in model units.
     *
     * @param slack how far below the true height it may be before the point touches
     * @param smoothed false for the true height, from which smoothing then starts again
     */
    float follow(GroundProbe probe, SolveContext context, float slack, boolean smoothed) {
        Vector3fc up = probe.up;
        motion.moveTo(probe.placement, sample.point, travel)
                .sub(sample.displacement(probe.placement, sample.point, context.dt, scratch));
        float rise = travel.dot(up);
        float distance = travel.fma(-rise, up).length();
        if (context.fresh || !smoothed) {
            lag.reset();
            age = 0;
            lastSpeed = 0;
            buried = false;
        } else {
            boolean followed = sample.found && lastFound;
            Vectors.normalize(probe.placement.normalToModel(lastNormal, scratch));
            float jump = followed
                    ? GroundSample.beyondSlope(rise, travel, scratch, sample.standingNormal(up), up)
                    : sample.height - lastHeight;
            // A step down is smoothed from the instant at which its edge was crossed, whatever the frame rate. A point
            // that was not on its way already has jumped there, at the frame's start.
            boolean steppedDown = followed && jump < -GroundProbe.LOWEST_STEP * probe.legLength && lastSpeed > 0;
            float since = steppedDown ? context.dt * probe.shareToStep(sample, travel.negate(scratch)) : context.dt;
            lastSpeed = context.dt > 0 ? distance / context.dt : lastSpeed;
            if (since < context.dt) {
                lag.settle(context.halfLife, context.dt - since, probe.noise());
            }
            lag.absorb(jump, context.dt, followed && distance >= probe.noise());
            lag.settle(context.halfLife, since, probe.noise());
            age = Math.min(age + context.dt, LOOK_AHEAD * context.halfLife);
            buried = lag.value < -slack && (buried || !followed || distance < probe.noise());
            if (followed && !buried) {
                lag.value = Math.max(lag.value, rampAhead(probe, context, distance) - slack);
            }
        }
        lastHeight = sample.height;
        lastFound = sample.found;
        probe.placement.normalToWorld(sample.standingNormal(up), lastNormal);
        return sample.height + lag.value;
    }

    private float rampAhead(GroundProbe probe, SolveContext context, float distance) {
        if (context.dt <= 0 || distance < probe.noise()) {
            return 0;
        }
        float scale = Math.min(age / context.dt, MAX_LOOK_AHEAD * probe.legLength / distance);
        return Math.max(0, probe.rampToStep(sample, travel.mul(scale)));
    }

    void visitState(StateVisitor visitor) {
        lag.visitState(visitor);
        motion.visitState(visitor);
        lastHeight = visitor.number(lastHeight);
        lastFound = visitor.flag(lastFound);
        buried = visitor.flag(buried);
        visitor.vector(lastNormal);
        age = visitor.isVersion(1) ? Float.POSITIVE_INFINITY : visitor.number(age);
        lastSpeed = visitor.isVersion(1) ? 0 : visitor.number(lastSpeed);
    }
}
