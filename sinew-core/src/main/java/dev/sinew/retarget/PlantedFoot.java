package dev.sinew.retarget;

import dev.sinew.feet.Sole;
import dev.sinew.feet.internal.Sliding;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;

/**
 * Works out where one of the character's ankles must go for its foot to stand as the source's does.
 *
 * <p>Along the ground, the foot turns about its ankle or its ball, whichever is clearly slower in the source. That point moves
 * as the source's does, to scale, less any creep. The offsets that this takes are paid back over the next swing, by
 * distance rather than by time, so a foot that stands is never moved by them.
 */
final class PlantedFoot {
    /** In leg lengths a second: a foot stands below the first speed, swings above the second, and does both between. */
    private static final float STANDING = 1.5f * Sliding.STANDING, SWINGING = 0.6f;
    /** In leg lengths a second: the speeds over which paying back sets in. */
    private static final float PAYS_FROM = 0.7f, PAYS_FULLY = 1.6f;
    /** The pivot changes only to a point that is this many times slower, since each change lets both slip. */
    private static final float SLOWER = 2.2f;
    /** In leg lengths: the most creep of the source's that is held back. */
    private static final float LEASH = 0.03f;
    /** In leg lengths: the swing that halves an offset. */
    private static final float PAYBACK = 0.12f;
    /** In leg lengths: a standing foot this near the floor is put on it, and one twice as high is on something else. */
    private static final float NEAR_FLOOR = 0.04f;
    /** In leg lengths: how far an ankle sinks as its foot rolls onto its edge. */
    private static final float ROLLED = 0.015f;
    /** Half-lives in seconds: of the two velocities, and of a foot's settling on the floor. */
    private static final float INSTANT = 0.014f, JITTER = 0.08f, SETTLING = 0.04f;

    /** Where the ankle must go, in model space. */
    final Vector3f goal = new Vector3f();
    /** From 0 to 1: how much the body must come to the foot, should the leg be too short. */
    float bearing;

    private final Sole leader;
    private final Sole sole;
    private final Space space;
    private final float leg;
    private final float ankleHeight;

    private final Trace leaderAnkle = new Trace();
    private final Trace leaderBall = new Trace();
    private final Trace ankle = new Trace();
    private final Trace ball = new Trace();
    /** What makes up for other proportions, and for the source's creep. */
    private final Vector3f hold = new Vector3f(), grip = new Vector3f();

    private final Vector3f point = new Vector3f();
    private boolean started;
    private boolean onBall;
    private float planted;

    /** A point's way over the character's floor. */
    private static final class Trace {
        final Vector3f at = new Vector3f();
        final Vector3f step = new Vector3f();
        /** The velocity of the last instant, which shows a landing at once, and a steadier one that hides jitter. */
        final Vector3f velocity = new Vector3f(), drift = new Vector3f();

        void moveTo(Vector3f next, float dt) {
            if (dt > 0) {
                next.sub(at, step);
                float kept = Scalars.decay(INSTANT, dt), steady = Scalars.decay(JITTER, dt);
                velocity.mul(kept).fma((1 - kept) / dt, step);
                drift.mul(steady).fma((1 - steady) / dt, step);
            }
            at.set(next);
        }

        void stop() {
            velocity.zero();
            drift.zero();
        }
    }

    PlantedFoot(Sole leader, Sole sole, Space space, float ankleHeight) {
        this.leader = leader;
        this.sole = sole;
        this.space = space;
        this.ankleHeight = ankleHeight;
        leg = space.size;
    }

    void reset() {
        started = false;
    }

    /** From the source's ankle, to scale, to the character's. */
    Vector3f astray(Pose source, float floor, Pose pose, Vector3f dest) {
        space.scaled(source.modelPosition(leader.foot(), point), floor, point);
        return pose.modelPosition(sole.foot(), dest).sub(point);
    }

    /** Sets {@link #goal} and {@link #bearing} for a pose that has been carried over from {@code source}. */
    void update(Pose source, float floor, Pose pose, float pelvisHeight, float dt) {
        if (!started) {
            hold.zero();
            grip.zero();
            leaderAnkle.stop();
            leaderBall.stop();
            planted = 1;
            onBall = false;
        }
        float elapsed = started ? dt : 0;
        started = true;
        leaderAnkle.moveTo(space.ground(source.modelPosition(leader.foot(), point), point), elapsed);
        leaderBall.moveTo(space.ground(Soles.pivot(leader, source, point), point), elapsed);
        ankle.moveTo(Vectors.reject(pose.modelPosition(sole.foot(), goal), space.up, point), elapsed);
        ball.moveTo(Vectors.reject(Soles.pivot(sole, pose, point), space.up, point), elapsed);
        if (elapsed > 0) {
            follow(elapsed);
        }
        if (space.matchesWorld) {
            goal.add(leaderAnkle.at).sub(ankle.at);
        } else {
            goal.add(hold).add(grip);
        }
        float height = space.travel * (Soles.lowest(leader, source, space.sourceUp, point) - floor);
        float clear = Scalars.smoothstep(NEAR_FLOOR * leg, 2 * NEAR_FLOOR * leg, height);
        float wanted = Math.max(0, height) * (1 - planted * (1 - clear));
        goal.fma(wanted - Soles.lowest(sole, pose, space.up, point), space.up);
        // A sole has a width, so a foot that rolls over does not let its ankle down unless the body lies down too.
        float upright = Scalars.smoothstep(0.2f * leg, 0.4f * leg, pelvisHeight - ankleHeight);
        goal.fma(Math.max(0, upright * (ankleHeight - ROLLED * leg) - goal.dot(space.up)), space.up);
        bearing = Math.max(planted, 1 - clear);
    }

    private void follow(float dt) {
        float ankleSpeed = leaderAnkle.velocity.length(), ballSpeed = leaderBall.velocity.length();
        onBall = onBall ? ballSpeed < SLOWER * ankleSpeed : SLOWER * ballSpeed < ankleSpeed;
        float drift = Math.min(leaderAnkle.drift.length(), leaderBall.drift.length());
        float speed = Math.min(drift, Math.min(ankleSpeed, ballSpeed)) / leg;
        float swing = Scalars.smoothstep(STANDING, SWINGING, speed);

        Vector3f step = (onBall ? leaderBall : leaderAnkle).step;
        hold.add(step).sub((onBall ? ball : ankle).step);
        float slack = Math.max(LEASH * leg, grip.length());
        shorten(grip.fma(swing - 1, step), slack);
        float left = Trig.exp2(-Scalars.smoothstep(PAYS_FROM, PAYS_FULLY, speed) * step.length() / (PAYBACK * leg));
        shorten(hold.mul(left), leg);
        grip.mul(left);
        planted = Scalars.lerp(1 - swing, planted, Scalars.decay(SETTLING, dt));
    }

    private static void shorten(Vector3f vector, float most) {
        float length = vector.length();
        if (length > most) {
            vector.mul(most / length);
        }
    }
}
