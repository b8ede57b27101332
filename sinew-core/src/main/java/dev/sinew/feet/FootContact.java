package dev.sinew.feet;

import dev.sinew.legs.contact.ContactDetector;
import dev.sinew.legs.contact.FootBase;
import dev.sinew.legs.contact.Footprint;
import dev.sinew.legs.contact.StepClock;
import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Senses what the clip and the placement do with one foot, were nothing to hold it. All is in model space. */
final class FootContact {
    Contact given = Contact.DETECT;
    final FootBase base;
    final StepClock clock = new StepClock();
    final ContactDetector detector;
    /** How surely the foot is planted, from 0 to 1. */
    float planted;
    /** Whether this frame could be compared with an earlier one. */
    boolean advanced;

    private final Footprint animated = new Footprint();
    private final WorldMotion[] motions = {new WorldMotion(), new WorldMotion(), new WorldMotion()};
    private final Vector3f[] travels = {new Vector3f(), new Vector3f(), new Vector3f()};
    /** From the hip to the {@link #base}, in the last frame. */
    private final Vector3f fromHip = new Vector3f();

    private boolean hasLastFrame, clockRuns;
    private final Vector3f scratch = new Vector3f();

    FootContact(FootBase base, GroundProbe probe) {
        this.base = base;
        detector = new ContactDetector(probe.up, probe.legLength);
    }

    /** Notes the foot as the clip has it. What the lock then does to it is no movement of the clip's. */
    void read(Pose pose, Footprint foot, Vector3fc up) {
        base.read(pose, foot);
        animated.set(foot);
        animated.measureHeights(up);
    }

    /** Watches {@code foot}, which is turned but not yet moved by {@code offset}. */
    void sense(
            GroundProbe probe,
            SolveContext context,
            Footprint foot,
            Vector3fc hip,
            Vector3fc offset,
            GroundSample surface) {
        hasLastFrame &= !context.restarts;
        advanced = hasLastFrame && context.dt > 0;
        if (!hasLastFrame) {
            findTravels(probe, 0, foot, offset, surface);
            detector.start(animated);
            planted = detector.lowness(foot);
        } else if (advanced) {
            findTravels(probe, context.dt, foot, offset, surface);
            context.travel.step.sub(surface.displacement(probe.placement, foot.ankle, context.dt, scratch), scratch);
            planted = detector.advance(animated, travels, scratch, context.dt) * detector.lowness(foot);
        }
        if (!hasLastFrame || !clockRuns) {
            clock.start(foot.clearance / probe.legLength);
            base.centre.sub(hip, fromHip);
        } else if (advanced) {
            advanceClock(probe.legLength, context, foot, hip);
        }
        hasLastFrame = true;
        clockRuns = true;
    }

    private void advanceClock(float leg, SolveContext context, Footprint foot, Vector3fc hip) {
        BodyTravel travel = context.travel;
        float wasAhead = fromHip.dot(travel.direction) / leg;
        float ahead = base.centre.sub(hip, fromHip).dot(travel.direction) / leg;
        float speed = travel.speed / leg, gain = (ahead - wasAhead) / context.dt;
        float moved = detector.slip.length() / leg;
        if (Float.isFinite(gain + moved + foot.clearance)) {
            clock.advance(
                    planted,
                    foot.clearance / leg,
                    ahead,
                    gain,
                    speed > BodyTravel.SLOWEST ? speed : 0,
                    moved,
                    context.dt);
        }
    }

    /** How far each point of the sole has moved over the ground, which may itself move. */
    private void findTravels(GroundProbe probe, float dt, Footprint foot, Vector3fc offset, GroundSample surface) {
        for (int i = 0; i < Footprint.POINTS; i++) {
            motions[i]
                    .moveTo(probe.placement, foot.points[i], travels[i])
                    .sub(surface.displacement(probe.placement, foot.points[i].add(offset, scratch), dt, scratch));
        }
    }

    /** Whether the clip has the foot on the ground, unless the caller knows better. */
    boolean stands() {
        return given == Contact.DETECT ? clock.stands() : given == Contact.PLANTED;
    }

    void visitState(StateVisitor visitor) {
        int code = visitor.integer(given == Contact.DETECT ? 0 : given == Contact.PLANTED ? 1 : 2);
        given = code == 0 ? Contact.DETECT : code == 1 ? Contact.PLANTED : Contact.LIFTED;
        for (int i = 0; i < Footprint.POINTS; i++) {
            motions[i].visitState(visitor);
            detector.visitPoint(i, visitor);
        }
        detector.visitState(visitor);
        if (!visitor.isVersion(1)) {
            clock.visitState(visitor);
            visitor.vector(fromHip);
            planted = visitor.number(planted);
            hasLastFrame = visitor.flag(hasLastFrame);
            clockRuns = visitor.flag(clockRuns);
        }
    }

    /** Takes what version 1 of the state kept with the lock. It had no clock. */
    void restoreFromLock(boolean lockHadLastFrame, float grip) {
        hasLastFrame = lockHadLastFrame;
        planted = grip;
        clockRuns = false;
    }
}
