package dev.sinew.tracking;

import dev.sinew.legs.stepping.RhythmTiming;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.smoothing.Spring;
import dev.sinew.smoothing.VectorSpring;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.joml.Vector4f;

/**
 * Reads the rhythm of a user's steps from the head and hands: each arm swings with the opposite leg, the body sways
 * over the foot that it stands on, and it bobs once a step. Each is a pull on the gait's phase, as in a phase-locked
 * loop. Lengths are in legs, and the numbers were fitted to half of the captures of {@code TrackingAccuracyTest}.
 */
final class StrideRhythm {
    /** In seconds: the lags that give the present motion, the head's earlier one, and how the arms are held as a rule. */
    private static final float QUICK_LAG = 0.06f, SLOW_LAG = 0.12f, USUAL_LAG = 1.2f;
    /** The most that each sign pulls, as a share of the cadence. */
    private static final float ARM_PULL = 1.6f, SWAY_PULL = 0.8f, BOB_PULL = 0.7f;
    /** The size at which each pulls half as much: of the arms' swing, and of the change in the head's velocity. */
    private static final float HALF_ARM = 0.2f, HALF_SWAY = 0.1f, HALF_BOB = 0.15f;
    /** In cycles: the phase of each sign's pull. The arms and the bob have another at a run. */
    private static final float ARM_PHASE = -0.04f, SWAY_PHASE = 0.51f, BOB_PHASE = 0.15f;

    private static final float RUN_ARM_PHASE = 0.03f, RUN_BOB_PHASE = 0;
    /** The speeds over which the pull sets in. A user who stands may gesture and nod. */
    private static final float PULL_FROM = 0.2f, PULL_TO = 0.7f;
    /** In cycles: the first phase with the arms side by side, and its change with one of them a full swing ahead. */
    private static final float START_PHASE = 0.2f, START_SHIFT = 0.29f;

    private static final float FULL_SWING = 0.3f;

    private final Avatar avatar;
    /** How far the right hand is ahead of the left: of late, and as a rule. */
    private final Spring quickArms = new Spring(), slowArms = new Spring();
    /** Two lags of the head's place. The difference of their velocities is its acceleration, without the noise. */
    private final VectorSpring quickHead = new VectorSpring(), slowHead = new VectorSpring();

    private float lastArms;
    private final Vector3f acceleration = new Vector3f(), scratch = new Vector3f();

    StrideRhythm(Avatar avatar) {
        this.avatar = avatar;
    }

    /** Starts afresh, and returns the phase that the arms suggest. */
    float restart(Vector3fc head, float arms) {
        quickHead.follow(head, 0, 0);
        slowHead.follow(head, 0, 0);
        quickArms.settle(arms);
        slowArms.settle(0);
        lastArms = arms;
        return START_PHASE - START_SHIFT * Scalars.clamp(arms / FULL_SWING, -1, 1);
    }

    /** {@code arms} is how far the right hand is ahead of the left. */
    void follow(Vector3fc head, float arms, float dt) {
        quickHead.follow(head, Spring.halfLifeForLag(QUICK_LAG), dt);
        slowHead.follow(head, Spring.halfLifeForLag(SLOW_LAG), dt);
        quickArms.follow(lastArms, arms, Spring.halfLifeForLag(QUICK_LAG), dt);
        slowArms.follow(lastArms, arms, Spring.halfLifeForLag(USUAL_LAG), dt);
        lastArms = arms;
    }

    /** Sets the body's pull, from its velocity and heading. */
    void pull(RhythmTiming.BodyInstant body) {
        float speed = body.velocity.length() / avatar.body.legLength(), running = RhythmTiming.running(speed);
        quickHead.velocity(acceleration).sub(slowHead.velocity(scratch));
        Vector3f left = avatar.left.mul(Trig.cos(body.heading), scratch).fma(-Trig.sin(body.heading), avatar.forward);
        body.pull.zero();
        add(body.pull, 1, SWAY_PULL * saturate(acceleration.dot(left), HALF_SWAY), SWAY_PHASE);
        add(
                body.pull,
                2,
                BOB_PULL * saturate(acceleration.dot(avatar.up), HALF_BOB),
                Scalars.lerp(BOB_PHASE, RUN_BOB_PHASE, running));

        // Walking backward, the hand that is ahead is on the side of the foot that lands; sideways, the arms tell
        // nothing.
        float ahead = left.cross(avatar.up).dot(body.velocity) / avatar.body.legLength() / (speed + PULL_FROM / 2);
        // The swing is the cosine of the arms' own phase, and its rate gives the sine.
        float cosine = quickArms.value - slowArms.value;
        float sine = -quickArms.velocity / (2 * Trig.PI * RhythmTiming.cadence(speed));
        float gain = ARM_PULL * ahead / (Scalars.sqrt(cosine * cosine + sine * sine) + HALF_ARM);
        float phase = Scalars.lerp(ARM_PHASE, RUN_ARM_PHASE, running);
        add(body.pull, 1, -gain * cosine, phase);
        add(body.pull, 1, gain * sine, phase + 0.25f);
        body.pull.mul(Scalars.smoothstep(PULL_FROM, PULL_TO, speed));
    }

    private static float saturate(float value, float half) {
        return value / (Math.abs(value) + half);
    }

    /** Adds {@code size} × sin({@code times} × (the gait's phase + {@code phase})). */
    private static void add(Vector4f pull, int times, float size, float phase) {
        float angle = 2 * Trig.PI * times * phase, ofSine = size * Trig.cos(angle), ofCosine = size * Trig.sin(angle);
        if (times == 1) {
            pull.add(ofSine, ofCosine, 0, 0);
        } else {
            pull.add(0, 0, ofSine, ofCosine);
        }
    }

    void visitState(StateVisitor visitor) {
        quickArms.visitState(visitor);
        slowArms.visitState(visitor);
        quickHead.visitState(visitor);
        slowHead.visitState(visitor);
        lastArms = visitor.number(lastArms);
    }
}
