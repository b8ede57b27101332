package dev.sinew.feet;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** How a point of the body travels over the ground, which may itself move. */
final class BodyTravel {
    /** In seconds. It evens out most of the surge of each step. */
    private static final float HALF_LIFE = 0.08f;
    /** In leg lengths a second: a body that is slower stays where it is. */
    static final float SLOWEST = 0.25f;
    /** A body has been teleported if it is off its course by these leg lengths plus the second for each second. */
    private static final float LEAP = 0.35f, SUDDEN_SPEED = 4;
    /** In seconds: after a longer frame, the last says nothing about this one. */
    static final float HITCH = 0.25f;

    /** Through the world in the last frame, along model axes. */
    final Vector3f step = new Vector3f();
    /** The level part of that over the ground; zero where it was not measured. */
    final Vector3f groundStep = new Vector3f();
    /** Smoothed and level, in model space. */
    final Vector3f velocity = new Vector3f();
    /** Of unit length: the way that it last went. */
    final Vector3f direction = new Vector3f();

    float speed;

    private final WorldMotion motion = new WorldMotion();
    /** In the world: the smoothed velocity over the ground, and the last frame's through the world. */
    private final Vector3f smoothed = new Vector3f(), lastVelocity = new Vector3f();

    private boolean known;
    private final Vector3f scratch = new Vector3f();

    /** Moves on to a point in model space, and returns how far it was teleported; 0 if it travelled. */
    float moveTo(GroundProbe probe, Vector3fc point, float dt, boolean fresh) {
        motion.moveTo(probe.placement, point, step);
        if (fresh || !step.isFinite()) {
            known = false;
            step.zero();
            smoothed.zero();
            lastVelocity.zero();
            return 0;
        }
        probe.placement.vectorToModel(lastVelocity, scratch).mul(-dt).add(step);
        float offCourse = Math.min(levelLength(scratch, probe), levelLength(scratch.set(step), probe));
        if (dt > 0) {
            probe.placement.vectorToWorld(step, lastVelocity).div(dt);
        }
        boolean leapt = offCourse > (LEAP + SUDDEN_SPEED * dt) * probe.legLength;
        return leapt || Math.abs(step.dot(probe.up)) > (1 + 2 * SUDDEN_SPEED * dt) * probe.legLength
                ? step.length()
                : 0;
    }

    private static float levelLength(Vector3f vector, GroundProbe probe) {
        return Vectors.reject(vector, probe.up, vector).length();
    }

    /** Takes the last {@link #step} into the velocity, less that of the ground. With no time, it keeps what it had. */
    void measure(GroundProbe probe, GroundSample ground, float dt) {
        groundStep.zero();
        if (dt > 0) {
            step.sub(ground.displacement(probe.placement, ground.point, dt, scratch), scratch);
            probe.placement.vectorToWorld(
                    Vectors.reject(scratch, probe.up, groundStep).div(dt, scratch), scratch);
            if (scratch.isFinite()) {
                smoothed.lerp(scratch, known ? 1 - Scalars.decay(HALF_LIFE, dt) : 1);
                known = true;
            }
        }
        speed = Vectors.reject(probe.placement.vectorToModel(smoothed, velocity), probe.up, velocity)
                .length();
        if (speed > probe.noise()) {
            velocity.div(speed, direction);
        } else {
            smoothed.zero();
            if (!known || direction.equals(0, 0, 0)) {
                Vectors.perpendicular(probe.up, direction);
            }
        }
    }

    void visitState(StateVisitor visitor) {
        motion.visitState(visitor);
        if (visitor.isVersion(1)) {
            known = false;
            smoothed.zero();
            lastVelocity.zero();
            return;
        }
        visitor.vector(smoothed);
        visitor.vector(lastVelocity);
        visitor.vector(direction);
        known = visitor.flag(known);
    }
}
