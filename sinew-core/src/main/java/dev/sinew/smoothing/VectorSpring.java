package dev.sinew.smoothing;

import dev.sinew.math.StateVisitor;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A {@link Spring} for a vector, whose goal is taken to move straight from each frame to the next. */
public final class VectorSpring {
    private final Spring x = new Spring(), y = new Spring(), z = new Spring();
    private final Vector3f lastGoal = new Vector3f();

    /** Moves on for {@code dt} seconds. With a half-life of 0 it settles on the goal. */
    public void follow(Vector3fc goal, float halfLife, float dt) {
        x.follow(lastGoal.x, goal.x(), halfLife, dt);
        y.follow(lastGoal.y, goal.y(), halfLife, dt);
        z.follow(lastGoal.z, goal.z(), halfLife, dt);
        lastGoal.set(goal);
    }

    /** The goal that it was last given, as a live view. */
    public Vector3fc goal() {
        return lastGoal;
    }

    public Vector3f value(Vector3f dest) {
        return dest.set(x.value, y.value, z.value);
    }

    /** In units a second. */
    public Vector3f velocity(Vector3f dest) {
        return dest.set(x.velocity, y.velocity, z.velocity);
    }

    public void visitState(StateVisitor visitor) {
        visitor.vector(lastGoal);
        x.visitState(visitor);
        y.visitState(visitor);
        z.visitState(visitor);
    }

    /**
     * Restores the state of a first-order filter, which is its goal and how far it trails that, as the spring with the
     * same value and velocity.
     *
     * @param lag the filter's time constant, in seconds
     */
    public void restoreFirstOrder(StateVisitor visitor, float lag) {
        visitor.vector(lastGoal);
        restoreFirstOrder(x, lastGoal.x, visitor.number(0), lag);
        restoreFirstOrder(y, lastGoal.y, visitor.number(0), lag);
        restoreFirstOrder(z, lastGoal.z, visitor.number(0), lag);
    }

    private static void restoreFirstOrder(Spring spring, float goal, float behind, float lag) {
        spring.value = goal - behind;
        spring.velocity = behind / lag;
    }
}
