package dev.sinew.smoothing;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A unit vector that trails a goal: the angle between them halves with each half-life, at any frame rate.
 *
 * <p>A plain damper takes the goal to have stood all frame where it is now. That is exact for a goal that jumps, but
 * trails a moving goal by half a frame too little. So as far as the goal moves as it did in the frame before, this one
 * aims at where it was in the middle of the frame.
 */
public final class DirectionDamper {
    private final Vector3f value = new Vector3f(0, 1, 0);
    private final Vector3f lastGoal = new Vector3f(0, 1, 0);
    private final Vector3f lastVelocity = new Vector3f();
    private final Vector3f velocity = new Vector3f();
    private final Vector3f aim = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    /** Settles on {@code unitGoal} at once. */
    public Vector3fc snap(Vector3fc unitGoal) {
        lastGoal.set(unitGoal);
        lastVelocity.zero();
        return value.set(unitGoal);
    }

    /** Moves toward {@code unitGoal} for {@code dt} seconds, and returns a live view of the result. */
    public Vector3fc follow(Vector3fc unitGoal, float halfLife, float dt) {
        if (halfLife <= 0 || value.distanceSquared(unitGoal) < 1e-13f) {
            return snap(unitGoal);
        }
        if (dt > 0) {
            float speedSquared = unitGoal.sub(lastGoal, velocity).div(dt).lengthSquared();
            float steady = speedSquared > 1e-12f ? Scalars.clamp(velocity.dot(lastVelocity) / speedSquared, 0, 1) : 0;
            unitGoal.fma(-steady * Math.min(dt / 2, halfLife), velocity, aim);
            Rotations.scale(Rotations.fromTo(value, aim, turn), 1 - Scalars.decay(halfLife, dt), turn);
            if (!Vectors.normalize(Rotations.rotate(turn, value, value)) || !velocity.isFinite()) {
                return snap(unitGoal);
            }
            lastGoal.set(unitGoal);
            lastVelocity.set(velocity);
        }
        return value;
    }

    public void visitState(StateVisitor visitor) {
        visitor.vector(value);
        visitor.vector(lastGoal);
        visitor.vector(lastVelocity);
    }
}
