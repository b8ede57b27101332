package dev.sinew.feet;

import dev.sinew.legs.contact.Footprint;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Carries a striding foot over steps. In the air it is steered to a tread and lifted over the edges between. Whatever
 * the plan, it rises and falls at a bounded speed, and stops at a riser that it has not cleared. On the ground it stays
 * on its tread. All is in model space.
 */
final class StepCarrier {
    /**
     * The ankle's top vertical speed, in leg lengths a second, and what it gains for each of the body's. Slower is
     * smoother, but holds the foot back at risers.
     */
    private static final float TOP_SPEED = 2.55f, TOP_SPEED_PER_BODY = 1.25f;

    /** The share of that with which a foot plans to clear an edge, and at which it is steered. */
    private static final float PLANNED_SPEED = 0.5f;
    /** In leg lengths: the farthest that a foot is kept from its animated place, and how far a riser pushes it back. */
    private static final float MAX_OFFSET = 0.55f, PUSH = 0.08f;
    /** A shoe that this speed would leave deeper in a tread than the first, in leg lengths, is faster by the second share. */
    private static final float PRESS = 0.01f, SPARE_SPEED = 0.12f;
    /** In leg lengths: how much tighter than usual a leg folds to clear an edge. It leaves the knee at about 135°. */
    private static final float TIGHTER = 0.12f;

    /** In seconds: the half-life of an offset that is left over on even ground. */
    private static final float LEFT_OVER_HALF_LIFE = 0.15f;
    /** In leg lengths: a foot whose arch and ball are further than this above the ground is perched on an edge. */
    private static final float PERCHED = 0.06f;
    /** In leg lengths: a shoe that is longer than this fits no usual tread, and has to perch. */
    private static final float LONG_SHOE = 0.42f;
    /** The bisections that find where a foot meets a riser. Each probes the whole sole. */
    private static final int HALVINGS = 5;

    /** Whether it has charge of the foot. */
    boolean active;
    /** How far it raises the foot. */
    float level;
    /** How far it moves the foot: level. */
    final Vector3f offset = new Vector3f();
    /** The height of the foothold that a swinging foot is bound for. */
    float landingLevel;
    /** How much further the foot could have risen in this frame. */
    float room;

    private final FootContact contact;
    private final GroundFit ground;
    private final ShoeProbe shoe;
    private final SwingPlan plan = new SwingPlan();
    private final WorldMotion motion = new WorldMotion();
    private final Vector3f worldOffset = new Vector3f();
    private float shift, lastAnkleHeight;
    /** Whether the foot was standing on its tread in the last frame. */
    private boolean rested;

    private final Vector3f centre = new Vector3f();
    private final Vector3f moved = new Vector3f();
    private final Vector3f push = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    StepCarrier(FootContact contact, GroundFit ground, ShoeProbe shoe) {
        this.shoe = shoe;
        this.contact = contact;
        this.ground = ground;
    }

    /** Brings {@link #offset} into this frame's model space. */
    void begin(GroundProbe probe, SolveContext context) {
        if (context.restarts) {
            active = false;
            worldOffset.zero();
        }
        Vectors.reject(probe.placement.vectorToModel(worldOffset, offset), probe.up, offset);
    }

    /**
     * Finds {@link #offset} and {@link #level} for {@code foot}, which has been moved by {@code held} alone.
     *
     * @param ceiling the level above which the leg folds too far. Only an edge takes the foot higher
     */
    void carry(GroundProbe probe, SolveContext context, Footprint foot, Vector3fc hip, Vector3fc held, float ceiling) {
        GroundSample surface = ground.surface();
        boolean wanted = context.striding && context.terrain.needsPlan;
        active = (active || (wanted && !context.restarts)) && surface.found;
        boolean swings = active && !contact.stands() && context.striding;
        if (!swings) {
            plan.survey.forget();
        }
        boolean planned = swings && steer(probe, context, hip, held);
        if (!planned && (!active || !context.terrain.needsPlan || !contact.stands())) {
            offset.mul(offset.length() > probe.noise() ? Scalars.decay(LEFT_OVER_HALF_LIFE, context.dt) : 0);
        }
        shift = planned ? shift : 0;
        motion.moveTo(probe.placement, contact.base.centre.add(held, centre).add(offset), moved)
                .sub(surface.displacement(probe.placement, centre, context.dt, scratch));
        if (active) {
            level -= moved.dot(probe.up);
            level += surface.riseOver(Vectors.reject(moved, probe.up, moved), probe.up);
            boolean onGround = follow(probe, context, foot, planned, ceiling);
            boolean needed = context.terrain.needsPlan && (wanted || !offset.equals(0, 0, 0));
            active = (!onGround || planned || needed) && Float.isFinite(level);
            motion.moveTo(probe.placement, contact.base.centre.add(held, centre).add(offset), moved);
        } else {
            rested = false;
        }
        if (!offset.isFinite()) {
            offset.zero();
        }
        landingLevel = planned ? plan.height : level;
        lastAnkleHeight = foot.ankleClearance;
        probe.placement.vectorToWorld(offset, worldOffset);
    }

    /** Moves the offset toward the foothold's, and returns whether the way there needs a plan. */
    private boolean steer(GroundProbe probe, SolveContext context, Vector3fc hip, Vector3fc held) {
        Vector3fc way = context.travel.direction;
        float time = contact.clock.timeToLand();
        contact.base.centre.add(held, centre).add(offset);
        float landing = hip.dot(way) + context.travel.speed * time + contact.clock.lead() * probe.legLength;
        boolean steps = plan.choose(probe, way, contact, centre, landing - centre.dot(way), shift, context.dt);
        shift = plan.shift;
        // Twice the even pace, so that it is all but there when the foot comes down.
        float share = Math.min(1, 2 * context.dt / (time + context.dt + 2 * SwingPlan.SHORTEST_TIME));
        float left = way.mul(shift, scratch).distance(offset), most = PLANNED_SPEED * topSpeed(context) * context.dt;
        offset.lerp(scratch, (share * left > most ? most / left : share) * (1 - contact.planted));
        return steps || context.terrain.isSteep();
    }

    /** Moves the level on, and returns whether the foot is now as high as the ground alone would have it. */
    private boolean follow(GroundProbe probe, SolveContext context, Footprint foot, boolean planned, float ceiling) {
        float leg = probe.legLength, step = GroundProbe.LOWEST_STEP * leg;
        float most = topSpeed(context) * context.dt;
        float ownRise = foot.ankleClearance - lastAnkleHeight;
        shoe.trace(probe, foot);
        float needed = shoe.rise(probe, offset, level);
        boolean stands = contact.stands();
        float slack = stands ? 0 : Math.max(0, foot.clearance);
        float highest = level + most - ownRise, lowest = level - most - ownRise;
        if (stands && context.terrain.hasSteps && contact.base.halfLength < LONG_SHOE / 2 * leg) {
            needed = slipOffEdge(probe, context, foot, needed);
        }
        if (!context.terrain.hasSteps) {
            // A slope has no riser to stop at.
            highest = Math.max(highest, needed - slack);
        } else if (stands && (needed > level + step || (rested && needed < level - step))) {
            needed = holdBack(probe, context, needed, rested ? level - step : -Float.MAX_VALUE, level + step);
        } else if (needed - slack > highest) {
            needed = holdBack(probe, context, needed, -Float.MAX_VALUE, highest + slack);
            level = highest;
        }
        highest = Scalars.clamp(needed - slack - PRESS * leg, highest, highest + SPARE_SPEED * most);
        float wanted = needed;
        if (planned) {
            wanted = Math.max(needed - slack, context.dt > 0 ? plannedLevel(probe, context, foot, ceiling) : level);
        }
        level = Scalars.clamp(wanted, lowest, highest);
        room = context.terrain.hasSteps ? highest - level : leg;
        rested = stands && Math.abs(level - needed) < step;
        return level == needed;
    }

    /** Moves a foot that stands with just its tip or its heel on an edge to the tread below, where it would seem to hover. */
    private float slipOffEdge(GroundProbe probe, SolveContext context, Footprint foot, float needed) {
        float supported = shoe.support(probe, foot, offset) + PERCHED * probe.legLength;
        if (!(needed > supported && Float.isFinite(supported))) {
            return needed;
        }
        float there = holdBack(probe, context, needed, -Float.MAX_VALUE, supported);
        rested &= there > level - PERCHED * probe.legLength;
        return there;
    }

    private static float topSpeed(SolveContext context) {
        return TOP_SPEED * context.legLength + TOP_SPEED_PER_BODY * context.travel.speed;
    }

    private float plannedLevel(GroundProbe probe, SolveContext context, Footprint foot, float ceiling) {
        Vector3fc way = context.travel.direction;
        float middle = centre.dot(way) - offset.dot(way), front = foot.ankle.dot(way), back = front;
        for (Vector3f point : foot.points) {
            front = Math.max(front, point.dot(way));
            back = Math.min(back, point.dot(way));
        }

        float margin = ShoeProbe.MARGIN * probe.legLength, dt = context.dt;
        plan.locate(front - middle + margin, back - middle - margin, moved.dot(way) / dt, Math.max(0, foot.clearance));
        return plan.next(
                level,
                ceiling,
                TIGHTER * probe.legLength,
                ground.surface().riseOver(way, probe.up),
                PLANNED_SPEED * topSpeed(context),
                dt);
    }

    /**
     * Moves the foot by as little as brings the level that it needs within a range, if some short way does, and returns
     * the level that it then needs.
     */
    private float holdBack(GroundProbe probe, SolveContext context, float needed, float min, float max) {
        float length = moved.length() + PUSH * probe.legLength;
        // Back the way it came, else along the body's way: a foot that only rolls can meet a riser too.
        for (int attempt = 0; attempt < 3; attempt++) {
            push.set(attempt == 0 ? moved : context.travel.direction);
            if (!Vectors.normalize(push)) {
                continue;
            }
            push.mul(attempt < 2 ? -length : length);
            float blocked = 0, free = Float.NaN, there = needed;
            for (int i = 0; i <= HALVINGS; i++) {
                float share = i == 0 ? 1 : (blocked + (Float.isNaN(free) ? 1 : free)) / 2;
                float tried = shoe.rise(probe, offset.fma(share, push, scratch), level);
                if (tried >= min && tried <= max) {
                    free = share;
                    there = tried;
                } else if (i > 1 && Float.isNaN(free)) {
                    break;
                } else if (i > 0) {
                    blocked = share;
                }
            }
            if (offset.fma(free, push, scratch).length() < MAX_OFFSET * probe.legLength) {
                offset.set(scratch);
                return there;
            }
        }
        return needed;
    }

    void visitState(StateVisitor visitor) {
        if (visitor.isVersion(1)) {
            active = false;
            worldOffset.zero();
            return;
        }
        active = visitor.flag(active);
        rested = visitor.flag(rested);
        level = visitor.number(level);
        shift = visitor.number(shift);
        lastAnkleHeight = visitor.number(lastAnkleHeight);
        motion.visitState(visitor);
        visitor.vector(worldOffset);
        plan.survey.visitState(visitor);
    }
}
