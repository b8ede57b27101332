package dev.sinew.legs.contact;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Watches a foot that nothing holds: how far the point that bears its weight slips over the ground, and how surely it is
 * planted by the {@link ContactRule}. Both answers are continuous, so no frame decides anything. All is in model space.
 */
public final class ContactDetector {
    /** In leg lengths above the sole's lowest point: where a point bears no weight any more. */
    private static final float UNLOADED = 0.04f;

    /** In leg lengths a second: points of a sole that are slower than this share the weight alike. */
    private static final float NEARLY_STILL = 0.1f;

    /** In seconds: how long the clip's own movement of the foot is remembered. */
    private static final float PEAK_SPEED_HALF_LIFE = 0.05f;

    /** A foot's speed over the ground counts for up to this many times its recent speed in the clip. */
    private static final float PEAK_SPEED_FACTOR = 4;

    /** The parts into which a frame is cut to sum the slip of a foot that lands or leaves within it. */
    private static final int RAMP_SAMPLES = 8;

    /** Over the ground in the last frame, level. */
    public final Vector3f slip = new Vector3f();

    /**
     * What holding by whole frames misses where the foot lands or leaves within one, level. Added to the slip that is
     * held, it makes the hold nearly the same at any frame rate.
     */
    public final Vector3f missed = new Vector3f();

    private final Vector3fc up;
    private final float legLength;
    private final Vector3f[] lastPoints = {new Vector3f(), new Vector3f(), new Vector3f()};
    private final float[] lastClearances = new float[Footprint.POINTS];
    private final Vector3f lastVelocity = new Vector3f();
    private float lastSpeed = Float.POSITIVE_INFINITY;

    /** The recent top speed in model space, in leg lengths a second. */
    private float peakSpeed;

    private final float[] loads = new float[Footprint.POINTS];
    private final Vector3f travel = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    /** @param up of unit length */
    public ContactDetector(Vector3fc up, float legLength) {
        this.up = up;
        this.legLength = legLength;
    }

    /** Starts with the foot at rest. */
    public void start(Footprint foot) {
        for (int i = 0; i < Footprint.POINTS; i++) {
            lastPoints[i].set(foot.points[i]);
            lastClearances[i] = foot.clearances[i];
        }
        peakSpeed = 0;
        lastSpeed = Float.POSITIVE_INFINITY;
    }

    /** How near the foot is to the clip's floor, from 0 to 1. It is planted as surely as this times its stillness. */
    public float lowness(Footprint foot) {
        return ContactRule.lowness(foot.clearance / legLength);
    }

    /**
     * Moves on by a frame that is longer than 0, and returns the foot's stillness, from 0 to 1.
     *
     * @param travels how far each point of the sole has moved over the ground
     * @param bodyTravel the same for the hips
     */
    public float advance(Footprint foot, Vector3fc[] travels, Vector3fc bodyTravel, float dt) {
        float toSpeed = 1 / (dt * legLength);
        float total = 0, climb = 0, inModel = 0;
        missed.zero();
        findSlip(foot, travels, dt);
        for (int i = 0; i < Footprint.POINTS; i++) {
            total += loads[i];
            climb += loads[i] * (foot.clearances[i] - lastClearances[i]);
            inModel += loads[i] * foot.points[i].distance(lastPoints[i]);
            lastPoints[i].set(foot.points[i]);
            lastClearances[i] = foot.clearances[i];
        }
        if (!(total > 0 && slip.isFinite())) {
            slip.zero();
            return 0;
        }
        peakSpeed = Math.max(inModel / total * toSpeed, peakSpeed * Scalars.decay(PEAK_SPEED_HALF_LIFE, dt));
        // A foot that the clip has kept still is standing, however the character is pushed about.
        float overGround = scratch.set(slip).fma(climb / total, up).length() * toSpeed;
        float speed = Math.min(overGround, PEAK_SPEED_FACTOR * peakSpeed);
        float limit =
                ContactRule.speedLimit(Vectors.reject(bodyTravel, up, travel).length() * toSpeed);
        findMissed(speed, limit, dt);
        missed.mul(lowness(foot));
        return ContactRule.stillness(speed, limit);
    }

    /** Works out just {@link #slip}, and returns it. */
    public Vector3fc findSlip(Footprint foot, Vector3fc[] travels, float dt) {
        float toSpeed = 1 / (dt * legLength), total = 0;
        slip.zero();
        for (int i = 0; i < Footprint.POINTS; i++) {
            Vectors.reject(travels[i], up, travel);
            // The weight is on what is lowest and, of a flat foot that swivels, on what moves least.
            float pace = NEARLY_STILL + travel.length() * toSpeed;
            float above = (foot.clearances[i] - foot.clearance) / legLength;
            loads[i] = (1 - Scalars.smoothstep(0, UNLOADED, above)) / (pace * pace);
            total += loads[i];
            slip.fma(loads[i], travel);
        }
        return slip.div(total);
    }

    /** The held slip with the speed as a ramp from the last frame's to this one's, less that with a jump between them. */
    private void findMissed(float speed, float limit, float dt) {
        Vector3f velocity = slip.div(dt, travel);
        float before = ContactRule.stillness(lastSpeed, limit), now = ContactRule.stillness(speed, limit);
        if (before != now && Float.isFinite(lastSpeed + speed)) {
            for (int i = 0; i < RAMP_SAMPLES; i++) {
                float share = (i + 0.5f) / RAMP_SAMPLES;
                float held = ContactRule.stillness(Scalars.lerp(lastSpeed, speed, share), limit);
                missed.fma(held / RAMP_SAMPLES, lastVelocity.lerp(velocity, share, scratch));
            }
            missed.fma(-before / 2, lastVelocity).fma(-now / 2, velocity).mul(dt);
        }
        lastVelocity.set(velocity);
        lastSpeed = speed;
    }

    /** The state of one point of the sole, which comes before {@link #visitState}'s. */
    public void visitPoint(int point, StateVisitor visitor) {
        visitor.vector(lastPoints[point]);
        lastClearances[point] = visitor.number(lastClearances[point]);
    }

    public void visitState(StateVisitor visitor) {
        peakSpeed = visitor.number(peakSpeed);
        visitor.vector(lastVelocity);
        lastSpeed = visitor.number(lastSpeed);
    }
}
