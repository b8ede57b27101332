package dev.sinew.legs.stepping;

import dev.sinew.InputException;
import dev.sinew.internal.Arguments;
import dev.sinew.legs.Axes;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.smoothing.FixedSteps;
import dev.sinew.smoothing.Spring;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Steps any number of feet under a body that something else moves: keeps the gait's time, picks footholds and swings
 * the feet to them. Lengths are in world units and angles in radians. Advancing allocates nothing.
 */
public final class StepPlanner {
    // Effort: a motion's speed over the easy pace, for the busiest leg.
    /** The {@link #effort} up to which legs keep up at a walk. */
    public static final float MAX_EFFORT = 1.7f;
    /** The effort straight ahead up to which they keep up at a run. For a person it is 5 m/s. */
    public static final float MAX_RUN_EFFORT = 4.3f;
    /** Below this effort the body is at rest. */
    private static final float MIN_EFFORT = 0.01f;
    /** The turn in one cycle that takes as much effort as a stride, in radians. */
    private static final float TURN_PER_STRIDE = Trig.radians(100);
    /** In leg lengths: feet that stand nearer the middle than this could cross when they step sideways. */
    private static final float NARROW_STANCE = 0.4f;
    /** How many times the effort of a step forward such feet need for one sideways. More is slower, and crosses less. */
    private static final float NARROW_SIDEWAYS_COST = 2.4f;
    /**
     * The easy speed is divided by 1 + this × slope². More gives shorter strides on stairs, which are easier to reach.
     */
    private static final float SLOPE_COST = 3.5f;
    /** In cycles: how far the slope lags the ground. More is steadier, but slows down later. */
    private static final float SLOPE_LAG = 0.3f;
    /** As multiples of the easy pace's: the longest stride, and the range of the cadence. */
    private static final float MAX_STRIDE = 1.1f, MIN_CADENCE = 0.85f, MAX_CADENCE = 3;

    // Running. Fitted to people, who take 2.7 steps a second at 2.4 m/s and 3 at 5 m/s, and cover a leg in a stance.
    /** The cadence as a multiple of the easy pace's: this, plus the second for each unit of effort. */
    private static final float RUN_CADENCE = 1.35f, RUN_CADENCE_PER_EFFORT = 0.08f;
    /** In easy cycles: how much sooner it sees a slope. */
    private static final float RUN_LOOK_AHEAD = 0.6f;
    /** The way that the body goes in one stance, in easy strides. */
    private static final float RUN_STANCE = 0.58f;
    /** In leg lengths for each unit of effort: how much higher a foot swings. */
    private static final float KICK_PER_EFFORT = 0.075f;
    /** The rise over run at which that is gone. */
    private static final float KICKLESS_SLOPE = 0.55f;
    /** The share of the swing at which that would fade to nothing, so that the heel kicks up early. */
    private static final float KICK_ENDS_AT = 1.35f;

    // Lifting a foot.
    /** In leg lengths: the distance from home that counts as much as a radian of twist. */
    private static final float DISTANCE_PER_RADIAN = 0.25f;
    /** The share of its stance for which a foot stays down at least, so that it does not stutter. */
    private static final float MIN_STANCE = 0.5f;
    /** In leg lengths a second: from this speed toward its side, a foot is preferred for the first step. */
    private static final float LEADING_SPEED = 0.01f;
    /** As {@link #displacement}: how much it is preferred, and the difference within which the earlier leg wins. */
    private static final float LEADING_BONUS = 0.5f, TIE = 0.01f;

    // Planning a foothold.
    /** After this share of a swing, its foothold is fixed. Later follows the body better, but swerves the foot. */
    private static final float COMMITTED = 0.7f;
    /** In radians: the most turn that is planned for. */
    private static final float MAX_PLANNED_TURN = 2;
    /** The share of a foot's distance from the middle that a side step may use up before the feet stand wider. */
    private static final float SIDESTEP_ROOM = 0.3f;
    /** In leg lengths and in radians: a smaller change of plan is not worth the rays of a new search. */
    private static final float REPLAN_DISTANCE = 0.004f, REPLAN_TURN = 0.01f;

    /** A person's stride and lift in leg lengths, and cycle in seconds. */
    private static final float DEFAULT_STRIDE = 1.5f, DEFAULT_LIFT = 0.08f, DEFAULT_PERIOD = 1.1f;
    /** In leg lengths. Less keeps the feet closer under the body, with more shuffling. */
    private static final float DEFAULT_SLACK = 0.06f;

    public final FootholdSearch footholds;
    public GaitCycle gait;
    /** The distance of one cycle at the easy pace. */
    public float stride;
    /** The seconds of that cycle. */
    public float period = DEFAULT_PERIOD;
    /** How high a foot swings over level ground. */
    public float lift;
    /** In leg lengths: how far a foot of a body at rest may be from home before it steps. */
    public float slack = DEFAULT_SLACK;

    /** How much it runs, from 0 to 1, and the effort that it does so with. Whoever moves the body sets them. */
    private float running, runEffort;

    private final Axes axes;
    private final float legLength;
    private final SteppingFoot[] feet;
    private final float sidewaysCost;

    private final Vector3f position = new Vector3f();
    private float heading;
    private float phase;
    private boolean stepping;
    private boolean placed;
    private final Spring slope = new Spring();

    private final Vector3f velocity = new Vector3f();
    private float turnRate;
    /** Cycles a second. */
    private float cadence;

    private final Vector3f spot = new Vector3f();
    private final Vector3f vector = new Vector3f();
    private final Vector3f local = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    /** The usual walk, for feet with these {@link SteppingFoot#home}s: in pairs from the front, left first */
    public StepPlanner(Vector3fc up, Vector3fc forward, float legLength, List<? extends Vector3fc> homes) {
        axes = Axes.of(up, forward);
        this.legLength = Arguments.positive("the leg's length", legLength);
        gait = GaitCycle.walk(homes.size());
        if (!homes.stream().allMatch(Vector3fc::isFinite)) {
            throw new InputException("the feet's homes must be finite: " + homes);
        }
        feet = homes.stream()
                .map(home -> new SteppingFoot(axes, legLength, home))
                .toArray(SteppingFoot[]::new);
        footholds = new FootholdSearch(axes, legLength);
        sidewaysCost = homes.stream().allMatch(home -> Math.abs(home.dot(axes.left())) < NARROW_STANCE * legLength)
                ? NARROW_SIDEWAYS_COST
                : 1;
        stride = DEFAULT_STRIDE * legLength;
        lift = DEFAULT_LIFT * legLength;
    }

    /** The easy pace's speed on the slope that the body is on, in units a second. Strides shorten on slopes. */
    public float easySpeed() {
        return levelSpeed() / (1 + SLOPE_COST * slope.value * slope.value);
    }

    public float levelSpeed() {
        return stride / period;
    }

    public int legs() {
        return feet.length;
    }

    public SteppingFoot foot(int leg) {
        return feet[leg];
    }

    /** Where the gait is in its cycle, from 0 to 1. */
    public float phase() {
        return phase;
    }

    /** False once the body is at rest with its feet under it. */
    public boolean isStepping() {
        return stepping;
    }

    /** How hard a motion is for the busiest leg: 1 at the easy pace, and too hard above {@link #MAX_EFFORT}. */
    public float effort(Vector3fc worldVelocity, float radiansPerSecond) {
        return effort(worldVelocity, radiansPerSecond, 1);
    }

    /** The same, with the speed straight ahead counted by a share. A body can run only that way. */
    public float effort(Vector3fc worldVelocity, float radiansPerSecond, float aheadShare) {
        Rotations.unrotate(axes.heading(heading, turn), worldVelocity, local);
        local.fma((aheadShare - 1) * Math.max(0, local.dot(axes.forward())), axes.forward());
        float most = 0;
        for (SteppingFoot foot : feet) {
            axes.up().cross(foot.home, vector).mul(radiansPerSecond).add(local);
            float ahead = vector.dot(axes.forward()), aside = sidewaysCost * vector.dot(axes.left());
            most = Math.max(most, ahead * ahead + aside * aside);
        }
        float speed = easySpeed(), turning = radiansPerSecond * period / TURN_PER_STRIDE;
        return Scalars.sqrt(most / (speed * speed) + turning * turning);
    }

    /** Sets how much it runs, from 0 to 1, and the effort of the body's speed ahead. */
    public void run(float share, float effort) {
        running = share;
        runEffort = effort;
    }

    public float running() {
        return running;
    }

    /** The share of the cycle that a foot is down: the gait's, and less at a run. */
    public float duty() {
        return running > 0
                ? Scalars.lerp(gait.duty, Math.min(gait.duty, RUN_STANCE * runCadence() / runEffort), running)
                : gait.duty;
    }

    private float runCadence() {
        return RUN_CADENCE + RUN_CADENCE_PER_EFFORT * runEffort;
    }

    /** Where a leg is in its own cycle, which starts as its foot lands. */
    public float phase(int leg) {
        return fraction(phase - gait.landing(leg, running));
    }

    /** The ground's rise over run, up or down. */
    public float slope() {
        return slope.value;
    }

    /** Has the next {@link #advance} stand the feet under the body, as after a teleport. */
    public void reset() {
        placed = false;
    }

    /**
     * Moves the feet on, with footholds planned for the given velocity and turn rate. A call with a number that is not
     * finite does nothing.
     */
    public void advance(
            float dt, Vector3fc bodyPosition, float bodyHeading, Vector3fc bodyVelocity, float bodyTurnRate) {
        if (!Float.isFinite(
                dt + bodyHeading + bodyTurnRate + bodyPosition.lengthSquared() + bodyVelocity.lengthSquared())) {
            return;
        }
        Vectors.reject(bodyVelocity, axes.up(), velocity);
        turnRate = bodyTurnRate;
        if (!placed) {
            stand(bodyPosition, bodyHeading);
        }
        for (int left = FixedSteps.count(dt); left > 0; left--) {
            position.lerp(bodyPosition, 1f / left);
            heading = Trig.wrap(heading + Trig.wrap(bodyHeading - heading) / left);
            tick(FixedSteps.length(dt));
        }
    }

    private void stand(Vector3fc at, float facing) {
        axes.withHeight(position.set(at), footholds.floorAt(at));
        heading = Trig.wrap(facing);
        for (SteppingFoot foot : feet) {
            Rotations.rotate(axes.heading(heading, turn), foot.home, foot.idealSpot)
                    .add(position);
            foot.target.heading = heading;
            footholds.fit(foot.idealSpot, foot.target);
            foot.land();
        }
        slope.settle(0);
        phase = 0;
        stepping = false;
        placed = true;
    }

    private void tick(float dt) {
        axes.withHeight(position, groundHeight());
        boolean travels = Vectors.normalize(spot.set(velocity));
        slope.follow(
                travels ? Math.min(1, slopeAlong(spot)) : slope.value, Spring.halfLifeForLag(SLOPE_LAG * period), dt);
        float effort = effort(velocity, turnRate);
        // Stride and cadence share a change of speed, until the stride is as long as it gets.
        float walking = Scalars.clamp(Math.max(Scalars.sqrt(effort), effort / MAX_STRIDE), MIN_CADENCE, MAX_CADENCE);
        cadence = Scalars.lerp(walking, runCadence(), running) / period;
        boolean moving = effort > MIN_EFFORT;
        if (!stepping && !start(moving)) {
            return;
        }
        float cycles = cadence * dt;
        stepping = moving;
        for (int i = 0; i < feet.length; i++) {
            step(feet[i], phase(i), cycles, moving);
            stepping |= !feet[i].isPlanted() || displacement(feet[i]) > 1;
        }
        phase = fraction(phase + cycles);
    }

    /** A runner looks further ahead, since it needs longer to slow down. */
    private float slopeAlong(Vector3fc direction) {
        float here = footholds.slope(position, direction);
        if (running == 0) {
            return here;
        }
        footholds.followGround(position, position.fma(running * RUN_LOOK_AHEAD * period, velocity, vector));
        return Math.max(here, footholds.slope(vector, direction));
    }

    /** The mean height of the ground under the feet. */
    public float groundHeight() {
        float sum = 0;
        for (SteppingFoot foot : feet) {
            sum += foot.groundHeight;
        }
        return sum / feet.length;
    }

    /** The ground's height within a leg's length of a point; the point's own if there is none. */
    public float groundNear(Vector3fc point) {
        return footholds.height(point, axes.forward(), 0, point.dot(axes.up()));
    }

    /** Sets the phase to the lift-off of the foot that most needs a step; false if none does. */
    private boolean start(boolean moving) {
        int first = -1;
        float most = moving ? -1 : 1;
        for (int i = 0; i < feet.length; i++) {
            // On the move, the foot on the side that the body goes or turns to leads.
            float side = Math.signum(feet[i].home.dot(axes.left()));
            float toLeft = Rotations.unrotate(axes.heading(heading, turn), velocity, local)
                    .dot(axes.left());
            float need = displacement(feet[i])
                    + (side * (toLeft + turnRate * legLength) > LEADING_SPEED * legLength ? LEADING_BONUS : 0);
            if (need > most + (first < 0 ? 0 : TIE) && (moving || displacement(feet[i]) > 1)) {
                most = need;
                first = i;
            }
        }
        if (first < 0) {
            return false;
        }
        phase = fraction(gait.landing(first) + gait.duty);
        for (int i = 0; i < feet.length; i++) {
            feet[i].stance = Math.min(1, fraction(phase - gait.landing(i)) / gait.duty);
        }
        return true;
    }

    /** Moves a foot on by some cycles, from its own phase, which is 0 as it lands. */
    private void step(SteppingFoot foot, float footPhase, float cycles, boolean moving) {
        float duty = duty(), airborne = cycles;
        if (foot.isPlanted()) {
            // A run's duty shrinks with speed, and the stance must still be complete as the foot leaves.
            float byPhase = running > 0 && footPhase < (1 + duty) / 2 ? (footPhase + cycles) / duty : 0;
            foot.stance = Math.min(1, Math.max(foot.stance + cycles / duty, byPhase));
            boolean due = footPhase + cycles >= duty && footPhase < (1 + duty) / 2 && foot.stance > MIN_STANCE;
            if (!due || !(moving || displacement(foot) > 1)) {
                return;
            }
            float liftPhase = Math.max(footPhase, duty);
            airborne = footPhase + cycles - liftPhase;
            plan(foot, 1 - footPhase - cycles, true);
            foot.lift(1 - liftPhase);
        }
        float swing = foot.swing() + airborne / foot.swingCycles;
        if (swing >= 1) {
            foot.land();
            foot.stance = (swing - 1) * foot.swingCycles / duty;
            return;
        }
        if (swing < COMMITTED) {
            plan(foot, (1 - swing) * foot.swingCycles, false);
        }
        // On stairs the path to the next foothold folds the leg enough.
        float kick = running * KICK_PER_EFFORT * runEffort * (1 - Scalars.smoothstep(0, KICKLESS_SLOPE, slope.value));
        foot.swingTo(swing, lift + kick * (KICK_ENDS_AT - swing) * legLength);
    }

    /** How far a planted foot is from home, in place or heading, as a share of the slack: above 1 it should step. */
    private float displacement(SteppingFoot foot) {
        Rotations.rotate(axes.heading(heading, turn), foot.home, vector)
                .add(position)
                .sub(foot.idealSpot);
        float away = Vectors.reject(vector, axes.up(), vector).length() / legLength;
        return Math.max(away, DISTANCE_PER_RADIAN * Math.abs(Trig.wrap(heading - foot.from.heading))) / slack;
    }

    /** Picks the foothold that will be under the hip part way through the next stance. */
    private void plan(SteppingFoot foot, float cyclesToLanding, boolean isNewSwing) {
        float seconds = (cyclesToLanding + gait.midstance * duty()) / cadence;
        float turned = Scalars.clamp(turnRate * seconds, -MAX_PLANNED_TURN, MAX_PLANNED_TURN), half = turned / 2;
        // Along an arc, the chord points half way round the turn.
        Rotations.rotate(axes.heading(half, turn), velocity, spot)
                .mul(Math.abs(half) > 1e-3f ? seconds * Trig.sin(half) / half : seconds)
                .add(position);
        // Going sideways, feet stand wider, so that the trailing one does not cross the other. Each foot
        // strays a quarter of the stride to either side of its home.
        float aside =
                Rotations.unrotate(axes.heading(heading, turn), velocity, local).dot(axes.left());
        float side = foot.home.dot(axes.left());
        float wider = Math.max(0, Math.abs(aside) / cadence / 4 - SIDESTEP_ROOM * Math.abs(side));
        foot.home.fma(Math.signum(side) * wider, axes.left(), vector);
        spot.add(Rotations.rotate(axes.heading(heading + turned, turn), vector, vector));
        footholds.followGround(foot.from.position, spot);
        float facing = Trig.wrap(heading + turned);
        if (isNewSwing
                || spot.distance(foot.idealSpot) > REPLAN_DISTANCE * legLength
                || Math.abs(Trig.wrap(facing - foot.target.heading)) > REPLAN_TURN) {
            foot.idealSpot.set(spot);
            foot.target.heading = facing;
            footholds.fit(spot, foot.target);
            foot.target.clearance = footholds.clearance(foot.from, foot.target, lift);
        }
    }

    private static float fraction(float cycles) {
        return cycles - (float) Math.floor(cycles);
    }

    /** Passes everything that depends on time through the visitor, to save or restore it. */
    public void visitState(StateVisitor visitor) {
        visitor.vector(position);
        heading = visitor.number(heading);
        phase = visitor.number(phase);
        stepping = visitor.flag(stepping);
        placed = visitor.flag(placed);
        slope.visitState(visitor);
        for (SteppingFoot foot : feet) {
            foot.visitState(visitor);
        }
    }
}
