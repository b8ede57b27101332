package dev.sinew.interaction;

import dev.sinew.hand.GraspingHand;
import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Goal;
import dev.sinew.rig.Placement;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** An object's origin and axes in model space. The axes carry the placement's scale and any mirror. */
final class ObjectFrame {
    final Vector3f origin = new Vector3f();
    private final Vector3f[] axes = {new Vector3f(1, 0, 0), new Vector3f(0, 1, 0), new Vector3f(0, 0, 1)};

    private final Vector3f facing = new Vector3f(), fingers = new Vector3f(), scratch = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();

    /** Takes it from a target's goal. A thing on one of the rig's joints is in model units, and any other in the world's. */
    void set(Goal goal, Placement placement, boolean onJoint) {
        origin.set(goal.position());
        placement.rotationToWorld(goal.rotation(), rotation);
        for (int i = 0; i < axes.length; i++) {
            Vector3f axis = axes[i].zero().setComponent(i, 1);
            if (onJoint) {
                Rotations.rotate(goal.rotation(), axis, axis);
            } else {
                placement.vectorToModel(Rotations.rotate(rotation, axis, axis), axis);
            }
        }
    }

    void set(ObjectFrame other) {
        origin.set(other.origin);
        for (int i = 0; i < axes.length; i++) {
            axes[i].set(other.axes[i]);
        }
    }

    /** Turns it about its origin. */
    void turn(Quaternionfc turn) {
        for (Vector3f axis : axes) {
            Rotations.rotate(turn, axis, axis);
        }
    }

    /** The length of a model unit in the object's units. */
    float unit() {
        return 1 / axes[1].length();
    }

    /** A vector of the object's space, in model space. */
    Vector3f vector(Vector3fc own, Vector3f dest) {
        float y = own.y(), z = own.z();
        return axes[0].mul(own.x(), dest).fma(y, axes[1]).fma(z, axes[2]);
    }

    /** Puts a grip's point and axes in {@code dest}. */
    void place(Grip grip, HandGoal dest) {
        vector(grip.point, dest.point).add(origin);
        GraspingHand.palmAxes(vector(grip.palm, facing), vector(grip.fingers, fingers), scratch, dest.axes);
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(origin);
        for (Vector3f axis : axes) {
            visitor.vector(axis);
        }
    }
}
