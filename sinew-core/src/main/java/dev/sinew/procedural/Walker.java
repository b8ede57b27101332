package dev.sinew.procedural;

import dev.sinew.InputException;
import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.legs.Axes;
import dev.sinew.legs.Legs;
import dev.sinew.legs.stepping.StepPlanner;
import dev.sinew.legs.stepping.SteppingFoot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.smoothing.FixedSteps;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Walks or runs a character with no clip: give it a velocity and a turn rate, and it carries the body over the ground on feet
 * that a {@link Stepper} moves. Poses are in model space, and {@link #position} and {@link #rotation} place the model
 * in the world, which shares its up and units. Advancing allocates nothing.
 *
 * <pre>{@code
 * Walker walker = Walker.of(skeleton).ground(terrain);
 * // every frame
 * walker.velocity(wanted).turnRate(turning).advance(dt, pose);
 * rig.place(walker.position(), walker.rotation());
 * }</pre>
 */
public final class Walker {
    /** What the walker did in the last frame. */
    public enum State {
        STANDING,
        /** Or running: see {@link Walker#isRunning}. */
        WALKING,
        /** The legs could not keep up with what was asked, so speed and turn rate were cut by the same share. */
        CLAMPED,
        /** What was asked was not finite, and counted as standing still. */
        SKIPPED
    }

    /** In cycles: the time from rest to the easy pace. Less answers sooner, but leaves the feet behind. */
    private static final float ACCELERATION_TIME = 0.8f;
    /** How many cycles ahead footholds allow for a change of speed, and the share of that change they count on. */
    private static final float LOOK_AHEAD = 0.4f, LOOK_AHEAD_SHARE = 0.7f;
    /** The share of its foot's turn from the body that a knee follows. */
    private static final float KNEE_FOLLOWS_FOOT = 0.7f;

    /** How many times faster a runner changes its speed. */
    private static final float RUN_ACCELERATION = 2;
    /** The efforts across which a walk becomes a run. For a person they are 2.1 and 2.5 m/s. */
    private static final float RUNS_FROM = 1.75f, RUNS_FULLY = 2.1f;
    /** The same as they would be on the level. A walk that meets a slope slows down, and does not break into a run. */
    private static final float LEVEL_RUNS_FROM = 1, LEVEL_RUNS_FULLY = 1.4f;
    /** The slopes, as rise over run, across which it gives up running. */
    private static final float STEEP = 0.25f, TOO_STEEP = 0.9f;

    private final LeggedBody body;
    private final Axes axes;
    private final Stepper stepper;
    private final StepPlanner steps;
    private final BodyMotion bodyMotion;
    private final FootRoll[] rolls;
    private final Vector3f[] ankles;

    private final Vector3f asked = new Vector3f();
    private boolean askedInWorld;
    private float askedTurn;
    private boolean mayRun;

    private final Vector3f position = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Vector3f velocity = new Vector3f();
    private float heading;
    private float turnRate;
    private boolean placed;
    private State status = State.STANDING;
    private float error;

    private final Vector3f wanted = new Vector3f();
    private final Vector3f vector = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    Walker(LeggedBody body) {
        this.body = body;
        axes = body.axes;
        rolls = body.legs.stream().map(leg -> new FootRoll(body, leg)).toArray(FootRoll[]::new);
        ankles = body.legs.stream().map(leg -> new Vector3f()).toArray(Vector3f[]::new);
        WalkProportions proportions = new WalkProportions(body);
        stepper = proportions.stepper(rolls);
        steps = stepper.planner;
        mayRun = !proportions.sprawls;
        bodyMotion = new BodyMotion(body, proportions, steps);
    }

    /** Makes a walker that uses this humanoid's bone map. */
    public static Walker of(Humanoid body) {
        return new Walker(new LeggedBody(Legs.of(body)));
    }

    /**
     * A walker for a humanoid, or for whatever legs the skeleton's shape shows.
     *
     * @throws InputException if it shows none
     */
    public static Walker of(Skeleton skeleton) {
        return new Walker(new LeggedBody(Legs.of(skeleton)));
    }

    /**
     * A walker on the given legs.
     *
     * @param up with {@code forward}, in model space
     * @param legs for each, the joints that turn and then the foot; in pairs from the front, left first
     */
    public static Walker of(Pose standing, Vector3fc up, Vector3fc forward, List<int[]> legs) {
        if (legs.size() < 2 || legs.stream().anyMatch(leg -> leg.length < 3)) {
            throw new InputException("a walker needs two legs or more, each of three joints or more");
        }
        return new Walker(new LeggedBody(Legs.of(standing, Axes.of(up, forward), legs)));
    }

    /** What it walks on; with null, the default, it stays at the height where it was placed. */
    public Walker ground(@Nullable Ground ground) {
        stepper.ground(ground);
        return this;
    }

    /** Asks for a velocity in the world, whichever way the body faces. Its upward part is ignored. */
    public Walker velocity(Vector3fc unitsPerSecond) {
        asked.set(unitsPerSecond);
        askedInWorld = true;
        return this;
    }

    /** Asks for a speed along the way that the body faces, in model units a second; a negative one walks backward. */
    public Walker speed(float unitsPerSecond) {
        axes.forward().mul(unitsPerSecond, asked);
        askedInWorld = false;
        return this;
    }

    /** Asks for a turn to the left, or with a negative rate to the right, in radians a second. */
    public Walker turnRate(float radiansPerSecond) {
        askedTurn = radiansPerSecond;
        return this;
    }

    /** Whether it runs when asked for more than a walk can do; by default it does, unless its legs are sprawled. */
    public Walker mayRun(boolean may) {
        mayRun = may;
        return this;
    }

    /** Whether it was running, more than walking, in the last frame. */
    public boolean isRunning() {
        return steps.running() > 0.5f;
    }

    /** The most speed straight ahead on level ground, in model units a second. */
    public float topSpeed() {
        return (mayRun ? StepPlanner.MAX_RUN_EFFORT : StepPlanner.MAX_EFFORT) * steps.levelSpeed();
    }

    /** Stands it at rest on the ground at a point, turned about up by so many radians. */
    public Walker place(Vector3fc point, float radians) {
        if (!point.isFinite() || !Float.isFinite(radians)) {
            throw new InputException("a walker's place and heading must be finite");
        }
        position.set(point);
        heading = Trig.wrap(radians);
        axes.heading(heading, rotation);
        velocity.zero();
        turnRate = 0;
        placed = false;
        return this;
    }

    /** Its feet, and the settings of gait, pace and lift. The walker advances it. */
    public Stepper stepper() {
        return stepper;
    }

    /** The joint of a leg's foot, with legs numbered as in the stepper. */
    public int footJoint(int leg) {
        return body.legs.get(leg).foot;
    }

    /** The shortest leg's length, in model units. */
    public float legLength() {
        return body.legLength;
    }

    /** Where the model's origin is in the world, as a live view. */
    public Vector3fc position() {
        return position;
    }

    /** The model's turn about up, as a live view. */
    public Quaternionfc rotation() {
        return rotation;
    }

    /** The level velocity that it has, in the world, as a live view. */
    public Vector3fc velocity() {
        return velocity;
    }

    public State state() {
        return status;
    }

    /** The farthest that a leg fell short of its foot's place in the last pose, in model units. */
    public float error() {
        return error;
    }

    /** Walks on for {@code dt} seconds, and writes the whole pose. */
    public Pose advance(float dt, Pose dest) {
        return advance(body.standing, dt, dest);
    }

    /** Walks on, with all but the legs and what they hang from moving on top of an animated pose. */
    public Pose advance(Pose animated, float dt, Pose dest) {
        if (!placed) {
            steps.reset();
            steps.advance(0, position, heading, velocity, 0);
            bodyMotion.follow(position, rotation, velocity, 0);
            axes.withHeight(position, bodyMotion.floor.value);
            placed = true;
        }
        for (int left = FixedSteps.count(dt); left > 0; left--) {
            tick(FixedSteps.length(dt));
        }
        chooseGait();
        dest.set(animated);
        body.copyBearing(body.standing, dest);
        bodyMotion.pose(dest);
        poseLegs(dest);
        return dest;
    }

    private void tick(float dt) {
        chooseGait();
        Vectors.reject(askedInWorld ? asked : Rotations.rotate(rotation, asked, wanted), axes.up(), wanted);
        float wantedTurn = askedTurn;
        float effort = steps.effort(wanted, wantedTurn, StepPlanner.MAX_EFFORT / mostEffortAhead());
        status = !Float.isFinite(effort)
                ? State.SKIPPED
                : effort > StepPlanner.MAX_EFFORT ? State.CLAMPED : State.WALKING;
        if (status == State.SKIPPED) {
            wanted.zero();
            wantedTurn = 0;
        } else if (status == State.CLAMPED) {
            wanted.mul(StepPlanner.MAX_EFFORT / effort);
            wantedTurn *= StepPlanner.MAX_EFFORT / effort;
        }

        float seconds =
                ACCELERATION_TIME * steps.period * steps.effort(wanted.sub(velocity, vector), wantedTurn - turnRate);
        float share = seconds > dt ? Math.min(1, Scalars.lerp(1, RUN_ACCELERATION, steps.running()) * dt / seconds) : 1;
        float turned = dt * Scalars.lerp(turnRate, wantedTurn, share / 2);
        velocity.lerp(wanted, share / 2, vector);
        velocity.lerp(wanted, share);
        turnRate = Scalars.lerp(turnRate, wantedTurn, share);
        if (!askedInWorld) {
            axes.heading(turned / 2, turn);
            Rotations.rotate(turn, vector, vector);
            Rotations.rotate(turn.mul(turn), velocity, velocity);
            Rotations.rotate(turn, wanted, wanted);
        }
        position.fma(dt, vector);
        heading = Trig.wrap(heading + turned);
        axes.heading(heading, rotation);

        // Footholds are planned for the motion a little later, so that they allow for speeding up and slowing down.
        float planned = LOOK_AHEAD_SHARE * Math.min(1, LOOK_AHEAD * steps.period / Math.max(seconds, dt));
        steps.advance(
                dt,
                position,
                heading,
                velocity.lerp(wanted, planned, vector),
                Scalars.lerp(turnRate, wantedTurn, planned));
        bodyMotion.follow(position, rotation, velocity, dt);
        axes.withHeight(position, bodyMotion.floor.value);
        status = status == State.WALKING && !steps.isStepping() ? State.STANDING : status;
    }

    /** What the legs manage straight ahead: a run's effort if the speed that is wanted calls for one, else a walk's. */
    private float mostEffortAhead() {
        float called = Scalars.smoothstep(StepPlanner.MAX_EFFORT, RUNS_FULLY, speedAhead(wanted) / steps.levelSpeed());
        float able = mayRun ? 1 - Scalars.smoothstep(STEEP, TOO_STEEP, steps.slope()) : 0;
        return Scalars.lerp(StepPlanner.MAX_EFFORT, StepPlanner.MAX_RUN_EFFORT, called * able);
    }

    /** The run follows from the velocity alone, so it needs no state of its own. */
    private void chooseGait() {
        float ahead = speedAhead(velocity), effort = ahead / steps.easySpeed();
        float share = Scalars.smoothstep(RUNS_FROM, RUNS_FULLY, effort)
                * Scalars.smoothstep(LEVEL_RUNS_FROM, LEVEL_RUNS_FULLY, ahead / steps.levelSpeed());
        steps.run(mayRun ? share : 0, Math.min(effort, StepPlanner.MAX_RUN_EFFORT));
    }

    private float speedAhead(Vector3fc inWorld) {
        return Rotations.unrotate(rotation, inWorld, vector).dot(axes.forward());
    }

    private void poseLegs(Pose pose) {
        float strideScale = Scalars.clamp(speedAhead(velocity) / steps.levelSpeed(), 0, 1);
        strideScale *= 2 - strideScale;
        for (int i = 0; i < ankles.length; i++) {
            SteppingFoot foot = steps.foot(i);
            rolls[i].roll(foot, steps.duty(), strideScale, vector);
            Rotations.rotate(foot.rotation(), vector, vector)
                    .add(foot.position().sub(position, ankles[i]));
            Rotations.unrotate(rotation, vector, ankles[i]);
        }
        body.sinkToReach(pose, ankles);
        error = 0;
        for (int i = 0; i < ankles.length; i++) {
            SteppingFoot foot = steps.foot(i);
            Rotations.rotate(
                    axes.heading(KNEE_FOLLOWS_FOOT * Trig.wrap(foot.heading() - heading), turn),
                    axes.forward(),
                    vector);
            error = Math.max(error, body.solvers[i].solve(pose, ankles[i], body.humanoid == null ? null : vector));
            if (!body.legs.get(i).sprawls) {
                rolls[i].orient(pose, rotation.conjugate(turn).mul(foot.rotation()));
            }
        }
    }

    /** Passes everything that depends on time through the visitor, to save or restore it. */
    public void visitState(StateVisitor visitor) {
        visitor.vector(position);
        visitor.rotation(rotation);
        visitor.vector(velocity);
        heading = visitor.number(heading);
        turnRate = visitor.number(turnRate);
        placed = visitor.flag(placed);
        steps.visitState(visitor);
        bodyMotion.visitState(visitor);
    }
}
