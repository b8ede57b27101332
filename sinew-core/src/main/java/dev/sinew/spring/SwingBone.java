package dev.sinew.spring;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A joint that swings. Its tail, which this is, is a particle at a fixed distance from its head, which its parent places;
 * a bone does not pull back on its parent. Velocities are in model units a step.
 */
abstract class SwingBone extends BoneEnd {
    /** Steps a second. VRM's forces and drag are given for a step, and avatars are tuned at this rate. */
    static final float RATE = 60;

    /** The squared sine of half a turn that is only rounding. */
    private static final float NO_TURN = 1e-14f;

    /** One more than the cosine between two vectors, below which floats do not tell the turn between them. */
    private static final float NEARLY_OPPOSITE = 1e-2f;

    final int joint;

    /** The nearest bone above it in the same simulation. */
    @Nullable
    SwingBone parent;

    /** How many of those are above it. */
    int depth;

    /** The parent itself, if its tail is here. */
    BoneEnd head;

    private boolean ownsHead = true;

    NearColliders colliders = new NearColliders(new Collider[0], new float[0], 0);

    // The particle at the last step.
    float positionX, positionY, positionZ;
    float velocityX, velocityY, velocityZ;

    float length;

    /** The turn from the incoming pose, with all that the parents turn. */
    private float swingX, swingY, swingZ, swingW = 1;

    // The same as if the parents did not turn: at the step under way, and at the last.
    private float turnX, turnY, turnZ, turnW = 1;
    private float lastTurnX, lastTurnY, lastTurnZ, lastTurnW = 1;

    SwingBone(int joint, int tailJoint, Vector3fc tailInJoint) {
        super(tailJoint, tailInJoint);
        this.joint = joint;
        head = new BoneEnd(joint, new Vector3f());
    }

    final void hangFrom(SwingBone above) {
        parent = above;
        depth = above.depth + 1;
        ownsHead = !above.isAt(joint);
        head = ownsHead ? head : above;
    }

    abstract float radius();

    /** How often a step may push it out of its colliders; keeping the bone's length undoes some of each push. */
    abstract int collisionRounds();

    /** Moves the particle out of a collider that it is this deep in, along a unit normal. */
    void push(Vector3f normal, float depth) {
        point(x - head.x + depth * normal.x, y - head.y + depth * normal.y, z - head.z + depth * normal.z);
    }

    /** Moves the particle on by a step, through {@link #point}. */
    abstract void predict(Vector3f scratch, Quaternionf spare);

    /** Moves it to where the forces balance. */
    abstract void balance(Vector3f scratch, Quaternionf spare);

    /** After {@link #findTurn}: may move the particle so that the joint turns less, and returns whether it did. */
    boolean limit(Vector3f scratch, Quaternionf spare) {
        return false;
    }

    /** Against its parent, at the step under way. */
    final Quaternionf turn(Quaternionf dest) {
        return dest.set(turnX, turnY, turnZ, turnW);
    }

    /** The same at the last step. */
    final Quaternionf lastTurn(Quaternionf dest) {
        return dest.set(lastTurnX, lastTurnY, lastTurnZ, lastTurnW);
    }

    final Quaternionf swing(Quaternionf dest) {
        return dest.set(swingX, swingY, swingZ, swingW);
    }

    /** From head to tail in the incoming pose, at the step under way. */
    final Vector3f incoming(Vector3f dest) {
        return dest.set(stepX - head.stepX, stepY - head.stepY, stepZ - head.stepZ);
    }

    /** Places the head for a step that is {@code share} of the way from the last to the incoming pose. */
    final void beginStep(float[] matrices, float share, Vector3f scratch, Quaternionf spare) {
        follow(matrices, share, scratch);
        if (ownsHead) {
            head.follow(matrices, share, scratch);
            scratch.set(head.stepX, head.stepY, head.stepZ);
            if (parent != null) {
                BoneEnd pivot = parent.head;
                scratch.sub(pivot.stepX, pivot.stepY, pivot.stepZ);
                Rotations.rotate(parent.swing(spare), scratch, scratch).add(pivot.x, pivot.y, pivot.z);
            }
            head.x = scratch.x;
            head.y = scratch.y;
            head.z = scratch.z;
        }
        length = incoming(scratch).length();
    }

    /** Puts the particle at the bone's length from its head in this direction, or if that is none as the animation has it. */
    final void point(float wayX, float wayY, float wayZ) {
        float factor = length / Scalars.sqrt(wayX * wayX + wayY * wayY + wayZ * wayZ);
        boolean known = factor > 0 && factor < Float.POSITIVE_INFINITY;
        x = head.x + (known ? factor * wayX : stepX - head.stepX);
        y = head.y + (known ? factor * wayY : stepY - head.stepY);
        z = head.z + (known ? factor * wayZ : stepZ - head.stepZ);
    }

    /**
     * Finds the shortest turn from where the parent left the bone.
     *
     * @param shortest the direction of a bone that is no longer than this is only rounding, so it does not turn
     */
    final void findTurn(float shortest, Vector3f from, Vector3f to, Quaternionf turn) {
        to.set(x - head.x, y - head.y, z - head.z);
        if (parent != null) {
            Rotations.unrotate(parent.swing(turn), to, to);
        }
        float toX = to.x,
                toY = to.y,
                toZ = to.z,
                w = length * length + incoming(from).dot(toX, toY, toZ);
        if (!(length > shortest)) {
            turn.identity();
        } else if (w > NEARLY_OPPOSITE * length * length) {
            // For two vectors of one length, the turn is (a × b, |a|² + a·b), normalised.
            from.cross(toX, toY, toZ);
            Rotations.normalize(turn.set(from.x, from.y, from.z, w));
        } else {
            Rotations.fromTo(from, to, turn);
        }
        turnX = turn.x;
        turnY = turn.y;
        turnZ = turn.z;
        turnW = turn.w;
        if (parent != null) {
            turn.premul(parent.swingX, parent.swingY, parent.swingZ, parent.swingW);
        }
        swingX = turn.x;
        swingY = turn.y;
        swingZ = turn.z;
        swingW = turn.w;
    }

    @Override
    void keep() {
        super.keep();
        velocityX = x - positionX;
        velocityY = y - positionY;
        velocityZ = z - positionZ;
        positionX = x;
        positionY = y;
        positionZ = z;
        lastTurnX = turnX;
        lastTurnY = turnY;
        lastTurnZ = turnZ;
        lastTurnW = turnW;
        if (ownsHead) {
            head.keep();
        }
    }

    /** Leaves this share of the velocity, and returns the speed. */
    final float slow(float share) {
        velocityX *= share;
        velocityY *= share;
        velocityZ *= share;
        return Vector3f.length(velocityX, velocityY, velocityZ);
    }

    /**
     * Turns the joint {@code share} of the way from the last step to the one that was tried after it. The caller tells the
     * pose of the change.
     *
     * @param m the incoming pose's model matrices
     * @param above the joint's parent
     */
    final void turnJoint(float[] locals, float[] m, int above, float share, Quaternionf scratch) {
        scratch.set(lastTurnX, lastTurnY, lastTurnZ, lastTurnW);
        if (share > 0) {
            float sign =
                    lastTurnX * turnX + lastTurnY * turnY + lastTurnZ * turnZ + lastTurnW * turnW < 0 ? -share : share;
            Rotations.normalize(scratch.mul(1 - share).add(sign * turnX, sign * turnY, sign * turnZ, sign * turnW));
        }
        float qx = scratch.x, qy = scratch.y, qz = scratch.z, qw = scratch.w, squared = qx * qx + qy * qy + qz * qz;
        if (!(squared > NO_TURN)) {
            return;
        }
        if (above != Skeleton.NONE) {
            // An axis, being a cross product, goes into a space by the transposed matrix and the determinant's sign.
            int at = above * Pose.MATRIX_STRIDE;
            float ax = m[at], ay = m[at + 1], az = m[at + 2], bx = m[at + 3], by = m[at + 4], bz = m[at + 5];
            float cx = m[at + 6], cy = m[at + 7], cz = m[at + 8];
            float determinant = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
            float a = ax * qx + ay * qy + az * qz, b = bx * qx + by * qy + bz * qz, c = cx * qx + cy * qy + cz * qz;
            float factor = Scalars.sqrt(squared / (a * a + b * b + c * c));
            if (!(factor > 0 && factor < Float.POSITIVE_INFINITY)) {
                return;
            }
            factor = determinant < 0 ? -factor : factor;
            qx = a * factor;
            qy = b * factor;
            qz = c * factor;
        }
        int at = joint * Pose.STRIDE + Pose.ROTATION;
        scratch.set(qx, qy, qz, qw).mul(locals[at], locals[at + 1], locals[at + 2], locals[at + 3]);
        locals[at] = scratch.x;
        locals[at + 1] = scratch.y;
        locals[at + 2] = scratch.z;
        locals[at + 3] = scratch.w;
    }

    @Override
    void carry(InertialSpace space, Vector3f scratch) {
        super.carry(space, scratch);
        space.carryPoint(positionX, positionY, positionZ, scratch);
        positionX = scratch.x;
        positionY = scratch.y;
        positionZ = scratch.z;
        space.carryVector(velocityX, velocityY, velocityZ, scratch);
        velocityX = scratch.x;
        velocityY = scratch.y;
        velocityZ = scratch.z;
        if (ownsHead) {
            head.carry(space, scratch);
        }
    }

    @Override
    final void settle(float[] matrices, Vector3f scratch) {
        super.settle(matrices, scratch);
        if (ownsHead) {
            head.settle(matrices, scratch);
        }
    }

    @Override
    void visitState(StateVisitor visitor) {
        super.visitState(visitor);
        if (ownsHead) {
            head.visitState(visitor);
        }
        positionX = visitor.number(positionX);
        positionY = visitor.number(positionY);
        positionZ = visitor.number(positionZ);
        velocityX = visitor.number(velocityX);
        velocityY = visitor.number(velocityY);
        velocityZ = visitor.number(velocityZ);
        lastTurnX = visitor.number(lastTurnX);
        lastTurnY = visitor.number(lastTurnY);
        lastTurnZ = visitor.number(lastTurnZ);
        lastTurnW = visitor.number(lastTurnW);
    }
}
