package dev.sinew.tracking;

import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Axes;
import dev.sinew.legs.stepping.RhythmTiming;
import dev.sinew.legs.stepping.StepPlanner;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.Spring;
import dev.sinew.smoothing.VectorSpring;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;

/** Steps two feet under the trunk, on the room's floor, in the user's own rhythm. They are planted in the {@link RoomMotion}'s ground. */
final class Footsteps {
    /** In seconds: how far the velocity that steps are planned for lags the body's. */
    private static final float VELOCITY_LAG = 0.1f;
    /** The planner's own easy pace: the stride in leg lengths, and its seconds. */
    private static final float STRIDE = 1.3f, PERIOD = 1.05f;
    /** In leg lengths: how far the planner lets the body move from a foot. */
    private static final float SLACK = 0.16f;
    /** In leg lengths a second: a body only sways below the first speed, and travels from the second. */
    private static final float SWAY_SPEED = 0.25f, TRAVEL_SPEED = 0.5f;
    /** In leg lengths, and those a second: a frame's move beyond this distance plus this speed is a teleport. */
    private static final float TELEPORT_DISTANCE = 0.25f, TELEPORT_SPEED = 10;
    /** Where the centre of mass is taken to be, as a share of the way from hips to head. */
    private static final float CENTRE_OF_MASS = 0.4f;
    /** In leg lengths: no hand is farther ahead of the other. */
    private static final float MAX_LEAD = 2;

    final RoomMotion room;

    private final Avatar avatar;
    private final Device leftHand, rightHand;
    private final StepPlanner steps;
    private final RhythmTiming timing;
    private final StrideRhythm rhythm;
    private final float legLength;
    private final VectorSpring smoothedPlace = new VectorSpring();
    private final Vector3f place = new Vector3f(), head = new Vector3f(), scratch = new Vector3f();
    private final RhythmTiming.BodyInstant before = new RhythmTiming.BodyInstant(),
            after = new RhythmTiming.BodyInstant();
    /** The feet on the ground before the last step of time, and the share of that step which is still to come. */
    private final Vector3f[] lastPlaces = {new Vector3f(), new Vector3f()};

    private final Quaternionf[] lastTurns = {new Quaternionf(), new Quaternionf()};
    private final float[] lastHangs = new float[2];
    private float behind;
    private final Quaternionf turn = new Quaternionf();
    /** On the ground, at the last frame. */
    private float heading;
    /** In the states of earlier versions the planner timed the feet itself. It goes on to finish their steps. */
    private boolean plannerTimes;

    Footsteps(Avatar avatar, Devices devices) {
        this.avatar = avatar;
        leftHand = devices.of(Role.LEFT_HAND);
        rightHand = devices.of(Role.RIGHT_HAND);
        rhythm = new StrideRhythm(avatar);
        room = new RoomMotion(avatar);
        legLength = avatar.body.legLength();
        steps = new StepPlanner(
                avatar.up, avatar.forward, legLength, List.of(home(Slot.LEFT_FOOT), home(Slot.RIGHT_FOOT)));
        steps.stride = STRIDE * legLength;
        steps.period = PERIOD;
        steps.slack = SLACK;
        timing = new RhythmTiming(steps, Axes.of(avatar.up, avatar.forward), legLength);
    }

    private Vector3f home(Slot foot) {
        Vector3f home = avatar.place(avatar.body.joint(foot)).sub(centreOfMass(avatar.tPose));
        return Vectors.reject(home, avatar.up, home);
    }

    /** The point of the floor that the weight is over: between hips and head, so that a bow takes no step. */
    private Vector3f centreOfMass(Pose pose) {
        pose.modelPosition(avatar.hips, place).lerp(pose.modelPosition(avatar.head, scratch), CENTRE_OF_MASS);
        return Vectors.reject(place, avatar.up, place);
    }

    /** Stands the feet where they were at this share of the last step of time. */
    void moveTo(float share) {
        behind = 1 - share;
    }

    /** Gives the foot's place and turn in the room, and returns how far its toes hang, which is most early in a swing. */
    float foot(int index, Vector3f position, Quaternionf rotation) {
        position.set(steps.foot(index).position());
        turn.set(steps.foot(index).rotation());
        float hang = hang(index);
        if (behind > 0) {
            position.lerp(lastPlaces[index], behind);
            Rotations.slerp(turn, lastTurns[index], behind, turn);
            hang = Scalars.lerp(hang, lastHangs[index], behind);
        }
        room.toRoom(position, position);
        room.toRoom(turn, rotation);
        return hang;
    }

    private float hang(int index) {
        float swing = steps.foot(index).swing();
        return (plannerTimes ? 1 : timing.share(index)) * Trig.sin(Trig.PI * swing) * (1 - swing);
    }

    private void rememberFeet() {
        for (int index = 0; index < 2; index++) {
            lastPlaces[index].set(steps.foot(index).position());
            lastTurns[index].set(steps.foot(index).rotation());
            lastHangs[index] = hang(index);
        }
    }

    /** Whether a move of so many leg lengths is more than anybody could have run. */
    static boolean isTeleport(float distance, float dt) {
        return distance > TELEPORT_DISTANCE + TELEPORT_SPEED * dt;
    }

    /** One short step of time. {@code converting} says that a state of an earlier version is still being played on. */
    void advance(Pose pose, Quaternionfc hipsTurn, float dt, boolean settle, boolean converting) {
        rememberFeet();
        room.toGround(centreOfMass(pose), place);
        boolean restart = settle || isTeleport(place.distance(smoothedPlace.goal()) / legLength, dt);
        if (restart) {
            room.reset();
            centreOfMass(pose);
        }
        room.toGround(pose.modelPosition(avatar.head, head), head).div(legLength);
        float facing = Vectors.signedAngle(avatar.left, Rotations.rotate(hipsTurn, avatar.left, scratch), avatar.up);
        float arms = rightHandsLead(facing), wanted = facing + room.heading();
        if (restart) {
            steps.reset();
            steps.advance(0, place, wanted, scratch.zero(), 0);
            smoothedPlace.follow(place, 0, 0);
            timing.start(rhythm.restart(head, arms));
            plannerTimes = false;
            rememberFeet();
        } else if (plannerTimes) {
            smoothedPlace.follow(place, Spring.halfLifeForLag(VELOCITY_LAG), dt);
            steps.advance(dt, place, wanted, travel(scratch), 0);
            plannerTimes =
                    converting || !steps.foot(0).isPlanted() || !steps.foot(1).isPlanted();
            rhythm.restart(head, arms);
            timing.start(steps.isStepping() ? steps.phase() : 0);
        } else if (dt > 0) {
            step(wanted, arms, dt);
        }
        heading = Trig.wrap(wanted);
    }

    /** In leg lengths: how far the right hand is ahead of the left. */
    private float rightHandsLead(float facing) {
        Vector3f ahead = avatar.forward.mul(Trig.cos(facing), scratch).fma(Trig.sin(facing), avatar.left);
        float lead = (rightHand.position.dot(ahead) - leftHand.position.dot(ahead)) / legLength;
        return Scalars.clamp(lead, -MAX_LEAD, MAX_LEAD) * leftHand.weight() * rightHand.weight();
    }

    private void step(float wantedHeading, float arms, float dt) {
        describe(before);
        heading = wantedHeading;
        smoothedPlace.follow(place, Spring.halfLifeForLag(VELOCITY_LAG), dt);
        rhythm.follow(head, arms, dt);
        timing.advance(before, describe(after), dt);
    }

    private RhythmTiming.BodyInstant describe(RhythmTiming.BodyInstant body) {
        body.position.set(smoothedPlace.goal());
        travel(body.velocity);
        body.heading = heading;
        rhythm.pull(body);
        return body;
    }

    /** A body that only sways is not going anywhere. */
    private Vector3f travel(Vector3f dest) {
        return smoothedPlace
                .velocity(dest)
                .mul(Scalars.smoothstep(SWAY_SPEED, TRAVEL_SPEED, dest.length() / legLength));
    }

    void visitState(StateVisitor visitor) {
        room.visitState(visitor);
        if (visitor.isVersion(1)) {
            // That version held the last place twice.
            visitor.vector(scratch);
            smoothedPlace.restoreFirstOrder(visitor, VELOCITY_LAG);
        } else {
            smoothedPlace.visitState(visitor);
        }
        steps.visitState(visitor);
        if (Tracking.isEarlier(visitor)) {
            plannerTimes = true;
        } else {
            plannerTimes = visitor.flag(plannerTimes);
            heading = visitor.number(heading);
            rhythm.visitState(visitor);
            timing.visitState(visitor);
        }
    }
}
