package dev.sinew.procedural;

import dev.sinew.InputException;
import dev.sinew.ground.Ground;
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
import org.jspecify.annotations.Nullable;

/**
 * Steps any number of feet under a body that something else moves. It knows no skeleton: told where the body is and how
 * it moves, it keeps the gait's time, picks footholds and swings the feet to them. A body that stops gets its feet
 * under it, and then they rest. The world shares the model's up and units, and advancing allocates nothing.
 */
public final class Stepper {
    /** The {@link #effort} up to which legs keep up at a walk. */
    static final float MAX_EFFORT = 1.7f;
    /** After this share of a swing, its foothold is settled. */
    private static final float COMMITTED = 0.7f;
    /** The turn in one cycle that costs as much as a stride. */
    private static final float TURN = Trig.radians(100);

    private final Axes axes;
    private final float leg;
    private final Foot[] feet;
    private final Scout scout;
    /** How much dearer a step sideways is, for legs that could cross. */
    private final float sidewaysCost;

    private Gait gait;
    private float stride;
    private float period = 1.1f;
    private float lift;
    private float slack = 0.06f;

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

    /**
     * A stepper with the usual walk for so many legs, and a person's stride.
     *
     * @param forward the way the body faces at heading 0
     * @param homes where each foot stands, on the floor under its ankle, from the body's position at heading 0; in
     *     pairs from the front, left first
     */
    public Stepper(Vector3fc up, Vector3fc forward, float legLength, List<? extends Vector3fc> homes) {
        axes = Axes.of(up, forward);
        leg = positive("the leg's length", legLength);
        gait = Gait.walk(homes.size());
        if (!homes.stream().allMatch(Vector3fc::isFinite)) {
            throw new InputException("the feet's homes must be finite: " + homes);
        }
        feet = homes.stream().map(home -> new Foot(axes, leg, home)).toArray(Foot[]::new);
        scout = new Scout(axes, leg);
        sidewaysCost = homes.stream().allMatch(home -> Math.abs(home.dot(axes.left())) < 0.4f * leg) ? 2.4f : 1;
        stride = 1.5f * leg;
        lift = 0.08f * leg;
    }

    static float positive(String what, float value) {
        if (!(value > 0 && Float.isFinite(value))) {
            throw new InputException(what + " is " + value + "; it must be above 0");
        }
        return value;
    }

    /** What the feet stand on; with null, the default, it is level at the height where the body began. */
    public Stepper ground(@Nullable Ground ground) {
        return ground(ground, Ground.ALL_LAYERS);
    }

    /** What the feet stand on, with a bit for each layer that counts. */
    public Stepper ground(@Nullable Ground ground, int layers) {
        scout.ground = ground;
        scout.layers = layers;
        return this;
    }

    /** Changes the gait. Feet in the air finish their swing first. */
    public Stepper gait(Gait gait) {
        if (gait.legs() != feet.length) {
            throw new InputException("the gait is for " + gait.legs() + " legs, and there are " + feet.length);
        }
        this.gait = gait;
        return this;
    }

    /** The easy pace: the distance in model units and the seconds of one cycle, in which each foot steps once. */
    public Stepper pace(float stride, float seconds) {
        positive("the cycle's time", seconds);
        this.stride = positive("the stride", stride);
        period = seconds;
        return this;
    }

    /** How high a foot swings over level ground, in model units. */
    public Stepper lift(float height) {
        lift = positive("the lift", height);
        return this;
    }

    /** How far soles reach behind and ahead of the ankle, in model units, so that they are not set on an edge. */
    public Stepper sole(float heel, float toe) {
        positive("the toe's distance", toe);
        scout.heel = positive("the heel's distance", heel);
        scout.toe = toe;
        return this;
    }

    /** How far a foot of a body at rest may be from home, in leg lengths, before it steps; 0.06 by default. */
    public Stepper slack(float share) {
        slack = positive("the slack", share);
        return this;
    }

    public Gait gait() {
        return gait;
    }

    /** The seconds of a cycle at the easy pace. */
    public float period() {
        return period;
    }

    /** The easy pace's speed on the slope that the body is on, in units a second. Strides shorten on slopes. */
    public float easySpeed() {
        return levelSpeed() / (1 + 3.5f * slope.value * slope.value);
    }

    float levelSpeed() {
        return stride / period;
    }

    public int legs() {
        return feet.length;
    }

    public Foot foot(int leg) {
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
        Rotations.unrotate(axes.heading(heading, turn), worldVelocity, local);
        float most = 0;
        for (Foot foot : feet) {
            axes.up().cross(foot.home, vector).mul(radiansPerSecond).add(local);
            float ahead = vector.dot(axes.forward()), aside = sidewaysCost * vector.dot(axes.left());
            most = Math.max(most, ahead * ahead + aside * aside);
        }
        float speed = easySpeed(), turning = radiansPerSecond * period / TURN;
        return Scalars.sqrt(most / (speed * speed) + turning * turning);
    }

    /** Has the next {@link #advance} stand the feet under the body, as after a teleport. */
    public void reset() {
        placed = false;
    }

    /**
     * Moves the feet on. A call with a number that is not finite does nothing.
     *
     * @param bodyPosition where the body is now, at about the floor's height
     * @param bodyHeading its turn about up, in radians
     * @param bodyVelocity what footholds are planned for, in world units a second. Smooth a measured one, and give zero
     *     for a body that only sways: the feet then step when they are left behind
     * @param bodyTurnRate likewise, in radians a second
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
        axes.withHeight(position.set(at), scout.floorAt(at));
        heading = Trig.wrap(facing);
        for (Foot foot : feet) {
            Rotations.rotate(axes.heading(heading, turn), foot.home, foot.wish).add(position);
            foot.target.heading = heading;
            scout.fit(foot.wish, foot.target);
            foot.land();
        }
        slope.settle(0);
        phase = 0;
        stepping = false;
        placed = true;
    }

    private void tick(float dt) {
        axes.withHeight(position, floor());
        boolean travels = Vectors.normalize(spot.set(velocity));
        slope.follow(
                travels ? Math.min(1, scout.slope(position, spot)) : slope.value,
                Spring.halfLifeForLag(0.3f * period),
                dt);
        float effort = effort(velocity, turnRate);
        // Stride and cadence share a change of speed, until the stride is as long as it gets.
        cadence = Scalars.clamp(Math.max(Scalars.sqrt(effort), effort / 1.1f), 0.85f, 3) / period;
        boolean moving = effort > 0.01f;
        if (!stepping && !start(moving)) {
            return;
        }
        float cycles = cadence * dt;
        stepping = moving;
        for (int i = 0; i < feet.length; i++) {
            step(feet[i], fraction(phase - gait.landing(i)), cycles, moving);
            stepping |= !feet[i].isPlanted() || strain(feet[i]) > 1;
        }
        phase = fraction(phase + cycles);
    }

    /** The mean height of the ground under the feet. */
    float floor() {
        float sum = 0;
        for (Foot foot : feet) {
            sum += foot.floor;
        }
        return sum / feet.length;
    }

    /** The ground's height within a leg's length of a point; the point's own if there is none. */
    float groundNear(Vector3fc point) {
        return scout.height(point, axes.forward(), 0, point.dot(axes.up()));
    }

    /** Sets the clock to where the foot with most to gain lifts, if any should. */
    private boolean start(boolean moving) {
        int first = -1;
        float most = moving ? -1 : 1;
        for (int i = 0; i < feet.length; i++) {
            // On the move, the foot on the side that the body goes or turns to leads.
            float side = Math.signum(feet[i].home.dot(axes.left()));
            float toLeft = Rotations.unrotate(axes.heading(heading, turn), velocity, local)
                    .dot(axes.left());
            float need = strain(feet[i]) + (side * (toLeft + turnRate * leg) > 0.01f * leg ? 0.5f : 0);
            if (need > most + (first < 0 ? 0 : 0.01f) && (moving || strain(feet[i]) > 1)) {
                most = need;
                first = i;
            }
        }
        if (first < 0) {
            return false;
        }
        phase = fraction(gait.landing(first) + gait.duty());
        for (int i = 0; i < feet.length; i++) {
            feet[i].stance = Math.min(1, fraction(phase - gait.landing(i)) / gait.duty());
        }
        return true;
    }

    /** Moves a foot on by some cycles, from its own phase, which is 0 as it lands. */
    private void step(Foot foot, float own, float cycles, boolean moving) {
        float duty = gait.duty(), airborne = cycles;
        if (foot.isPlanted()) {
            foot.stance = Math.min(1, foot.stance + cycles / duty);
            boolean due = own + cycles >= duty && own < (1 + duty) / 2 && foot.stance > 0.5f;
            if (!due || !(moving || strain(foot) > 1)) {
                return;
            }
            float late = Math.max(own, duty);
            airborne = own + cycles - late;
            plan(foot, 1 - own - cycles, true);
            foot.lift(1 - late);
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
        foot.swingTo(swing, lift);
    }

    /** How far a planted foot is from home, in place or heading: above 1 it should step. */
    private float strain(Foot foot) {
        Rotations.rotate(axes.heading(heading, turn), foot.home, vector)
                .add(position)
                .sub(foot.wish);
        float away = Vectors.reject(vector, axes.up(), vector).length() / leg;
        return Math.max(away, 0.25f * Math.abs(Trig.wrap(heading - foot.from.heading))) / slack;
    }

    /** Picks the foothold that will be under the hip part way through the next stance. */
    private void plan(Foot foot, float cyclesToLanding, boolean afresh) {
        float seconds = (cyclesToLanding + gait.lead * gait.duty()) / cadence;
        float turned = Scalars.clamp(turnRate * seconds, -2, 2), half = turned / 2;
        // Along an arc, the chord points half way round the turn.
        Rotations.rotate(axes.heading(half, turn), velocity, spot)
                .mul(Math.abs(half) > 1e-3f ? seconds * Trig.sin(half) / half : seconds)
                .add(position);
        // Going sideways, feet stand wider, so that the trailing one does not cross the other.
        float aside =
                Rotations.unrotate(axes.heading(heading, turn), velocity, local).dot(axes.left());
        float side = foot.home.dot(axes.left());
        float wider = Math.max(0, Math.abs(aside) / cadence / 4 - 0.3f * Math.abs(side));
        foot.home.fma(Math.signum(side) * wider, axes.left(), vector);
        spot.add(Rotations.rotate(axes.heading(heading + turned, turn), vector, vector));
        axes.withHeight(spot, foot.from.position.dot(axes.up()));
        float facing = Trig.wrap(heading + turned);
        if (afresh
                || spot.distance(foot.wish) > 0.004f * leg
                || Math.abs(Trig.wrap(facing - foot.target.heading)) > 0.01f) {
            foot.wish.set(spot);
            foot.target.heading = facing;
            scout.fit(spot, foot.target);
            foot.target.clearance = scout.clearance(foot.from, foot.target, lift);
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
        for (Foot foot : feet) {
            foot.visitState(visitor);
        }
    }
}
