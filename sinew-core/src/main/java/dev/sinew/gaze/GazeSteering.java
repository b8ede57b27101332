package dev.sinew.gaze;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.solver.internal.GazePlanner;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Bounds how fast a gaze turns, and remembers it for when the target is at the eye or right behind. */
final class GazeSteering implements GazePlanner.Memory {
    /**
     * Hysteresis: a target behind must be this far (a tangent, 8°) over to the other side before the head swaps
     * shoulders.
     */
    private static final float SIDE_MARGIN = 0.14f;

    /** In radians a second; 0 is no bound. */
    float maxSpeed;

    private final Vector3f parents = new Vector3f(0, 0, 1);
    private final Vector3f bone = new Vector3f(0, 0, 1);
    private float side = 1;
    private float lastSideMargin;
    private float step;
    private boolean fresh;

    @Override
    public void frame(float dt, boolean fresh) {
        step = fresh || maxSpeed <= 0 ? Float.POSITIVE_INFINITY : maxSpeed * dt;
        this.fresh = fresh;
        if (fresh) {
            parents.set(0, 0, 1);
            bone.set(0, 0, 1);
        }
    }

    @Override
    public float side(Vector3fc direction) {
        float sideMargin = sideMargin(direction);
        if (fresh) {
            side = direction.x() < 0 ? -1 : 1;
        } else if (sideMargin < 0) {
            side = -side;
            // The swing round starts within the frame, so that it is the same at any frame rate.
            step *= direction.z() < 0 ? sideMargin / (sideMargin - Math.max(0, lastSideMargin)) : 1;
        }
        lastSideMargin = sideMargin(direction);
        return side;
    }

    /** How far the direction is from making the head swap sides; below 0 it does. */
    private float sideMargin(Vector3fc direction) {
        return side * direction.x() + SIDE_MARGIN * Math.max(0, -direction.z());
    }

    @Override
    public void steer(boolean forBone, Vector3f direction) {
        Vector3f last = forBone ? bone : parents;
        if (direction.lengthSquared() == 0) {
            direction.set(last);
        } else if (last.distanceSquared(direction) > step * step) {
            stepToward(last, direction);
        }
        last.set(direction);
    }

    /**
     * Moves in a straight line on the azimuthal equidistant map about Z. So the gaze stays within any
     * cone that holds both ends, and changes side through the front; and the map never understates an angle.
     */
    private void stepToward(Vector3fc last, Vector3f direction) {
        float lastScale = mapScale(last), scale = mapScale(direction);
        float x = last.x() * lastScale, y = last.y() * lastScale;
        float dx = direction.x * scale - x, dy = direction.y * scale - y;
        float distance = Scalars.sqrt(dx * dx + dy * dy);
        if (distance > step) {
            x += dx * step / distance;
            y += dy * step / distance;
            float angle = Scalars.sqrt(x * x + y * y);
            float across = angle > 1e-6f ? Trig.sin(angle) / angle : 1;
            direction.set(x * across, y * across, Trig.cos(angle));
        }
    }

    private static float mapScale(Vector3fc direction) {
        float across = Scalars.sqrt(direction.x() * direction.x() + direction.y() * direction.y());
        return across > 1e-6f ? Trig.atan2(across, direction.z()) / across : 1;
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(parents);
        visitor.vector(bone);
        side = visitor.number(side);
        lastSideMargin = visitor.number(lastSideMargin);
    }
}
