package dev.sinew.feet;

import static dev.sinew.feet.Footprint.POINTS;
import static dev.sinew.math.Scalars.smoothstep;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Watches a foot that nothing holds: how far the point that bears its weight slips over the ground, and whether it is
 * low and slow enough to be standing. Both answers are continuous, so no frame decides anything.
 */
final class ContactSensor {
    /** In leg lengths over the clip's floor. Captured feet often stand well above it. */
    private static final float LOW = 0.12f, HIGH = 0.2f;
    /** A foot stands below this many leg lengths a second plus a share of the body's speed, and swings at twice that. */
    private static final float SLOW = 0.3f, SHARE_OF_BODY = 0.15f;
    /** In leg lengths above the sole's lowest point: where a point bears no weight any more. */
    private static final float UNLOADED = 0.04f;
    /** In seconds: how long the clip's own movement of the foot is remembered. */
    private static final float STIR_HALF_LIFE = 0.05f;

    private static final int RAMP_SAMPLES = 8;

    /** Over the ground in the last frame, level and along model axes. */
    final Vector3f slip = new Vector3f();

    /**
     * What holding by whole frames misses where the foot lands or leaves within one, level and along model axes. Added
     * to the slip that is held, it makes the hold nearly the same at any frame rate.
     */
    final Vector3f missed = new Vector3f();

    private final Vector3f lastVelocity = new Vector3f();
    private float lastSpeed = Float.POSITIVE_INFINITY;

    private final Trail[] trails = {new Trail(), new Trail(), new Trail()};
    private final Vector3f[] lastPoints = {new Vector3f(), new Vector3f(), new Vector3f()};
    private final float[] lastClearances = new float[POINTS];
    /** The recent top speed in model space, in leg lengths a second. */
    private float stir;

    private final Vector3f travel = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    /** Starts with the foot at rest, and returns how surely it stands, from 0 to 1. */
    float start(GroundProbe probe, Footprint foot) {
        for (int i = 0; i < POINTS; i++) {
            trails[i].moveTo(probe.placement, foot.points[i], travel);
            lastPoints[i].set(foot.points[i]);
            lastClearances[i] = foot.clearances[i];
        }
        stir = 0;
        lastSpeed = Float.POSITIVE_INFINITY;
        return lowness(probe, foot);
    }

    /** Moves on by a frame that is longer than 0, and returns how surely the foot stands, from 0 to 1. */
    float sense(GroundProbe probe, Frame frame, Footprint foot, GroundSample surface, Vector3fc offset) {
        float toSpeed = 1 / (frame.dt * probe.legLength);
        float total = 0, climb = 0, inModel = 0;
        slip.zero();
        missed.zero();
        for (int i = 0; i < POINTS; i++) {
            trails[i]
                    .moveTo(probe.placement, foot.points[i], travel)
                    .sub(surface.carry(probe.placement, foot.points[i].add(offset, scratch), frame.dt, scratch));
            // The weight is on what is lowest and, of a flat foot that swivels, on what moves least.
            float pace = 0.1f + Vectors.reject(travel, probe.up, travel).length() * toSpeed;
            float above = (foot.clearances[i] - foot.clearance) / probe.legLength;
            float load = (1 - smoothstep(0, UNLOADED, above)) / (pace * pace);
            total += load;
            slip.fma(load, travel);
            climb += load * (foot.clearances[i] - lastClearances[i]);
            inModel += load * foot.points[i].distance(lastPoints[i]);
            lastPoints[i].set(foot.points[i]);
            lastClearances[i] = foot.clearances[i];
        }
        if (!(total > 0 && slip.div(total).isFinite())) {
            slip.zero();
            return 0;
        }
        stir = Math.max(inModel / total * toSpeed, stir * Scalars.decay(STIR_HALF_LIFE, frame.dt));
        // A foot that the clip has kept still is standing, however the character is pushed about.
        float speed = Math.min(scratch.set(slip).fma(climb / total, probe.up).length() * toSpeed, 4 * stir);
        frame.bodyTravel.sub(surface.carry(probe.placement, foot.ankle, frame.dt, scratch), travel);
        float bodySpeed = Vectors.reject(travel, probe.up, travel).length() * toSpeed;
        // No gait is as fast as a clip that loops back to its start.
        float slow = SLOW + SHARE_OF_BODY * Math.min(bodySpeed, 8);
        findMissed(speed, slow, frame.dt);
        missed.mul(lowness(probe, foot));
        return lowness(probe, foot) * stillness(speed, slow);
    }

    /** The held slip with the speed as a ramp from the last frame's to this one's, less that with a jump between them. */
    private void findMissed(float speed, float slow, float dt) {
        Vector3f velocity = slip.div(dt, travel);
        float before = stillness(lastSpeed, slow), now = stillness(speed, slow);
        if (before != now && Float.isFinite(lastSpeed + speed)) {
            for (int i = 0; i < RAMP_SAMPLES; i++) {
                float share = (i + 0.5f) / RAMP_SAMPLES;
                float held = stillness(Scalars.lerp(lastSpeed, speed, share), slow);
                missed.fma(held / RAMP_SAMPLES, lastVelocity.lerp(velocity, share, scratch));
            }
            missed.fma(-before / 2, lastVelocity).fma(-now / 2, velocity).mul(dt);
        }
        lastVelocity.set(velocity);
        lastSpeed = speed;
    }

    private static float stillness(float speed, float slow) {
        return 1 - smoothstep(slow, 2 * slow, speed);
    }

    private static float lowness(GroundProbe probe, Footprint foot) {
        return 1 - smoothstep(LOW, HIGH, foot.clearance / probe.legLength);
    }

    void visitState(StateVisitor visitor) {
        for (int i = 0; i < POINTS; i++) {
            trails[i].visitState(visitor);
            visitor.vector(lastPoints[i]);
            lastClearances[i] = visitor.number(lastClearances[i]);
        }
        stir = visitor.number(stir);
        visitor.vector(lastVelocity);
        lastSpeed = visitor.number(lastSpeed);
    }
}
