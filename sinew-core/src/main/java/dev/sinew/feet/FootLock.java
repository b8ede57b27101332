package dev.sinew.feet;

import dev.sinew.legs.contact.ContactRule;
import dev.sinew.legs.stepping.SwingPath;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;

/**
 * Holds a planted foot by cancelling each frame's slip of the point that bears its weight. So the foot still rolls as
 * the clip has it, about a heel or toe that stays put. It blends back to its animated position while it is in the air
 * or, if the clip does not lift it, in a catch-up step.
 */
final class FootLock {
    /**
     * In seconds: the half-life of the offset in the air, and the time in which that decay reaches its full rate.
     * Shorter ones jerk the foot; longer ones leave an offset when it lands.
     */
    private static final float RELEASE_HALF_LIFE = 0.06f, RELEASE_ONSET = 0.08f;

    /** In seconds: the usual catch-up step, and the quickest, which a fast turn takes. */
    private static final float STEP_TIME = 0.28f, QUICKEST_STEP = 0.16f;
    /** In leg lengths. */
    private static final float STEP_HEIGHT = 0.08f;
    /** The share of a step, at each end, in which the foot only rises or only comes down. */
    private static final float STEP_UPRIGHT = 0.24f;

    /** In radians: how far a held foot may be twisted in, and out, from its animated heading before it steps. */
    private static final float MAX_TOE_IN = Trig.radians(30), MAX_TOE_OUT = Trig.radians(42);

    /** A foot at rest steps back to the clip's stance if it is this many leg lengths or radians from it. */
    private static final float SETTLED_OFFSET = 0.025f, SETTLED_YAW = Trig.radians(3);
    /** In leg lengths and radians a second: a placement that is slower over the ground is at rest. */
    private static final float RESTING_SPEED = 0.01f, RESTING_TURN = Trig.radians(2);

    /** From the animated foot to the held one: level, in model space. */
    final Vector3f offset = new Vector3f();
    /** The same for its heading, about up. */
    float yaw;
    /** How firmly it is held, from 0 to 1. */
    float grip;
    /** The seconds for which the clip and the placement have left it alone. */
    float rested;
    /** Whether a catch-up step ended in the last frame. */
    boolean landed;

    private final FootContact contact;
    private final WorldMotion originMotion = new WorldMotion();
    private final Vector3f worldOffset = new Vector3f();
    /** Where a level axis of the model pointed in the world. */
    private final Vector3f lastHeading = new Vector3f();
    /** Of the character over the ground, in radians a second. */
    private float turnRate;
    /** Whether {@link #yaw} turns the toes toward the body's middle. */
    private boolean toeIn;
    /** How far the release has set in, from 0 to 1. */
    private float release;
    /** The progress of the catch-up step, from 0 to 1. It is 1 when there is none. */
    private float stepProgress = 1;

    private float stepTime = STEP_TIME;
    /** How firmly slip is cancelled. Unlike {@link #grip} it lasts through a step, which so starts and ends at rest. */
    private float hold;

    /** Whether the last frame was recorded, so that this one can be compared with it. */
    private boolean hasLastFrame;

    private final Vector3f axis = new Vector3f();
    private final Vector3f heading = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    FootLock(FootContact contact) {
        this.contact = contact;
    }

    /** Brings {@link #offset} into this frame's model space. */
    void begin(GroundProbe probe, SolveContext context) {
        if (context.restarts) {
            letGo();
            release = 0;
            rested = 0;
            turnRate = 0;
            hasLastFrame = false;
        }
        landed = false;
        findOffset(probe);
    }

    private void letGo() {
        worldOffset.zero();
        offset.zero();
        yaw = 0;
        stepProgress = 1;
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
            float turned = Vectors.signedAngle(axis, scratch, probe.up);
            turnRate = Math.abs(turned) / context.dt;
            yaw += hold * turned;
        }
        lastHeading.set(heading);
    }

    /** Cancels the slip that the contact has sensed in this frame. */
    void holdPlace(GroundProbe probe, SolveContext context, GroundSample surface) {
        boolean free = !context.lock || !surface.found || contact.given == Contact.LIFTED;
        hold = free ? 0 : contact.given == Contact.PLANTED ? 1 : contact.planted;
        if (!free && hasLastFrame && contact.advanced) {
            worldOffset.fma(-hold, probe.placement.vectorToWorld(contact.detector.slip, scratch));
            if (contact.given == Contact.DETECT) {
                worldOffset.sub(probe.placement.vectorToWorld(contact.detector.missed, scratch));
            }
        }
        timeRest(probe, context, surface);
        hasLastFrame = context.lock;
        blendBack(context.dt);
        grip = isStepping() ? 0 : hold;
        findOffset(probe);
        toeIn = yaw * probe.up.cross(contact.base.heading, scratch).dot(contact.base.centre.sub(context.centre, axis))
                < 0;
        float distance = offset.length();
        if (!(distance <= context.lockDistance + probe.legLength)
                || (hold == 0 && !isStepping() && distance < probe.noise() && Math.abs(yaw) < 1e-5f)) {
            letGo();
        } else if (context.striding && distance > context.lockDistance) {
            // The clip is about to lift the foot, and a step of its own before that would be a stumble.
            worldOffset.mul(context.lockDistance / distance);
            findOffset(probe);
        }
        yaw = context.striding ? Scalars.clamp(yaw, -MAX_TOE_OUT, MAX_TOE_OUT) : yaw;
    }

    private void timeRest(GroundProbe probe, SolveContext context, GroundSample surface) {
        float way = context.dt * probe.legLength;
        originMotion
                .moveTo(probe.placement, axis.zero(), heading)
                .sub(surface.displacement(probe.placement, axis, context.dt, scratch));
        if (context.dt > 0) {
            boolean resting = hasLastFrame
                    && hold > 0.9f
                    && turnRate < RESTING_TURN
                    && Vectors.reject(heading, probe.up, heading).length() < RESTING_SPEED * way
                    && contact.detector.slip.length() < ContactRule.ROLLING * way;
            rested = resting ? rested + context.dt : 0;
        }
    }

    /** Starts a catch-up step, which is the quicker the faster the character turns. */
    void step() {
        stepProgress = 0;
        stepTime = Scalars.clamp(MAX_TOE_IN / Math.max(turnRate, 1e-3f), QUICKEST_STEP, STEP_TIME);
    }

    /** How far the catch-up step has the foot off the ground, in leg lengths. */
    float lift() {
        return isStepping() ? STEP_HEIGHT * SwingPath.arch(stepProgress) : 0;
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
        float twist = Math.abs(yaw) / (toeIn ? MAX_TOE_IN : MAX_TOE_OUT);
        return grip > 0 && !isStepping()
                ? Math.max(offset.length() / Math.max(context.lockDistance, 1e-20f), twist)
                : 0;
    }

    /** Whether it stands noticeably off the clip's stance, and the caller has not said that it must stay. */
    boolean isUnsettled(float legLength) {
        return contact.given == Contact.DETECT
                && (offset.length() > SETTLED_OFFSET * legLength || Math.abs(yaw) > SETTLED_YAW);
    }

    private void blendBack(float dt) {
        float kept;
        if (isStepping()) {
            float left = wayLeft();
            stepProgress = Math.min(1, stepProgress + dt / stepTime);
            release = Math.max(1 - hold, SwingPath.arch(stepProgress));
            kept = left > 0 ? wayLeft() / left : 1;
            landed = !isStepping();
        } else {
            // The grip was sensed over the whole frame, so this is the release in its middle, not at its end.
            release = Math.min(release + dt / RELEASE_ONSET, 1 - hold);
            kept = Scalars.decay(RELEASE_HALF_LIFE, dt * release);
        }
        worldOffset.mul(kept);
        yaw *= kept;
    }

    private float wayLeft() {
        return 1 - Scalars.smoothstep(STEP_UPRIGHT, 1 - STEP_UPRIGHT, stepProgress);
    }

    private void findOffset(GroundProbe probe) {
        Vectors.reject(probe.placement.vectorToModel(worldOffset, offset), probe.up, offset);
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(worldOffset);
        visitor.vector(lastHeading);
        yaw = visitor.number(yaw);
        grip = visitor.number(grip);
        release = visitor.number(release);
        stepProgress = visitor.number(stepProgress);
        hasLastFrame = visitor.flag(hasLastFrame);
        if (visitor.isVersion(1)) {
            contact.restoreFromLock(hasLastFrame, grip);
            hold = grip;
            stepTime = STEP_TIME;
            rested = 0;
            return;
        }
        originMotion.visitState(visitor);
        hold = visitor.number(hold);
        stepTime = visitor.number(stepTime);
        turnRate = visitor.number(turnRate);
        rested = visitor.number(rested);
    }
}
