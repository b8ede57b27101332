package dev.sinew.procedural;

import dev.sinew.InputException;
import dev.sinew.ground.Ground;
import dev.sinew.internal.Arguments;
import dev.sinew.legs.stepping.StepPlanner;
import dev.sinew.math.StateVisitor;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Steps any number of feet under a body that something else moves. It knows no skeleton: told where the body is and how
 * it moves, it keeps the gait's time, picks footholds and swings the feet to them. A body that stops gets its feet
 * under it, and then they rest. The world shares the model's up and units, and advancing allocates nothing.
 */
public final class Stepper {
    final StepPlanner planner;
    private final Foot[] feet;
    private Gait gait;

    /**
     * A stepper with the usual walk for so many legs, and a person's stride.
     *
     * @param forward the way the body faces at heading 0
     * @param homes where each foot stands, on the floor under its ankle, from the body's position at heading 0; in
     *     pairs from the front, left first
     */
    public Stepper(Vector3fc up, Vector3fc forward, float legLength, List<? extends Vector3fc> homes) {
        planner = new StepPlanner(up, forward, legLength, homes);
        feet = IntStream.range(0, planner.legs())
                .mapToObj(planner::foot)
                .map(Foot::new)
                .toArray(Foot[]::new);
        gait = new Gait(planner.gait);
    }

    /** What the feet stand on; with null, the default, it is level at the height where the body began. */
    public Stepper ground(@Nullable Ground ground) {
        return ground(ground, Ground.ALL_LAYERS);
    }

    /** What the feet stand on, with a bit for each layer that counts. */
    public Stepper ground(@Nullable Ground ground, int layers) {
        planner.footholds.ground = ground;
        planner.footholds.layers = layers;
        return this;
    }

    /** Changes the gait. Feet in the air finish their swing first. */
    public Stepper gait(Gait gait) {
        if (gait.legs() != feet.length) {
            throw new InputException("the gait is for " + gait.legs() + " legs, and there are " + feet.length);
        }
        this.gait = gait;
        planner.gait = gait.cycle;
        return this;
    }

    /** The easy pace: the distance in model units and the seconds of one cycle, in which each foot steps once. */
    public Stepper pace(float stride, float seconds) {
        Arguments.positive("the cycle's time", seconds);
        planner.stride = Arguments.positive("the stride", stride);
        planner.period = seconds;
        return this;
    }

    /** How high a foot swings over level ground, in model units. */
    public Stepper lift(float height) {
        planner.lift = Arguments.positive("the lift", height);
        return this;
    }

    /** How far soles reach behind and ahead of the ankle, in model units, so that they are not set on an edge. */
    public Stepper sole(float heel, float toe) {
        Arguments.positive("the toe's distance", toe);
        planner.footholds.heel = Arguments.positive("the heel's distance", heel);
        planner.footholds.toe = toe;
        return this;
    }

    /** How far a foot of a body at rest may be from home, in leg lengths, before it steps; 0.06 by default. */
    public Stepper slack(float share) {
        planner.slack = Arguments.positive("the slack", share);
        return this;
    }

    public Gait gait() {
        return gait;
    }

    /** The seconds of a cycle at the easy pace. */
    public float period() {
        return planner.period;
    }

    /** The easy pace's speed on the slope that the body is on, in units a second. Strides shorten on slopes. */
    public float easySpeed() {
        return planner.easySpeed();
    }

    public int legs() {
        return feet.length;
    }

    /** The foot of one leg, counted from 0. */
    public Foot foot(int leg) {
        return feet[leg];
    }

    /** Where the gait is in its cycle, from 0 to 1. */
    public float phase() {
        return planner.phase();
    }

    /** False once the body is at rest with its feet under it. */
    public boolean isStepping() {
        return planner.isStepping();
    }

    /** How hard a motion is for the busiest leg: 1 at the easy pace, and too hard above 1.7. */
    public float effort(Vector3fc worldVelocity, float radiansPerSecond) {
        return planner.effort(worldVelocity, radiansPerSecond);
    }

    /** Has the next {@link #advance} stand the feet under the body, as after a teleport. */
    public void reset() {
        planner.reset();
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
        planner.advance(dt, bodyPosition, bodyHeading, bodyVelocity, bodyTurnRate);
    }

    /** Passes everything that depends on time through the visitor, to save or restore it. */
    public void visitState(StateVisitor visitor) {
        planner.visitState(visitor);
    }
}
