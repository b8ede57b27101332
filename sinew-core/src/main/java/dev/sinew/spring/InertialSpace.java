package dev.sinew.spring;

import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Placement;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Vector3f;

/**
 * The space in which tails keep their velocity: the world's, or a joint's. They are simulated in model space, which
 * keeps its precision anywhere in the world, and are carried over whenever that moves against this.
 */
final class InertialSpace {
    private final int center;

    /** Model space's three axes and origin in this space, as of the last frame and of this. */
    private final Vector3f[] last = columns(), now = columns();

    /** The same of the last frame's model space, in this frame's. */
    private final Vector3f[] carried = columns();

    /** @param center a joint, or {@link Skeleton#NONE} for the world */
    InertialSpace(int center) {
        this.center = center;
    }

    private static Vector3f[] columns() {
        return new Vector3f[] {new Vector3f(), new Vector3f(), new Vector3f(), new Vector3f()};
    }

    /** Goes on to this frame, and returns whether there is anything to carry. */
    boolean update(Pose pose, Placement placement) {
        boolean inWorld = center == Skeleton.NONE, moved = false;
        for (int axis = 0; axis < 3; axis++) {
            now[axis].zero().setComponent(axis, 1);
            if (inWorld) {
                placement.vectorToWorld(now[axis], now[axis]);
                placement.vectorToModel(last[axis], carried[axis]);
            } else {
                pose.vectorFromModel(center, now[axis], now[axis]);
                pose.vectorToModel(center, last[axis], carried[axis]);
            }
        }
        if (inWorld) {
            placement.pointToWorld(now[3].zero(), now[3]);
            placement.pointToModel(last[3], carried[3]);
        } else {
            pose.pointFromModel(center, now[3].zero(), now[3]);
            pose.pointToModel(center, last[3], carried[3]);
        }
        for (int column = 0; column < 4; column++) {
            moved |= last[column].distanceSquared(now[column]) != 0;
            last[column].set(now[column]);
        }
        return moved;
    }

    Vector3f carryVector(float x, float y, float z, Vector3f dest) {
        Vector3f a = carried[0], b = carried[1], c = carried[2];
        return dest.set(a.x * x + b.x * y + c.x * z, a.y * x + b.y * y + c.y * z, a.z * x + b.z * y + c.z * z);
    }

    Vector3f carryPoint(float x, float y, float z, Vector3f dest) {
        return carryVector(x, y, z, dest).add(carried[3]);
    }

    void visitState(StateVisitor visitor) {
        for (Vector3f column : last) {
            visitor.vector(column);
        }
    }
}
