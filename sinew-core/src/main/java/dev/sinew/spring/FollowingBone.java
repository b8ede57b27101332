package dev.sinew.spring;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import org.joml.Quaternionf;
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
    private float boneX, boneY, boneZ;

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
    void predict(Vector3f scratch, Quaternionf spare) {
        float frequency = tuning.frequency * pitch, stiffness = frequency * frequency;
        float damping = 2 * tuning.dampingRatio * (frequency > SLOWEST_DAMPED ? frequency : SLOWEST_DAMPED);
        float inertia = 1 / (1 + stiffness + damping + tuning.drag);
        Vector3f gravity = tuning.gravity;
        float wayX = velocityX + gravity.x + damping * (stepX - lastX) + stiffness * (stepX - positionX);
        float wayY = velocityY + gravity.y + damping * (stepY - lastY) + stiffness * (stepY - positionY);
        float wayZ = velocityZ + gravity.z + damping * (stepZ - lastZ) + stiffness * (stepZ - positionZ);
        wayX = wayX * inertia + (positionX - head.x);
        wayY = wayY * inertia + (positionY - head.y);
        wayZ = wayZ * inertia + (positionZ - head.z);
        // The bone takes any push along it, or a sudden stop would throw the particle through the head.
        float squared = Vector3f.lengthSquared(boneX, boneY, boneZ) + Float.MIN_NORMAL;
        float shortfall = 1 - (boneX * wayX + boneY * wayY + boneZ * wayZ) / squared;
        float push = (shortfall + Math.abs(shortfall)) / 2;
        point(wayX + push * boneX, wayY + push * boneY, wayZ + push * boneZ);
    }

    @Override
    void balance(Vector3f scratch, Quaternionf spare) {
        float frequency = tuning.frequency * pitch;
        scratch.set(stepX - head.x, stepY - head.y, stepZ - head.z)
                .mul(frequency * frequency)
                .add(tuning.gravity);
        point(scratch.x, scratch.y, scratch.z);
        limitBend(scratch, spare);
    }

    /**
     * While the bone points into the surface, its length would undo most of a push along the normal, so it swings onto the
     * tangent plane instead. What is left once it lies along the surface is a plain push, which cannot flip it.
     */
    @Override
    void push(Vector3f normal, float depth) {
        float wayX = x - head.x, wayY = y - head.y, wayZ = z - head.z, squared = length * length;
        float was = normal.dot(wayX, wayY, wayZ), swung = Math.min(was + depth, 0);
        float across = Scalars.sqrt((squared - swung * swung) / (squared - was * was));
        if (was < 0 && across < Float.POSITIVE_INFINITY) {
            float along = was + depth - across * was;
            point(across * wayX + along * normal.x, across * wayY + along * normal.y, across * wayZ + along * normal.z);
        } else {
            super.push(normal, depth);
        }
    }

    @Override
    boolean limit(Vector3f scratch, Quaternionf spare) {
        if (parent == null) {
            return false;
        }
        float cosine = turn(spare).w, axisX = spare.x, axisY = spare.y, axisZ = spare.z;
        lastTurn(spare);
        float change = Math.abs(axisX * spare.x + axisY * spare.y + axisZ * spare.z + cosine * spare.w);
        if (cosine >= tuning.halfBendCosine && change >= tuning.halfSpeedCosine) {
            return false;
        }
        limitBend(scratch, spare);
        // From where the bone would be with the last step's bend.
        Rotations.rotate(lastTurn(spare), incoming(scratch), scratch);
        keepNear(Rotations.rotate(parent.swing(spare), scratch, scratch), tuning.halfSpeedCosine);
        return true;
    }

    /** Keeps it within a cone about where its parent left it. The first bone is free, so that the whole can hang. */
    private void limitBend(Vector3f scratch, Quaternionf spare) {
        if (parent != null) {
            keepNear(Rotations.rotate(parent.swing(spare), incoming(scratch), scratch), tuning.halfBendCosine);
        }
    }

    /**
     * Keeps the particle within a cone from the head.
     *
     * @param axis as long as the bone; it is changed
     * @param halfCosine of half the angle from the axis to the cone
     */
    private void keepNear(Vector3f axis, float halfCosine) {
        float axisX = axis.x, axisY = axis.y, axisZ = axis.z, least = 2 * halfCosine * halfCosine - 1;
        float cosine = axis.dot(x - head.x, y - head.y, z - head.z) / (length * length);
        if (cosine < least) {
            Vector3f across = axis.mul(-cosine).add(x - head.x, y - head.y, z - head.z);
            Vectors.normalize(across);
            across.mul(length * Scalars.sqrt(1 - least * least));
            point(across.x + least * axisX, across.y + least * axisY, across.z + least * axisZ);
        }
    }

    @Override
    void keep() {
        super.keep();
        boneX = x - head.x;
        boneY = y - head.y;
        boneZ = z - head.z;
    }

    @Override
    void carry(InertialSpace space, Vector3f scratch) {
        super.carry(space, scratch);
        space.carryVector(boneX, boneY, boneZ, scratch);
        boneX = scratch.x;
        boneY = scratch.y;
        boneZ = scratch.z;
    }

    @Override
    void visitState(StateVisitor visitor) {
        super.visitState(visitor);
        boneX = visitor.number(boneX);
        boneY = visitor.number(boneY);
        boneZ = visitor.number(boneZ);
    }
}
