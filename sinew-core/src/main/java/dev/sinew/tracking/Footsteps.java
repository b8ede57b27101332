package dev.sinew.tracking;

import dev.sinew.humanoid.Slot;
import dev.sinew.legs.stepping.StepPlanner;
import dev.sinew.legs.stepping.SteppingFoot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.Spring;
import dev.sinew.smoothing.VectorSpring;
import java.util.List;
import org.joml.Quaternionfc;
import org.joml.Vector3f;

/** Steps two feet under the trunk, on the room's floor. They are planted in the {@link RoomMotion}'s ground. */
final class Footsteps {
    /** In seconds: how far the velocity that steps are planned for lags the body's. */
    private static final float VELOCITY_LAG = 0.1f;
    /** The easy pace: the stride in leg lengths, and its seconds. */
    private static final float STRIDE = 1.3f, PERIOD = 1.05f;
    /** In leg lengths: how far the body may move from a foot before it steps. Less would shuffle as the user sways. */
    private static final float SLACK = 0.16f;
    /** In leg lengths a second: a body only sways below the first speed, and travels from the second. */
    private static final float SWAY_SPEED = 0.25f, TRAVEL_SPEED = 0.5f;
    /** In leg lengths, and those a second: a frame's move beyond this distance plus this speed is a teleport. */
    private static final float TELEPORT_DISTANCE = 0.25f, TELEPORT_SPEED = 10;
    /** Where the centre of mass is taken to be, as a share of the way from hips to head. */
    private static final float CENTRE_OF_MASS = 0.4f;

    final RoomMotion room;

    private final Avatar avatar;
    private final StepPlanner steps;
    private final float legLength;
    private final VectorSpring smoothedPlace = new VectorSpring();
    private final Vector3f place = new Vector3f(), velocity = new Vector3f(), scratch = new Vector3f();

    Footsteps(Avatar avatar) {
        this.avatar = avatar;
        room = new RoomMotion(avatar);
        legLength = avatar.body.legLength();
        steps = new StepPlanner(
                avatar.up, avatar.forward, legLength, List.of(home(Slot.LEFT_FOOT), home(Slot.RIGHT_FOOT)));
        steps.stride = STRIDE * legLength;
        steps.period = PERIOD;
        steps.slack = SLACK;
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

    SteppingFoot foot(int index) {
        return steps.foot(index);
    }

    void advance(Pose pose, Quaternionfc hipsTurn, float dt, boolean settle) {
        room.toGround(centreOfMass(pose), place);
        // After a jump that nobody could have run, the feet would be left far behind.
        boolean restart =
                settle || place.distance(smoothedPlace.goal()) > (TELEPORT_DISTANCE + TELEPORT_SPEED * dt) * legLength;
        if (restart) {
            steps.reset();
            room.reset();
            centreOfMass(pose);
        }
        smoothedPlace.follow(place, restart ? 0 : Spring.halfLifeForLag(VELOCITY_LAG), dt);
        // A body that only sways is not going anywhere.
        smoothedPlace
                .velocity(velocity)
                .mul(Scalars.smoothstep(SWAY_SPEED, TRAVEL_SPEED, velocity.length() / legLength));
        float heading = Vectors.signedAngle(avatar.left, Rotations.rotate(hipsTurn, avatar.left, scratch), avatar.up);
        steps.advance(dt, place, heading + room.heading(), velocity, 0);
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
    }
}
