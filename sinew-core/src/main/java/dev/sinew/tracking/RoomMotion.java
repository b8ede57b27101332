package dev.sinew.tracking;

import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Placement;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * How far the room has moved and turned over the ground, as the program moves the rig's placement. The room is the
 * {@link TrackedBody}'s space, and the <em>ground</em> is one with the same up and units that stays put in the world.
 */
final class RoomMotion {
    /** In radians, and those a second: a frame's turn beyond this angle plus this rate is a snap turn. */
    private static final float SNAP_ANGLE = 0.1f, SNAP_RATE = 10;

    private final Avatar avatar;
    private final int hipsParent;
    /** The room's origin and forward in the world, at the last frame. */
    private final Vector3f origin = new Vector3f(), forward = new Vector3f();
    /** A point of the room is turned by the heading, and then shifted, to give the ground's. */
    private final Vector3f shift = new Vector3f();

    private float heading;
    /** What the last frame added to the shift and the heading, and the share of that which is still to come. */
    private final Vector3f lastShift = new Vector3f();

    private float lastTurn, behind;
    private final Quaternionf turn = new Quaternionf();
    private final Vector3f scratchA = new Vector3f(), scratchB = new Vector3f();

    RoomMotion(Avatar avatar) {
        this.avatar = avatar;
        hipsParent = avatar.skeleton.parent(avatar.hips);
    }

    /** Makes the ground's space the same as the room's is now. */
    void reset() {
        shift.zero();
        heading = lastTurn = 0;
        lastShift.zero();
        behind = 0;
        turn.identity();
    }

    /** Adds the move since the last frame. If {@code carried}, and in a snap turn, the ground goes along. */
    void follow(Placement placement, Pose pose, float dt, boolean carried) {
        fromWorld(placement, pose, scratchA.set(forward));
        pose.vectorToModel(hipsParent, avatar.tPose.vectorFromModel(hipsParent, avatar.forward, forward), forward);
        placement.vectorToWorld(forward, forward);
        float turned = Vectors.signedAngle(scratchA, fromWorld(placement, pose, scratchB.set(forward)), avatar.up);
        // Two origins that are worked out alike differ by exactly nothing while the room stands still.
        scratchA.set(origin);
        pose.pointToModel(hipsParent, avatar.tPose.pointFromModel(hipsParent, origin.zero(), origin), origin);
        placement.pointToWorld(origin, origin);
        Vectors.reject(fromWorld(placement, pose, scratchA.sub(origin)), avatar.up, scratchA);
        lastShift.zero();
        lastTurn = behind = 0;
        if (!carried && scratchA.isFinite() && Math.abs(turned) < SNAP_ANGLE + SNAP_RATE * dt) {
            lastTurn = turned;
            heading = Trig.wrap(heading + turned);
            Rotations.rotate(Rotations.axisAngle(avatar.up, heading, turn), scratchA, lastShift)
                    .negate();
            shift.add(lastShift);
        }
    }

    /** Stands the room where it was at this share of the last frame. */
    void moveTo(float share) {
        behind = 1 - share;
        Rotations.axisAngle(avatar.up, heading(), turn);
    }

    /** How far the room moved in the last frame. */
    float moved() {
        return lastShift.length();
    }

    private Vector3f fromWorld(Placement placement, Pose pose, Vector3f vector) {
        pose.vectorFromModel(hipsParent, placement.vectorToModel(vector, vector), vector);
        return avatar.tPose.vectorToModel(hipsParent, vector, vector);
    }

    /** In radians: what is added to a heading in the room to give the ground's. */
    float heading() {
        return heading - behind * lastTurn;
    }

    Vector3f toGround(Vector3fc point, Vector3f dest) {
        return Rotations.rotate(turn, point, dest).add(shift).fma(-behind, lastShift);
    }

    Vector3f toRoom(Vector3fc point, Vector3f dest) {
        return Rotations.unrotate(turn, point.sub(shift, dest).fma(behind, lastShift), dest);
    }

    Quaternionf toRoom(Quaternionfc rotation, Quaternionf dest) {
        return turn.conjugate(dest).mul(rotation);
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(origin);
        visitor.vector(forward);
        visitor.vector(shift);
        visitor.rotation(turn);
        heading = visitor.number(heading);
    }
}
