package dev.sinew.feet;

import dev.sinew.legs.contact.StepClock;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;

/** Starts each frame of a {@link FootPlacement}: finds how the body has moved, and what ground it is on. */
final class BodyTracker {
    /** The share of the body's speed at which a clip must swing a foot to be striding, rather than pushed along. */
    private static final float STRIDING_VIGOUR = 0.25f;
    /** In leg lengths a second: the speed from which a body strides fully. */
    private static final float FULL_STRIDE = 0.6f;
    /** In leg lengths: after a teleport of more than this, the ground is new too. */
    private static final float FAR = 1;
    /** The cosine of 60°. A character that is turned further in one frame takes its feet along. */
    private static final float SUDDEN_TURN = 0.5f;

    /** How far the character's floor rose in the world in this frame. */
    float floorRise;
    /** The same, less the rise of the ground under it. */
    float climb;

    private final int hips;
    private final PlacedLeg[] legs;
    private final WorldMotion floorMotion = new WorldMotion();
    private final JumpDetector jump = new JumpDetector();
    /** Where a level axis of the model pointed in the world; zero if that is not known. */
    private final Vector3f lastHeading = new Vector3f();

    /** After a state with no timing of steps in it: the steps under way end unplanned, as they began. */
    private boolean awaitsLandings;

    private final Vector3f point = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    BodyTracker(int hips, PlacedLeg[] legs) {
        this.hips = hips;
        this.legs = legs;
    }

    /** Fills in the context, and returns whether the character is in the air. */
    boolean track(Pose pose, GroundProbe probe, SolveContext context, boolean airborne) {
        BodyTravel travel = context.travel;
        Terrain terrain = context.terrain;
        context.centre.zero();
        for (PlacedLeg leg : legs) {
            context.centre.fma(1f / legs.length, pose.modelPosition(leg.solver.upper(), point));
        }
        float leap = travel.moveTo(probe, pose.modelPosition(hips, point), context.dt, context.fresh);
        context.hipsHeight = point.dot(probe.up);
        boolean spun = turnedSuddenly(probe);
        context.fresh |= context.dt > BodyTravel.HITCH || leap > FAR * probe.legLength;
        context.restarts = context.fresh || leap > 0 || spun;
        terrain.sound(probe, context.centre, context.fresh);
        travel.measure(probe, terrain.under, context.restarts ? 0 : context.dt);
        floorRise = floorMotion.moveTo(probe.placement, point.zero(), scratch).dot(probe.up);
        climb = floorRise
                - terrain.under
                        .displacement(probe.placement, terrain.under.point, context.dt, scratch)
                        .dot(probe.up);
        if (context.fresh || !probe.hasGround()) {
            jump.reset();
        } else if (context.dt > 0) {
            jump.advance(probe, terrain.under, climb, context.dt);
        }
        boolean inAir = airborne || jump.jumping;
        if (inAir) {
            probe.ignoreGround();
        }
        boolean carried = findStriding(context, probe.legLength);
        terrain.survey(probe, travel, probe.hasGround() && (context.striding || carried), context.dt);
        return inAir;
    }

    private boolean turnedSuddenly(GroundProbe probe) {
        Vectors.normalize(probe.placement.vectorToWorld(Vectors.perpendicular(probe.up, scratch), scratch));
        boolean turned = !lastHeading.equals(0, 0, 0) && lastHeading.dot(scratch) < SUDDEN_TURN;
        lastHeading.set(scratch);
        return turned;
    }

    /** Also returns whether any foot is being carried over steps. */
    private boolean findStriding(SolveContext context, float legLength) {
        float speed = context.travel.speed / legLength, vigour = 0;
        boolean carried = false, timed = true;
        for (int i = 0; i < legs.length; i++) {
            StepClock clock = legs[i].contact.clock;
            clock.learnFrom(legs[(i + 1) % legs.length].contact.clock);
            vigour = Math.max(vigour, clock.vigour());
            carried |= legs[i].carrier.active;
            timed &= clock.hasLanded();
        }
        awaitsLandings &= !timed && !context.restarts;
        context.striding = !awaitsLandings && speed > BodyTravel.SLOWEST && vigour > STRIDING_VIGOUR * speed;
        context.stridingShare = context.striding ? Scalars.smoothstep(BodyTravel.SLOWEST, FULL_STRIDE, speed) : 0;
        return carried;
    }

    void visitState(StateVisitor visitor, SolveContext context) {
        context.travel.visitState(visitor);
        floorMotion.visitState(visitor);
        awaitsLandings = visitor.isVersion(1) || visitor.flag(awaitsLandings);
        if (visitor.isVersion(1)) {
            context.terrain.forget();
            jump.reset();
            lastHeading.zero();
        } else {
            context.terrain.visitState(visitor);
            jump.visitState(visitor);
            visitor.vector(lastHeading);
        }
    }
}
