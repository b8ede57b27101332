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
 * Holds a planted foot by taking back each frame's slip of the point that bears its weight. So the foot still rolls as
 * the clip has it, about a heel or toe that stays put. It blends back to its animated place while it is in the
 * air or, if it is dragged too far first, in a quick step.
 */
final class FootLock {
    /** In seconds: how the offset fades in a swing, and how long that takes to set in. */
    private static final float RELEASE_HALF_LIFE = 0.06f, RELEASE_ONSET = 0.08f;
    /** The step that catches up: its seconds, and its height in leg lengths. */
    private static final float STEP_TIME = 0.25f, STEP_HEIGHT = 0.05f;

    /** The {@link #strain} at which feet that are dragged together start to take turns. */
    static final float EARLY = 0.6f;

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
    /** Of the step that catches up, from 0 to 1, at which it is over. */
    private float step = 1;

    private boolean watching;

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
            step = 1;
            watching = false;
        }
        findOffset(probe);
    }

    /** Takes back the turn that the character has made over the ground. */
    void holdHeading(GroundProbe probe, SolveContext context, GroundSample surface) {
        if (!context.lock || (watching && context.dt <= 0)) {
            return;
        }
        probe.placement.vectorToWorld(Vectors.perpendicular(probe.up, axis), heading);
        if (watching) {
            lastHeading.add(surface.spin.cross(lastHeading, scratch).mul(context.dt));
            probe.placement.vectorToModel(lastHeading.sub(heading), scratch).add(axis);
            yaw += grip * Vectors.signedAngle(axis, scratch, probe.up);
        }
        lastHeading.set(heading);
    }

    /** Takes back the slip of {@code foot}, which is turned but not moved yet. */
    void holdPlace(GroundProbe probe, SolveContext context, Footprint foot, GroundSample surface) {
        if (!context.lock) {
            grip = 0;
        } else if (!watching) {
            findTravels(probe, 0, foot, surface);
            detector.start(foot);
            grip = gripFor(detector.lowness(foot), surface);
        } else if (context.dt > 0) {
            findTravels(probe, context.dt, foot, surface);
            context.bodyTravel.sub(surface.carry(probe.placement, foot.ankle, context.dt, scratch), scratch);
            grip = gripFor(detector.advance(foot, travels, scratch, context.dt) * detector.lowness(foot), surface);
            worldOffset.fma(-grip, probe.placement.vectorToWorld(detector.slip, scratch));
            if (given == Contact.DETECT) {
                worldOffset.fma(-gripFor(1, surface), probe.placement.vectorToWorld(detector.missed, scratch));
            }
        }
        watching = context.lock;
        blendBack(context.dt);
        findOffset(probe);
        float distance = offset.length();
        // Feet take turns, so one that can go now sets off before another would have to wait for it.
        float threshold = context.stepsToSpare > 0 ? EARLY : 1;
        if (step >= 1 && grip > 0 && strain(context) > threshold) {
            step = 0;
            context.stepsToSpare--;
        }
        if (!(distance <= context.lockDistance + probe.legLength)) {
            // The character was moved in one jump, and no foot can stay behind.
            worldOffset.zero();
            offset.zero();
            yaw = 0;
            step = 1;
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
                    .sub(surface.carry(probe.placement, foot.points[i].add(offset, scratch), dt, scratch));
        }
    }

    /** How far the step that catches up has the foot off the ground, in leg lengths. */
    float lift() {
        float arc = 4 * step * (1 - step);
        return STEP_HEIGHT * arc * arc;
    }

    /** How much the foot is still the ground's, from 0 to 1. Unlike {@link #grip}, it takes time to fall. */
    float bearing() {
        return 1 - release;
    }

    boolean isStepping() {
        return step < 1;
    }

    /** How near a held foot is to having to let go, at 1. */
    float strain(SolveContext context) {
        return grip > 0
                ? Math.max(offset.length() / Math.max(context.lockDistance, 1e-20f), Math.abs(yaw) / MAX_YAW)
                : 0;
    }

    private float gripFor(float sensed, GroundSample surface) {
        if (!surface.found || step < 1 || given == Contact.LIFTED) {
            return 0;
        }
        return given == Contact.PLANTED ? 1 : sensed;
    }

    private void blendBack(float dt) {
        float kept;
        if (step < 1) {
            release = Math.min(1, release + dt / STEP_TIME);
            float left = 1 - smoothstep(0, 1, step);
            step = Math.min(1, step + dt / STEP_TIME);
            kept = left > 0 ? (1 - smoothstep(0, 1, step)) / left : 0;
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
        int said = visitor.integer(given == Contact.DETECT ? 0 : given == Contact.PLANTED ? 1 : 2);
        given = said == 0 ? Contact.DETECT : said == 1 ? Contact.PLANTED : Contact.LIFTED;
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
        step = visitor.number(step);
        watching = visitor.flag(watching);
    }
}
