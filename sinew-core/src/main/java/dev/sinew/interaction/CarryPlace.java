package dev.sinew.interaction;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where two hands carry a thing that they have lifted: before the belly, facing the body as it did. */
final class CarryPlace {
    /** In arm lengths, from between the shoulders to between the hands. */
    private static final float AHEAD = 0.68f, BELOW = 0.5f;

    private final int leftShoulder, rightShoulder;
    private final Vector3fc up, referenceLeft, referenceForward;
    private final Facing facing;
    private final float armLength;
    /** The body's turn about up when the thing was lifted. */
    private float liftedHeading;

    private final Vector3f a = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    CarryPlace(Humanoid body) {
        leftShoulder = body.joint(Slot.LEFT_UPPER_ARM);
        rightShoulder = body.joint(Slot.RIGHT_UPPER_ARM);
        up = body.up(new Vector3f());
        referenceForward = body.forward(new Vector3f());
        referenceLeft = up.cross(referenceForward, new Vector3f());
        facing = new Facing(body);
        armLength = body.armLength();
    }

    /** Call it in each frame up to the lift. */
    void noteHeading(Pose pose) {
        liftedHeading = heading(pose);
    }

    void find(Pose pose, HandTask left, HandTask right, ObjectFrame dest) {
        float heading = heading(pose);
        dest.set(right.object);
        dest.turn(Rotations.axisAngle(up, heading - liftedHeading, turn));
        pose.modelPosition(leftShoulder, dest.origin).lerp(pose.modelPosition(rightShoulder, a), 0.5f);
        Rotations.rotate(Rotations.axisAngle(up, heading, turn), referenceForward, a);
        dest.origin.fma(AHEAD * armLength, a).fma(-BELOW * armLength, up);
        dest.origin.sub(dest.vector(left.grip().point.lerp(right.grip().point, 0.5f, a), a));
    }

    private float heading(Pose pose) {
        return facing.left(pose, a) ? Vectors.signedAngle(referenceLeft, a, up) : liftedHeading;
    }

    void visitState(StateVisitor visitor) {
        liftedHeading = visitor.number(liftedHeading);
    }
}
