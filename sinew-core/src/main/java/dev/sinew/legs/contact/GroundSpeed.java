package dev.sinew.legs.contact;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The velocity over the ground that a clip on the spot implies, measured as it plays: the opposite of that of the feet
 * that bear the body. {@link ClipContacts#groundVelocity} is the same with the whole clip in view. All is in model space.
 */
public final class GroundSpeed {
    /** In leg lengths above the lowest that a foot has lately been: where it bears fully, and no longer. */
    private static final float BEARS = 0.015f, FREE = 0.05f;
    /** The same for {@link #bearing}, which must cover a whole stance where the mean may keep to the sure part. */
    private static final float DOWN = 0.03f, CLEAR = 0.07f;
    /** As shares of the clip's speed: how fast a foot that is down goes with the ground where it starts to bear, and bears fully. */
    private static final float TURNING = -0.2f, FALLING_BEHIND = 0.05f;
    /** In leg lengths a second: a slower foot says less about which way the ground goes. */
    private static final float SURE_SPEED = 0.5f;
    /** In leg lengths a second: the pace at which that lowest height is forgotten. */
    private static final float FLOOR_RISE = 0.04f;
    /** In seconds of contact: the mean's half-life. Less follows a new clip sooner, but wavers within each step. */
    private static final float HALF_LIFE = 0.3f;

    /** The weight of about 0.1 s of contact, which is one stance of a run. */
    private static final float TRUSTED_WEIGHT = 0.2f;
    /** In seconds: the half-life of the drift that tells which way the planted feet go. */
    private static final float DRIFT_HALF_LIFE = 0.3f;
    /** In leg lengths a second: no foot is faster, unless its clip has jumped. */
    private static final float FASTEST = 30;

    private final Vector3fc up;
    private final float legLength;
    private final Vector3f[] lastCentres;
    private final float[] lastHeights;
    /** For each foot in the last frame: how far it was down, from 0 to 1, and its velocity at rate 1. */
    private final float[] downs;

    private final Vector3f[] velocities;
    private final Vector3f drift = new Vector3f();
    private final Vector3f sum = new Vector3f();
    private float weight, floor;

    private final Vector3f footVelocity = new Vector3f();

    public GroundSpeed(int feet, Vector3fc up, float legLength) {
        this.up = up;
        this.legLength = legLength;
        lastCentres = Stream.generate(Vector3f::new).limit(feet).toArray(Vector3f[]::new);
        lastHeights = new float[feet];
        downs = new float[feet];
        velocities = Stream.generate(Vector3f::new).limit(feet).toArray(Vector3f[]::new);
    }

    /** Forgets what it has measured. */
    public void reset() {
        drift.zero();
        sum.zero();
        weight = 0;
        floor = ContactRule.LOW;
    }

    /**
     * Takes in a frame. With no time, it only notes where the feet are.
     *
     * @param rate at which the clip is played, which is divided out
     */
    public void advance(FootBase[] bases, Footprint[] feet, float dt, float rate) {
        float lowest = Float.POSITIVE_INFINITY;
        for (Footprint foot : feet) {
            lowest = Math.min(lowest, height(foot));
        }
        floor = lowest < floor + FLOOR_RISE * dt ? lowest : Math.min(floor + FLOOR_RISE * dt, ContactRule.LOW);
        drift.mul(Scalars.decay(DRIFT_HALF_LIFE, dt));
        for (int i = 0; i < feet.length; i++) {
            float height = height(feet[i]);
            bases[i].centre.sub(lastCentres[i], footVelocity).div(dt);
            downs[i] = 0;
            if (dt > 0 && rate > 0 && footVelocity.length() < FASTEST * legLength) {
                weigh(Math.max(height, lastHeights[i]) - floor, height - lowest, dt, rate);
                downs[i] = 1 - Scalars.smoothstep(DOWN, CLEAR, (height + lastHeights[i]) / 2 - floor);
                footVelocity.div(rate, velocities[i]);
            }
            lastCentres[i].set(bases[i].centre);
            lastHeights[i] = height;
        }
    }

    /** What a clip sinks under its floor bears no more than what is on it. */
    private float height(Footprint foot) {
        return Math.max(0, foot.clearance / legLength);
    }

    private void weigh(float aboveFloor, float aboveLowest, float dt, float rate) {
        float down =
                (1 - Scalars.smoothstep(BEARS, FREE, aboveFloor)) * (1 - Scalars.smoothstep(0, BEARS, aboveLowest));
        // By time and not by distance: a foot that never lifts goes as far each way, but its stance takes longer.
        drift.fma(down * dt / Math.max(footVelocity.length(), SURE_SPEED * legLength), footVelocity);
        // A foot that skims the floor on its way forward bears nothing.
        float contact = footVelocity.dot(drift) >= 0 ? down * dt : 0;
        float kept = Scalars.decay(HALF_LIFE, contact * rate);
        sum.mul(kept).fma((kept - 1) / rate, footVelocity);
        weight = weight * kept + 1 - kept;
    }

    /** How much a foot was down and falling behind in the last frame, from 0 to 1, in a clip that has this velocity. */
    public float bearing(int foot, Vector3fc clipVelocity) {
        float share = -velocities[foot].dot(clipVelocity) / clipVelocity.lengthSquared();
        return share > TURNING ? downs[foot] * Scalars.smoothstep(TURNING, FALLING_BEHIND, share) : 0;
    }

    /** How far {@link #velocity} can be trusted, from 0 to 1. The first touch of a foot says little. */
    public float confidence() {
        return Scalars.smoothstep(0, TRUSTED_WEIGHT, weight);
    }

    /** At the clip's own rate, level, in model units a second; zero until a foot has been down. */
    public Vector3f velocity(Vector3f dest) {
        return weight > 0 ? Vectors.reject(sum.div(weight, dest), up, dest) : dest.zero();
    }

    public void visitState(StateVisitor visitor) {
        for (int i = 0; i < lastCentres.length; i++) {
            visitor.vector(lastCentres[i]);
            lastHeights[i] = visitor.number(lastHeights[i]);
        }
        visitor.vector(drift);
        visitor.vector(sum);
        weight = visitor.number(weight);
        floor = visitor.number(floor);
    }
}
