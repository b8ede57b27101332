package dev.sinew.spring;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A bone whose tail is on a damped spring to where the animation has it. Since no spring hangs from another, a long chain
 * does not whip, and the motion does not depend on how many bones it is cut into.
 */
final class FollowingBone extends SwingBone {
    /** In radians a step: a spring that is slower than 1 Hz is damped as one of 1 Hz, so that a slack rope settles too. */
    private static final float SLOWEST_DAMPED = 2 * Trig.PI / RATE;

    private final SpringTuning tuning;

    /** Its frequency against that of the furthest tip. */
    private float pitch = 1;

    /** From head to particle, at the last step. */
    private final Vector3f lastBone = new Vector3f();

    FollowingBone(int joint, int tailJoint, Vector3fc tailInJoint, SpringTuning tuning) {
        super(joint, tailJoint, tailInJoint);
        this.tuning = tuning;
    }

    /**
     * Sets how far its tail is along the chain, from 0 to 1. A steady force then moves it by share^1.5 of what it moves
     * the tip, which is about how a cantilever bends.
     */
    void lieAt(float share) {
        float root = Scalars.sqrt(share);
        pitch = share > 1e-4f ? 1 / (root * Scalars.sqrt(root)) : 1e3f;
    }

    @Override
    float radius() {
        return tuning.radius;
    }

    @Override
    int collisionRounds() {
        return 4;
    }

    /** A backward Euler step, which is stable at any stiffness. Damping is against the animated tail's velocity. */
    @Override
    void predict() {
        float frequency = tuning.frequency * pitch, stiffness = frequency * frequency;
        float damping = 2 * tuning.dampingRatio * (frequency > SLOWEST_DAMPED ? frequency : SLOWEST_DAMPED);
        float inertia = 1 / (1 + stiffness + damping + tuning.drag);
        Vector3f goal = stepTail, gravity = tuning.gravity, at = position;
        float x = velocity.x + gravity.x + damping * (goal.x - lastTail.x) + stiffness * (goal.x - at.x);
        float y = velocity.y + gravity.y + damping * (goal.y - lastTail.y) + stiffness * (goal.y - at.y);
        float z = velocity.z + gravity.z + damping * (goal.z - lastTail.z) + stiffness * (goal.z - at.z);
        x = x * inertia + (at.x - origin.x);
        y = y * inertia + (at.y - origin.y);
        z = z * inertia + (at.z - origin.z);
        // The bone takes any push along it, or a sudden stop would throw the particle through the head.
        float shortfall = 1 - lastBone.dot(x, y, z) / (lastBone.lengthSquared() + Float.MIN_NORMAL);
        float push = (shortfall + Math.abs(shortfall)) / 2;
        point(x + push * lastBone.x, y + push * lastBone.y, z + push * lastBone.z);
    }

    @Override
    void balance() {
        float frequency = tuning.frequency * pitch;
        stepTail.sub(origin, end).mul(frequency * frequency).add(tuning.gravity);
        point(end.x, end.y, end.z);
    }

    @Override
    void keep() {
        super.keep();
        end.sub(origin, lastBone);
    }

    @Override
    void carry(InertialSpace space) {
        super.carry(space);
        space.carryVector(lastBone);
    }

    @Override
    void visitState(StateVisitor visitor) {
        super.visitState(visitor);
        visitor.vector(lastBone);
    }
}
