package dev.sinew.feet;

import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The ground under one point of a sole, smoothed over time. Only steps are smoothed: what the slope foretold is followed
 * at once, so a foot does not lag into a hillside however fast it moves, nor behind a lift. Nor may it lag into a stair,
 * so it starts to rise before it gets there.
 */
final class GroundTrack {
    /** How far ahead it looks for a step: in half-lives, and at most in leg lengths. */
    private static final float FORESIGHT = 2.5f, FARTHEST = 0.4f;

    /** The true ground, which the caller probes before each {@link #follow}. */
    final GroundSample sample = new GroundSample();

    private final StepLag lag = new StepLag();
    private final Trail trail = new Trail();
    private float lastHeight;
    private boolean lastFound;
    /** In the world. */
    private final Vector3f lastTread = new Vector3f();
    /** The ground came up by itself, unforeseeably, so the point rises out of it at the usual pace. */
    private boolean surfacing;

    private final Vector3f travel = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    /**
     * The smoothed height above the clip's floor, in model units.
     *
     * @param slack how far below the true height it may be before the point touches
     */
    float follow(GroundProbe probe, Frame frame, float slack) {
        Vector3fc up = probe.up;
        trail.moveTo(probe.placement, sample.point, travel)
                .sub(sample.carry(probe.placement, sample.point, frame.dt, scratch));
        float rise = travel.dot(up);
        float distance = travel.fma(-rise, up).length();
        if (frame.fresh) {
            lag.reset();
            surfacing = false;
        } else {
            boolean followed = sample.found && lastFound;
            Vectors.normalize(probe.placement.normalToModel(lastTread, scratch));
            float surprise = followed
                    ? GroundSample.unforetold(rise, travel, scratch, sample.tread(up), up)
                    : sample.height - lastHeight;
            lag.absorb(surprise, frame.dt, followed && distance >= probe.noise());
            lag.settle(frame.halfLife, frame.dt, probe.noise());
            surfacing = lag.value < -slack && (surfacing || !followed || distance < probe.noise());
            if (followed && !surfacing) {
                lag.value = Math.max(lag.value, rampAhead(probe, frame, distance) - slack);
            }
        }
        lastHeight = sample.height;
        lastFound = sample.found;
        probe.placement.normalToWorld(sample.tread(up), lastTread);
        return sample.height + lag.value;
    }

    private float rampAhead(GroundProbe probe, Frame frame, float distance) {
        if (frame.dt <= 0 || distance < probe.noise()) {
            return 0;
        }
        float scale = Math.min(FORESIGHT * frame.halfLife / frame.dt, FARTHEST * probe.legLength / distance);
        return Math.max(0, probe.rampToStep(sample, travel.mul(scale)));
    }

    void visitState(StateVisitor visitor) {
        lag.visitState(visitor);
        trail.visitState(visitor);
        lastHeight = visitor.number(lastHeight);
        lastFound = visitor.flag(lastFound);
        surfacing = visitor.flag(surfacing);
        visitor.vector(lastTread);
    }
}
