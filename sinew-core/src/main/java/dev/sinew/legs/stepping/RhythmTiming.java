package dev.sinew.legs.stepping;

import dev.sinew.legs.Axes;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector4f;

/**
 * Times a {@link StepPlanner}'s two feet on level ground, for a body that is only watched, so that its path differs a
 * little from one frame rate to the next. A rule that decides when to step would turn such a difference into a whole
 * step. Here nothing is decided: the cycle never stops, and each foot, when its turn comes, makes a share of a step that
 * grows from 0 with its need. So the feet are a continuous function of the body's path.
 *
 * <p>Speeds are in leg lengths a second. The gait's numbers were fitted to the sample walks and runs.
 */
public final class RhythmTiming {
    /** The speeds over which a walk becomes a run. */
    private static final float RUN_FROM = 2.3f, RUN_TO = 3.3f;
    /** In cycles a second: the cadence is the base plus so much for each unit of speed, within a range. */
    private static final float BASE_CADENCE = 0.6f, CADENCE_PER_SPEED = 0.22f, MIN_CADENCE = 0.83f, MAX_CADENCE = 1.5f;
    /** As multiples of the cadence: how far the body's own rhythm may hold the cycle back, and hurry it. */
    private static final float SLOWEST = 0.4f, FASTEST = 1.9f;
    /** Each a second: how fast the tempo takes up a steady pull, and how fast it is forgotten. */
    private static final float TEMPO_GAIN = 0.7f, TEMPO_LEAK = 0.4f;
    /** The most that the tempo takes from the cadence and adds to it, as shares. */
    private static final float MIN_TEMPO = -0.35f, MAX_TEMPO = 0.5f;

    // At a walk and at a run.
    /** The share of the cycle that a foot is down. */
    private static final float WALK_DUTY = 0.6f, RUN_DUTY = 0.3f;
    /** The share of its stance after which a foot is under its hip. */
    private static final float WALK_MIDSTANCE = 0.46f, RUN_MIDSTANCE = 0.3f;
    /** In leg lengths: how high a running foot swings. A walking one has the planner's lift. */
    private static final float RUN_LIFT = 0.35f;

    /** In leg lengths: a foot that is this far from its next foothold starts to need a step, and needs a whole one. */
    private static final float SLACK = 0.13f, WHOLE_STEP = 0.27f;
    /** In leg lengths: the distance that counts as much as a radian of twist. */
    private static final float DISTANCE_PER_RADIAN = 0.25f;
    /** The shares of a swing over which it stops taking up a need that grows. */
    private static final float OPEN_UNTIL = 0.2f, CLOSED_FROM = 0.7f;
    /** In cycles after its landing: a foot that is still down this late waits for its next turn. */
    private static final float LATEST_LIFT = 0.7f;
    /** Of a foot's distance from the middle: the share that a walk takes off, and that a side step may use up. */
    private static final float NARROWING = 0.25f, SIDESTEP_ROOM = 0.3f;

    /** How the body moves at one instant, in the world. */
    public static final class BodyInstant {
        public final Vector3f position = new Vector3f(), velocity = new Vector3f();
        public float heading;
        /**
         * How its own rhythm hurries the cycle, as a share of the cadence: the weights of the sine and cosine of the
         * phase, and of twice the phase.
         */
        public final Vector4f pull = new Vector4f();

        public void set(BodyInstant other) {
            between(other, other, 0);
        }

        void between(BodyInstant from, BodyInstant to, float share) {
            from.position.lerp(to.position, share, position);
            from.velocity.lerp(to.velocity, share, velocity);
            from.pull.lerp(to.pull, share, pull);
            heading = from.heading + share * Trig.wrap(to.heading - from.heading);
        }
    }

    private final StepPlanner planner;
    private final Axes axes;
    private final float legLength;
    /** For each foot, the share of a whole step that its swing makes, and the turn to its foothold. */
    private final float[] shares = new float[2], turns = new float[2];
    /** 0 is the left foot's landing, and a half the right one's. */
    private float phase;
    /** How much quicker this body steps than is usual for its speed, as a share. */
    private float tempo;

    private final BodyInstant body = new BodyInstant();
    private final Vector3f spot = new Vector3f(), vector = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    public RhythmTiming(StepPlanner planner, Axes axes, float legLength) {
        this.planner = planner;
        this.axes = axes;
        this.legLength = legLength;
    }

    /** Takes over two planted feet at this phase, at which 0 is the left one's landing and a half the right one's. */
    public void start(float phase) {
        this.phase = fraction(phase);
        shares[0] = shares[1] = turns[0] = turns[1] = tempo = 0;
    }

    /** The share of a whole step that this foot is making. */
    public float share(int leg) {
        return shares[leg];
    }

    /** From 0 at a walk to 1 at a run. */
    public static float running(float speed) {
        return Scalars.smoothstep(RUN_FROM, RUN_TO, speed);
    }

    /** The usual cycles a second. */
    public static float cadence(float speed) {
        return Scalars.clamp(BASE_CADENCE + CADENCE_PER_SPEED * speed, MIN_CADENCE, MAX_CADENCE);
    }

    private float speed() {
        return body.velocity.length() / legLength;
    }

    private float cadence() {
        return cadence(speed()) * (1 + tempo);
    }

    private float duty() {
        return Scalars.lerp(WALK_DUTY, RUN_DUTY, running(speed()));
    }

    /** The multiple of the cadence at which the cycle goes on from this phase. */
    private float pace(float at) {
        float sine = Trig.sin(2 * Trig.PI * at), cosine = Trig.cos(2 * Trig.PI * at);
        float pull = body.pull.dot(sine, cosine, 2 * sine * cosine, cosine * cosine - sine * sine);
        return Scalars.clamp(1 + pull, SLOWEST, FASTEST);
    }

    private void driftTempo(float from, float pace, float dt) {
        tempo = Scalars.clamp(from + (TEMPO_GAIN * (pace - 1) - TEMPO_LEAK * tempo) * dt, MIN_TEMPO, MAX_TEMPO);
    }

    /** Moves on by one short step of time, in which the body moves evenly. */
    public void advance(BodyInstant from, BodyInstant to, float dt) {
        // The midpoint rule, with each lift-off and landing placed within the step, so that its length does not show.
        body.set(from);
        float dutyBefore = duty(), tempoBefore = tempo, pace = pace(phase), half = pace * cadence() * dt / 2;
        driftTempo(tempoBefore, pace, dt / 2);
        body.between(from, to, 0.5f);
        pace = pace(phase + half);
        float cycles = pace * cadence() * dt;
        driftTempo(tempoBefore, pace, dt);
        body.set(to);
        float duty = duty();
        for (int leg = 0; leg < 2; leg++) {
            float before = fraction(phase - 0.5f * leg), after = before + cycles;
            if (planner.foot(leg).isPlanted() && after >= duty && before < LATEST_LIFT) {
                float when = before < dutyBefore ? (dutyBefore - before) / (cycles + dutyBefore - duty) : 0;
                body.between(from, to, when);
                lift(leg, before + when * cycles);
            }
            if (!planner.foot(leg).isPlanted()) {
                body.between(from, to, after >= 1 ? (1 - before) / cycles : 1);
                // Rounding can carry the phase past a landing.
                swing(leg, before < RUN_DUTY / 2 ? 1 : after);
            }
        }
        phase = fraction(phase + cycles);
    }

    private void lift(int leg, float footPhase) {
        SteppingFoot foot = planner.foot(leg);
        turns[leg] = Trig.wrap(body.heading - foot.from.heading);
        plan(foot, footPhase);
        shares[leg] = need(leg);
        foot.lift(1 - footPhase);
    }

    /** From 0 to 1. It rises so steeply that one part of a step brings the foot within the slack. */
    private float need(int leg) {
        float away = spot.distance(planner.foot(leg).from.position) / legLength;
        float need = Math.max(away, DISTANCE_PER_RADIAN * Math.abs(turns[leg]));
        float left = Scalars.clamp((WHOLE_STEP - need) / (WHOLE_STEP - SLACK), 0, 1);
        return 1 - left * left;
    }

    private void swing(int leg, float footPhase) {
        SteppingFoot foot = planner.foot(leg);
        // The turn is followed from the lift-off on, so that it does not change sides at a half turn.
        turns[leg] += Trig.wrap(body.heading - foot.from.heading - turns[leg]);
        plan(foot, Math.min(1, footPhase));
        float swing = 1 - (1 - footPhase) / foot.swingCycles;
        shares[leg] = Math.max(shares[leg], need(leg) * (1 - Scalars.smoothstep(OPEN_UNTIL, CLOSED_FROM, swing)));
        foot.target.set(foot.from);
        foot.target.position.lerp(spot, shares[leg]);
        foot.target.heading = Trig.wrap(foot.from.heading + shares[leg] * turns[leg]);
        if (footPhase >= 1) {
            foot.land();
        } else {
            float height = Scalars.lerp(planner.lift, RUN_LIFT * legLength, running(speed()));
            foot.swingStraightTo(swing, shares[leg] * height, shares[leg] * turns[leg]);
        }
    }

    /** Sets the spot to the foothold that will be under the hip part way through the next stance. */
    private void plan(SteppingFoot foot, float footPhase) {
        float midstance = Scalars.lerp(WALK_MIDSTANCE, RUN_MIDSTANCE, running(speed()));
        spot.set(body.position).fma((1 - footPhase + midstance * duty()) / cadence(), body.velocity);
        // Going sideways, feet stand wider, so that the trailing one does not cross the other.
        Rotations.unrotate(axes.heading(body.heading, turn), body.velocity, vector);
        float side = foot.home.dot(axes.left());
        float wider = Math.max(0, Math.abs(vector.dot(axes.left())) / cadence() / 4 - SIDESTEP_ROOM * Math.abs(side));
        float narrower =
                NARROWING * Math.abs(side) * Scalars.smoothstep(0, legLength, Math.abs(vector.dot(axes.forward())));
        foot.home.fma(Math.signum(side) * (wider - narrower), axes.left(), vector);
        axes.withHeight(spot.add(Rotations.rotate(turn, vector, vector)), foot.from.position.dot(axes.up()));
    }

    private static float fraction(float cycles) {
        return cycles - (float) Math.floor(cycles);
    }

    public void visitState(StateVisitor visitor) {
        phase = visitor.number(phase);
        tempo = visitor.number(tempo);
        for (int leg = 0; leg < 2; leg++) {
            shares[leg] = visitor.number(shares[leg]);
            turns[leg] = visitor.number(turns[leg]);
        }
    }
}
