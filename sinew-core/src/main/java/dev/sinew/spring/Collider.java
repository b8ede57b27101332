package dev.sinew.spring;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;

/**
 * Something that tails stay out of, in model space. It lies within {@link #reach} of a line, and between frames it moves
 * as the ends of that line do.
 */
abstract class Collider {
    /** As the pose has them. */
    final Vector3f start = new Vector3f(), end = new Vector3f();

    /** Negative while it is not there. */
    float reach;

    /** Whether it is all that lies within its reach: a sphere or a capsule. */
    boolean round;

    /** At the last step. */
    private final Vector3f lastStart = new Vector3f(), lastEnd = new Vector3f();

    // Where queries find it: the line's start, and from there to its end.
    private float x, y, z, axisX, axisY, axisZ;
    private float inverseAxisSquared;
    private float queriedReach;

    /** Sets the line and the reach. */
    abstract void place(Pose pose);

    /**
     * From the surface of one that is not round to a point; negative inside.
     *
     * @param offset to the point, from the one that is {@code along} of the way down the line; it may be changed
     * @param within if it is further than this, the answer may be infinity
     * @param normal gets the unit direction out of the surface
     */
    abstract float distance(Vector3f offset, float along, float within, Vector3f normal);

    /** Has queries find it {@code share} of the way from the last step to the pose. Returns the most that it moved by that. */
    final float moveTo(float share) {
        float nextX = Scalars.lerp(lastStart.x, start.x, share), endX = Scalars.lerp(lastEnd.x, end.x, share);
        float nextY = Scalars.lerp(lastStart.y, start.y, share), endY = Scalars.lerp(lastEnd.y, end.y, share);
        float nextZ = Scalars.lerp(lastStart.z, start.z, share), endZ = Scalars.lerp(lastEnd.z, end.z, share);
        float first = Vector3f.distanceSquared(nextX, nextY, nextZ, x, y, z);
        float second = Vector3f.distanceSquared(endX, endY, endZ, x + axisX, y + axisY, z + axisZ);
        float grown =
                reach == queriedReach ? 0 : queriedReach < 0 ? Float.POSITIVE_INFINITY : Math.abs(reach - queriedReach);
        x = nextX;
        y = nextY;
        z = nextZ;
        axisX = endX - x;
        axisY = endY - y;
        axisZ = endZ - z;
        queriedReach = reach;
        float squared = Vector3f.lengthSquared(axisX, axisY, axisZ);
        inverseAxisSquared = squared > 1e-20f ? 1 / squared : 0;
        return Scalars.sqrt(first > second ? first : second) + grown;
    }

    /** Makes where queries find it that of the last step. */
    final void keep() {
        lastStart.set(x, y, z);
        lastEnd.set(x + axisX, y + axisY, z + axisZ);
    }

    /** Takes it to have been where the pose has it at the last step too. */
    final void settle() {
        lastStart.set(start);
        lastEnd.set(end);
    }

    private float along(float dx, float dy, float dz) {
        float share = (dx * axisX + dy * axisY + dz * axisZ) * inverseAxisSquared;
        // Clamped to [0, 1] with no branch.
        return (Math.abs(share) - Math.abs(share - 1) + 1) / 2;
    }

    /** The point is no nearer to it than this. */
    final float leastDistance(float pointX, float pointY, float pointZ) {
        float dx = pointX - x, dy = pointY - y, dz = pointZ - z, along = along(dx, dy, dz);
        return Scalars.sqrt(Vector3f.lengthSquared(dx - along * axisX, dy - along * axisY, dz - along * axisZ)) - reach;
    }

    /**
     * How far a point must move along {@code normal} to be {@code gap} from the surface; 0 or less if it is so already.
     *
     * @param within no less than the gap
     */
    final float depth(Vector3f point, float gap, float within, Vector3f scratch, Vector3f normal) {
        float dx = point.x - x, dy = point.y - y, dz = point.z - z, along = along(dx, dy, dz);
        dx -= along * axisX;
        dy -= along * axisY;
        dz -= along * axisZ;
        float squared = Vector3f.lengthSquared(dx, dy, dz), most = reach + (round ? gap : within);
        if (!(squared < most * most && reach >= 0)) {
            return 0;
        }
        if (!round) {
            return gap - distance(scratch.set(dx, dy, dz), along, within, normal);
        }
        float length = Scalars.sqrt(squared), toUnit = length > 0 ? 1 / length : 0;
        normal.set(dx * toUnit, dy * toUnit, dz * toUnit);
        return most - length;
    }

    final void carry(InertialSpace space) {
        space.carryPoint(lastStart.x, lastStart.y, lastStart.z, lastStart);
        space.carryPoint(lastEnd.x, lastEnd.y, lastEnd.z, lastEnd);
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(lastStart);
        visitor.vector(lastEnd);
    }
}
