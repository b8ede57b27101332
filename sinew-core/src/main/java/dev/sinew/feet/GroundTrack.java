package dev.sinew.feet;

import dev.sinew.math.DirectionDamper;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Placement;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The ground under one foot, smoothed over time. Only steps are smoothed: what the slope foretold is followed at once,
 * so a foot does not lag into a hillside however fast it moves, nor behind a lift that carries the character.
 */
final class GroundTrack {
    /** Above the clip's floor, in model units. */
    float height;
    /** In model space, of unit length. */
    final Vector3f normal = new Vector3f();

    private final DirectionDamper lean = new DirectionDamper();
    /** The smoothed height less the true one. */
    private float lag;

    private float lastHeight;
    private float lastSurpriseRate;
    private boolean lastFound;
    // In the world.
    private final Vector3f lastPoint = new Vector3f();
    private final Vector3f lastNormal = new Vector3f();

    private final Vector3f point = new Vector3f();
    private final Vector3f travel = new Vector3f();

    /** Probes under {@code foot}, in model space, and returns whether there is ground. */
    boolean update(GroundProbe probe, Placement placement, Vector3fc foot, float halfLife, float dt, boolean fresh) {
        boolean found = probe.probe(foot);
        placement.pointToWorld(foot.fma(probe.height - foot.dot(probe.up), probe.up, point), point);
        if (fresh) {
            lag = 0;
            lastSurpriseRate = 0;
        } else {
            float surprise = found && lastFound ? unforetoldRise(probe, placement) : probe.height - lastHeight;
            lag = (lag - suddenPart(surprise, dt)) * Scalars.decay(halfLife, dt);
            lag = Math.abs(lag) < probe.noise() ? 0 : lag;
        }
        height = probe.height + lag;
        lastHeight = probe.height;
        lastFound = found;
        lastPoint.set(point);

        Vectors.normalize(placement.normalToWorld(probe.normal, lastNormal));
        Vector3fc leaning = fresh ? lean.snap(lastNormal) : lean.follow(lastNormal, halfLife, dt);
        Vectors.normalize(placement.normalToModel(leaning, normal));
        return found;
    }

    /** How far the ground's rise since the last frame lies outside what the slopes at the two ends would give. */
    private float unforetoldRise(GroundProbe probe, Placement placement) {
        float rise =
                placement.vectorToModel(point.sub(lastPoint, travel), travel).dot(probe.up);
        travel.fma(-rise, probe.up);
        Vectors.normalize(placement.normalToModel(lastNormal, normal));
        float before = riseAlong(normal, probe.up), after = riseAlong(probe.normal, probe.up);
        return rise - Scalars.clamp(rise, Math.min(before, after), Math.max(before, after));
    }

    private float riseAlong(Vector3fc slope, Vector3fc up) {
        return -slope.dot(travel) / Math.max(0.2f, slope.dot(up));
    }

    /** A surprise that goes on as in the last frame is ground that moves, and no step. */
    private float suddenPart(float surprise, float dt) {
        float steady = Scalars.clamp(lastSurpriseRate * dt, Math.min(0, surprise), Math.max(0, surprise));
        lastSurpriseRate = dt > 0 ? surprise / dt : lastSurpriseRate;
        return surprise - steady;
    }

    void visitState(StateVisitor visitor) {
        lean.visitState(visitor);
        lag = visitor.number(lag);
        lastHeight = visitor.number(lastHeight);
        lastSurpriseRate = visitor.number(lastSurpriseRate);
        lastFound = visitor.flag(lastFound);
        visitor.vector(lastPoint);
        visitor.vector(lastNormal);
    }
}
