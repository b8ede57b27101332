package dev.sinew.skeleton;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Trig;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * A view of a {@link Pose} as x, y and angle, for cut-out characters in the XY plane. Angles are radians from -π to π,
 * counter-clockwise about +Z; a joint's is that of its X axis. Depth (z) and scale stay as they are. Nothing allocates.
 */
public final class Pose2d {
    private final Pose pose;
    private final Vector3f vector = new Vector3f();
    private final Quaternionf turn = new Quaternionf();
    private final Orientation frame = new Orientation();

    /** Makes a view that reads and changes {@code pose} itself. */
    public Pose2d(Pose pose) {
        this.pose = pose;
    }

    public Pose pose() {
        return pose;
    }

    /** In the parent's space. */
    public float x(int joint) {
        return pose.translation(joint, vector).x;
    }

    /** In the parent's space. */
    public float y(int joint) {
        return pose.translation(joint, vector).y;
    }

    /** In the parent's space, whatever the joint's own scale. */
    public float angle(int joint) {
        Rotations.rotate(pose.rotation(joint, turn), vector.set(1, 0, 0), vector);
        return Trig.atan2(vector.y, vector.x);
    }

    /** Sets the position and the angle in the parent's space. */
    public Pose2d set(int joint, float x, float y, float angle) {
        pose.setTranslation(joint, vector.set(x, y, pose.translation(joint, vector).z));
        return setAngle(joint, angle);
    }

    /** Sets the local rotation to a turn about Z. */
    public Pose2d setAngle(int joint, float angle) {
        pose.setRotation(joint, Rotations.axisAngle(0, 0, 1, angle, turn));
        return this;
    }

    /** The joint's x in model space. */
    public float modelX(int joint) {
        return pose.modelPosition(joint, vector).x;
    }

    /** The joint's y in model space. */
    public float modelY(int joint) {
        return pose.modelPosition(joint, vector).y;
    }

    /** Where the joint's X axis points in model space, whatever the sizes of the scales; flipping X makes 30° 150°. */
    public float modelAngle(int joint) {
        pose.modelOrientation(joint, frame).toOuter(vector.set(1, 0, 0), vector);
        return Trig.atan2(vector.y, vector.x);
    }

    /** Whether the joint is seen mirrored, so that its sprite is to be flipped in Y after turning by the model angle. */
    public boolean isFlipped(int joint) {
        pose.modelOrientation(joint, frame).toOuter(vector.set(0, 0, 1), vector);
        return frame.mirrored() != (vector.z < 0);
    }

    /** Sets the local transform so that the joint has this position and {@link #modelAngle}. */
    public Pose2d setInModel(int joint, float x, float y, float angle) {
        pose.setModelPosition(joint, vector.set(x, y, pose.modelPosition(joint, vector).z));
        pose.turnInModel(joint, Rotations.axisAngle(0, 0, 1, angle - modelAngle(joint), turn));
        return this;
    }
}
