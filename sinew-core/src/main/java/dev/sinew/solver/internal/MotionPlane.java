package dev.sinew.solver.internal;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A plane of model space, as one joint sees it. Flipping the character does not change which side is the front. */
public final class MotionPlane {
    /** The unit normal in model space. */
    public final Vector3fc inModel;

    private final int joint;
    private final Vector3f first = new Vector3f();
    private final Vector3f second = new Vector3f();
    /** The normal in the joint's space at rest, had nothing been flipped. */
    private final Vector3f front = new Vector3f();

    private final Vector3f scratch = new Vector3f();

    /** {@code joint} may be {@link Skeleton#NONE}. */
    public MotionPlane(Skeleton skeleton, int joint, Vector3fc normal) {
        this.joint = joint;
        if (!Vectors.normalize(front.set(normal))) {
            throw new InputException("the plane's normal is zero or not finite. Give a direction, as [0, 0, 1] is.");
        }
        inModel = new Vector3f(front);
        front.cross(Vectors.perpendicular(front, first), second);
        Quaternionf rest = new Quaternionf();
        for (int above = joint; above != Skeleton.NONE; above = skeleton.parent(above)) {
            rest.premul(skeleton.restRotation(above, new Quaternionf()));
        }
        Rotations.unrotate(rest, front, front);
    }

    /** The unit normal in the joint's own space. */
    public Vector3f normal(Pose pose, Vector3f dest) {
        pose.vectorFromModel(joint, first, dest).cross(pose.vectorFromModel(joint, second, scratch));
        return Vectors.normalize(dest) ? dest.mul(dest.dot(front) < 0 ? -1 : 1) : dest.set(front);
    }
}
