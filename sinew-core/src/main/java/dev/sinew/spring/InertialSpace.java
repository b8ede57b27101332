package dev.sinew.spring;

import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Placement;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Matrix4x3f;
import org.joml.Vector3f;

/**
 * The space in which tails keep their velocity: the world's, or a joint's. They are simulated in model space, which
 * keeps its precision anywhere in the world, and are carried over whenever that moves against this.
 */
final class InertialSpace {
    private final int center;

    /** Model space's three axes and origin in this space, as of the last frame. */
    private final Vector3f[] last = {new Vector3f(), new Vector3f(), new Vector3f(), new Vector3f()};

    /** From the last frame's model space to this frame's. */
    private final Matrix4x3f carried = new Matrix4x3f();

    private final Vector3f column = new Vector3f();

    /** @param center a joint, or {@link Skeleton#NONE} for the world */
    InertialSpace(int center) {
        this.center = center;
    }

    /** Goes on to this frame, and returns whether there is anything to carry. */
    boolean update(Pose pose, Placement placement) {
        boolean inWorld = center == Skeleton.NONE, moved = false;
        for (int axis = 0; axis < 3; axis++) {
            carried.setColumn(
                    axis,
                    inWorld
                            ? placement.vectorToModel(last[axis], column)
                            : pose.vectorToModel(center, last[axis], column));
            column.zero().setComponent(axis, 1);
            moved |= keep(
                    axis,
                    inWorld ? placement.vectorToWorld(column, column) : pose.vectorFromModel(center, column, column));
        }
        carried.setColumn(
                3, inWorld ? placement.pointToModel(last[3], column) : pose.pointToModel(center, last[3], column));
        column.zero();
        moved |=
                keep(3, inWorld ? placement.pointToWorld(column, column) : pose.pointFromModel(center, column, column));
        return moved;
    }

    /** Returns whether that column has changed. */
    private boolean keep(int index, Vector3f now) {
        boolean changed = last[index].distanceSquared(now) != 0;
        last[index].set(now);
        return changed;
    }

    Vector3f carryVector(float x, float y, float z, Vector3f dest) {
        Matrix4x3f m = carried;
        return dest.set(
                m.m00() * x + m.m10() * y + m.m20() * z,
                m.m01() * x + m.m11() * y + m.m21() * z,
                m.m02() * x + m.m12() * y + m.m22() * z);
    }

    Vector3f carryPoint(float x, float y, float z, Vector3f dest) {
        return carryVector(x, y, z, dest).add(carried.m30(), carried.m31(), carried.m32());
    }

    void visitState(StateVisitor visitor) {
        for (Vector3f each : last) {
            visitor.vector(each);
        }
    }
}
