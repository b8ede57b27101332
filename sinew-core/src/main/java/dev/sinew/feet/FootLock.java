package dev.sinew.feet;

import static dev.sinew.math.Scalars.smoothstep;

import dev.sinew.legs.contact.ContactDetector;
import dev.sinew.legs.contact.Footprint;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;

/**
 * Holds a planted foot by cancelling each frame's slip of the point that bears its weight. So the foot still rolls as
 * the clip has it, about a heel or toe that stays put. It blends back to its animated position while it is in the air
 * or, if it is dragged too far first, in a quick catch-up step.
 */
final class FootLock {
    /**
     * In seconds: the half-life of the offset in the air, and the time in which that decay reaches its full rate.
     * Shorter ones jerk the foot; longer ones leave an offset when it lands.
     */
    private static final float RELEASE_HALF_LIFE = 0.06f, RELEASE_ONSET = 0.08f;
    /**
     * The catch-up step's duration in seconds, and its height in leg lengths. A quicker one is less late, but more
     * abrupt.
     */
    private static final float STEP_TIME = 0.25f, STEP_HEIGHT = 0.05f;

    /** The {@link #strain} at which feet that are dragged together start to take turns. */
    static final float EARLY_STEP_STRAIN = 0.6f;

    /** In radians: how far a held foot may be twisted from its animated heading before it steps. */
    private static final float MAX_YAW = Trig.radians(40);

    Contact given = Contact.DETECT;
    /** From the animated foot to the held one: level, in model space. */
    final Vector3f offset = new Vector3f();
    /** The same for its heading, about up. */
    float yaw;
    /** How firmly it is held, from 0 to 1. */
    float grip;

    private final ContactDetector detector;
    private final WorldMotion[] motions = {new WorldMotion(), new WorldMotion(), new WorldMotion()};
    private final Vector3f[] travels = {new Vector3f(), new Vector3f(), new Vector3f()};
    private final Vector3f worldOffset = new Vector3f();
    /** Where a level axis of the model pointed in the world. */
    private final Vector3f lastHeading = new Vector3f();
    /** How far the release has set in, from 0 to 1. */
    private float release;
    /** The progress of the catch-up step, from 0 to 1. It is 1 when there is none. */
    private float stepProgress = 1;

    /** Whether the last frame was recorded, so that this one can be compared with it. */
    private boolean hasLastFrame;

    private final Vector3f axis = new Vector3f();
    private final Vector3f heading = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    FootLock(GroundProbe probe) {
        detector = new ContactDetector(probe.up, probe.legLength);
    }

    /** Brings {@link #offset} into this frame's model space. */
    void begin(GroundProbe probe, SolveContext context) {
        if (context.fresh) {
            worldOffset.zero();
            yaw = 0;
            release = 0;
            stepProgress = 1;
            hasLastFrame = false;
        }
        findOffset(probe);
    }

    /** Cancels the turn that the character has made over the ground. */
    void holdHeading(GroundProbe probe, SolveContext context, GroundSample surface) {
        if (!context.lock || (hasLastFrame && context.dt <= 0)) {
            return;
        }
        probe.placement.vectorToWorld(Vectors.perpendicular(probe.up, axis), heading);
        if (hasLastFrame) {
            lastHeading.add(surface.spin.cross(lastHeading, scratch).mul(context.dt));
            probe.placement.vectorToModel(lastHeading.sub(heading), scratch).add(axis);
            yaw += grip * Vectors.signedAngle(axis, scratch, probe.up);
        }
        lastHeading.set(heading);
    }

    /** Cancels the slip of {@code foot}, which is turned but not moved yet. */
    void holdPlace(GroundProbe probe, SolveContext context, Footprint foot, GroundSample surface) {
        if (!context.lock) {
            grip = 0;
        } else if (!hasLastFrame) {
            findTravels(probe, 0, foot, surface);
            detector.start(foot);
            grip = gripFor(detector.lowness(foot), surface);
        } else if (context.dt > 0) {
            findTravels(probe, context.dt, foot, surface);
            context.bodyTravel.sub(surface.displacement(probe.placement, foot.ankle, context.dt, scratch), scratch);
            grip = gripFor(detector.advance(foot, travels, scratch, context.dt) * detector.lowness(foot), surface);
            worldOffset.fma(-grip, probe.placement.vectorToWorld(detector.slip, scratch));
            if (given == Contact.DETECT) {
                worldOffset.fma(-gripFor(1, surface), probe.placement.vectorToWorld(detector.missed, scratch));
            }
        }
        hasLastFrame = context.lock;
        blendBack(context.dt);
        findOffset(probe);
        float distance = offset.length();
        // Feet take turns, so one that can go now sets off before another would have to wait for it.
        float threshold = context.stepsToSpare > 0 ? EARLY_STEP_STRAIN : 1;
        if (stepProgress >= 1 && grip > 0 && strain(context) > threshold) {
            stepProgress = 0;
            context.stepsToSpare--;
        }
        if (!(distance <= context.lockDistance + probe.legLength)) {
            // The character was moved in one jump, and no foot can stay behind.
            worldOffset.zero();
            offset.zero();
            yaw = 0;
            stepProgress = 1;
        } else if (grip == 0 && distance < probe.noise() && Math.abs(yaw) < 1e-5f) {
            worldOffset.zero();
            offset.zero();
            yaw = 0;
        }
    }

    /** How far each point of the sole has moved over the ground, which may itself move. */
    private void findTravels(GroundProbe probe, float dt, Footprint foot, GroundSample surface) {
        for (int i = 0; i < Footprint.POINTS; i++) {
            motions[i]
                    .moveTo(probe.placement, foot.points[i], travels[i])
                    .sub(surface.displacement(probe.placement, foot.points[i].add(offset, scratch), dt, scratch));
        }
    }

    /** How far the catch-up step has the foot off the ground, in leg lengths. */
    float lift() {
        float arc = 4 * stepProgress * (1 - stepProgress);
        return STEP_HEIGHT * arc * arc;
    }

    /** How much the foot still counts as planted, from 0 to 1. Unlike {@link #grip}, it takes time to fall. */
    float plantedShare() {
        return 1 - release;
    }

    boolean isStepping() {
        return stepProgress < 1;
    }

    /** A held foot's offset or twist as a share of the most allowed: at 1 it must step. */
    float strain(SolveContext context) {
        return grip > 0
                ? Math.max(offset.length() / Math.max(context.lockDistance, 1e-20f), Math.abs(yaw) / MAX_YAW)
                : 0;
    }

    private float gripFor(float sensed, GroundSample surface) {
        if (!surface.found || stepProgress < 1 || given == Contact.LIFTED) {
            return 0;
        }
        return given == Contact.PLANTED ? 1 : sensed;
    }

    private void blendBack(float dt) {
        float kept;
        if (stepProgress < 1) {
            release = Math.min(1, release + dt / STEP_TIME);
            float left = 1 - smoothstep(0, 1, stepProgress);
            stepProgress = Math.min(1, stepProgress + dt / STEP_TIME);
            kept = left > 0 ? (1 - smoothstep(0, 1, stepProgress)) / left : 0;
        } else {
            // The grip was sensed over the whole frame, so this is the release in its middle, not at its end.
            release = Math.min(release + dt / RELEASE_ONSET, 1 - grip);
            kept = Scalars.decay(RELEASE_HALF_LIFE, dt * release);
        }
        worldOffset.mul(kept);
        yaw *= kept;
    }

    private void findOffset(GroundProbe probe) {
        Vectors.reject(probe.placement.vectorToModel(worldOffset, offset), probe.up, offset);
    }

    void visitState(StateVisitor visitor) {
        int code = visitor.integer(given == Contact.DETECT ? 0 : given == Contact.PLANTED ? 1 : 2);
        given = code == 0 ? Contact.DETECT : code == 1 ? Contact.PLANTED : Contact.LIFTED;
        for (int i = 0; i < Footprint.POINTS; i++) {
            motions[i].visitState(visitor);
            detector.visitPoint(i, visitor);
        }
        detector.visitState(visitor);
        visitor.vector(worldOffset);
        visitor.vector(lastHeading);
        yaw = visitor.number(yaw);
        grip = visitor.number(grip);
        release = visitor.number(release);
        stepProgress = visitor.number(stepProgress);
        hasLastFrame = visitor.flag(hasLastFrame);
    }
}
