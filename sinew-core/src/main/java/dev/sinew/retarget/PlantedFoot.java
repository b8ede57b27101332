package dev.sinew.retarget;

import dev.sinew.legs.FootShape;
import dev.sinew.legs.contact.ContactRule;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;

/**
 * Works out where one of the character's ankles must go for its foot to stand as the source's does.
 *
 * <p>Along the ground, the foot turns about its ankle or its ball, whichever is clearly slower in the source. That point moves
 * as the source's does, to scale, less any creep. The offsets that this takes are blended out over the next swing, by
 * distance rather than by time, so a foot that stands is never moved by them.
 */
final class PlantedFoot {
    /** In leg lengths a second: the speeds over which blending out sets in. */
    private static final float RELEASE_FROM = 0.7f, RELEASE_FULLY = 1.6f;
    /** The pivot changes only to a point that is this many times slower, since each change lets both slip. */
    private static final float SLOWER = 2.2f;
    /** In leg lengths: the most creep of the source's that is held back. */
    private static final float MAX_CREEP = 0.03f;
    /** In leg lengths: the swing that halves an offset. */
    private static final float RELEASE_DISTANCE = 0.12f;
    /** In leg lengths: a standing foot this near the floor is put on it, and one twice as high is on something else. */
    private static final float NEAR_FLOOR = 0.04f;
    /** In leg lengths: how far an ankle sinks as its foot rolls onto its edge. */
    private static final float ROLLED = 0.015f;
    /** In leg lengths: a body whose hips are less than this above its ankles lies down. */
    private static final float LYING = 0.2f;

    /** The share of the source's height over the floor that a swinging foot can do without. */
    private static final float SPARE_HEIGHT = 0.85f;

    /** Half-lives in seconds: of the two velocities, and of a foot's settling on the floor. */
    private static final float LANDING_HALF_LIFE = 0.014f, JITTER_HALF_LIFE = 0.08f, SETTLING_HALF_LIFE = 0.04f;

    /** Where the ankle must go, in model space. */
    final Vector3f goal = new Vector3f();
    /** From 0 to 1: how much the body must come to the foot, should the leg be too short. */
    float bearing;

    /** The height that the sole is to have, and from 0 to 1 how surely it is planted. */
    float height, planted;

    /** The same as of this instant, where {@link #planted} lags. */
    float stillness;

    private final Shoe sourceShoe, shoe;
    private final FootShape sourceSole, sole;
    private final Space space;
    private final float leg;
    private final float ankleHeight;

    private final GroundPath sourceAnkle = new GroundPath();
    private final GroundPath sourceBall = new GroundPath();
    private final GroundPath ankle = new GroundPath();
    private final GroundPath ball = new GroundPath();
    /** What makes up for other proportions, and for the source's creep. */
    private final Vector3f proportionOffset = new Vector3f(), creepOffset = new Vector3f();

    private final Vector3f point = new Vector3f();

    private boolean onBall;

    /** A point's way over the character's floor. */
    private static final class GroundPath {
        final Vector3f at = new Vector3f();
        final Vector3f step = new Vector3f();
        /** The velocity of the last instant, which shows a landing at once, and a steadier one that hides jitter. */
        final Vector3f velocity = new Vector3f(), drift = new Vector3f();

        void moveTo(Vector3f next, float dt) {
            if (dt > 0) {
                next.sub(at, step);
                float kept = Scalars.decay(LANDING_HALF_LIFE, dt), steady = Scalars.decay(JITTER_HALF_LIFE, dt);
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

    PlantedFoot(Shoe sourceShoe, Shoe shoe, Space space, float ankleHeight) {
        this.sourceShoe = sourceShoe;
        this.shoe = shoe;
        sourceSole = sourceShoe.sole;
        sole = shoe.sole;
        this.space = space;
        this.ankleHeight = ankleHeight;
        leg = space.size;
    }

    /** From the source's ankle, to scale, to the character's. */
    Vector3f offsetFromSource(Pose source, float floor, Pose pose, Vector3f dest) {
        space.scaled(source.modelPosition(sourceSole.foot(), point), floor, point);
        return pose.modelPosition(sole.foot(), dest).sub(point);
    }

    /** Sets {@link #goal} and {@link #bearing} for a pose that has been carried over from {@code source}. */
    void update(Pose source, float floor, Pose pose, float pelvisHeight, boolean bendsToes, float dt, boolean fresh) {
        if (fresh) {
            proportionOffset.zero();
            creepOffset.zero();
            sourceAnkle.stop();
            sourceBall.stop();
            planted = 1;
            stillness = 1;
            onBall = false;
        }
        float elapsed = fresh ? 0 : dt;
        float above = space.travel * (sourceShoe.lowest(source) - floor);
        shoe.limitTilt(pose, above);
        sourceAnkle.moveTo(space.ground(source.modelPosition(sourceSole.foot(), point), point), elapsed);
        sourceBall.moveTo(space.ground(sourceSole.pivot(source, point), point), elapsed);
        ankle.moveTo(Vectors.reject(pose.modelPosition(sole.foot(), goal), space.up, point), elapsed);
        ball.moveTo(Vectors.reject(sole.pivot(pose, point), space.up, point), elapsed);
        if (elapsed > 0) {
            follow(elapsed);
        }
        if (space.matchesWorld) {
            goal.add(sourceAnkle.at).sub(ankle.at);
        } else {
            goal.add(proportionOffset).add(creepOffset);
        }
        float clear = Scalars.smoothstep(NEAR_FLOOR * leg, 2 * NEAR_FLOOR * leg, above);
        height = Math.max(0, above) * (1 - planted * (1 - clear));
        if (bendsToes) {
            shoe.bendToes(pose, height, elapsed, fresh);
        }
        float lift = height - shoe.lowest(pose);
        if (shoe.hasSkin() && lift > 0 && height > 0) {
            // A long shoe hangs lower than the source's. In the air it may use up most of the room under it.
            float room = SPARE_HEIGHT * height * (1 - planted);
            lift -= room * lift / Vector3f.length(room, lift, 0);
        }
        goal.fma(lift, space.up);
        if (!shoe.hasSkin()) {
            // A sole has a width, so a foot that rolls over does not let its ankle down unless the body lies down too.
            float upright = Scalars.smoothstep(LYING * leg, 2 * LYING * leg, pelvisHeight - ankleHeight);
            goal.fma(Math.max(0, upright * (ankleHeight - ROLLED * leg) - goal.dot(space.up)), space.up);
        }
        bearing = Math.max(planted, 1 - clear);
    }

    private void follow(float dt) {
        float ankleSpeed = sourceAnkle.velocity.length(), ballSpeed = sourceBall.velocity.length();
        onBall = onBall ? ballSpeed < SLOWER * ankleSpeed : SLOWER * ballSpeed < ankleSpeed;
        float drift = Math.min(sourceAnkle.drift.length(), sourceBall.drift.length());
        float speed = Math.min(drift, Math.min(ankleSpeed, ballSpeed)) / leg;

        // With no allowance for the body's speed, so that landing does not use up the creep that can be held back.
        stillness = ContactRule.stillness(speed, ContactRule.speedLimit(0));
        Vector3f step = (onBall ? sourceBall : sourceAnkle).step;
        proportionOffset.add(step).sub((onBall ? ball : ankle).step);
        float slack = Math.max(MAX_CREEP * leg, creepOffset.length());
        shorten(creepOffset.fma(-stillness, step), slack);
        float left = Trig.exp2(
                -Scalars.smoothstep(RELEASE_FROM, RELEASE_FULLY, speed) * step.length() / (RELEASE_DISTANCE * leg));
        shorten(proportionOffset.mul(left), leg);
        creepOffset.mul(left);
        planted = Scalars.lerp(stillness, planted, Scalars.decay(SETTLING_HALF_LIFE, dt));
    }

    private static void shorten(Vector3f vector, float most) {
        float length = vector.length();
        if (length > most) {
            vector.mul(most / length);
        }
    }
}
