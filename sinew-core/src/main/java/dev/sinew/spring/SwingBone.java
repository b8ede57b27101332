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
 * A joint that swings. Its tail is a particle at a fixed distance from its head, which its parent places; a bone does not
 * pull back on its parent. All is in model space, and velocities are in model units a step.
 */
abstract class SwingBone {
    /** Steps a second. VRM's forces and drag are given for a step, and avatars are tuned at this rate. */
    static final float RATE = 60;

    /** Where a joint's position starts in its model matrix. */
    private static final int POSITION = 9;

    /** The squared sine of half a turn that is only rounding. */
    private static final float NO_TURN = 1e-14f;

    /** One more than the cosine between two vectors, below which floats do not tell the turn between them. */
    private static final float NEARLY_OPPOSITE = 1e-2f;

    final int joint;
    private final int tailJoint;

    /** Null if the tail is that joint itself. */
    private final @Nullable Vector3f tailInJoint;

    /** The nearest bone above it in the same simulation. */
    @Nullable
    SwingBone parent;

    /** How many of those are above it. */
    int depth;

    /** Whether its head is that bone's tail, and so needs no following of its own. */
    private boolean joined;

    NearColliders colliders = new NearColliders(new Collider[0], new float[0], 0);

    // The incoming pose: now, at the last step, and at the step under way.
    final Vector3f tail = new Vector3f(), lastTail = new Vector3f(), stepTail = new Vector3f();
    Vector3f head = new Vector3f(), stepHead = new Vector3f();
    final Vector3f lastHead = new Vector3f();

    /** The particle, at the last step. */
    final Vector3f position = new Vector3f(), velocity = new Vector3f();

    /** The head and the particle at the step under way. */
    Vector3f origin = stepHead;

    final Vector3f end = new Vector3f();
    float length;

    /** From the incoming pose: with all that the parents turn. */
    final Quaternionf swing = new Quaternionf();

    /** The same as if the parents did not turn: at the step under way, and at the last. */
    private final Quaternionf turn = new Quaternionf(), lastTurn = new Quaternionf();

    SwingBone(int joint, int tailJoint, Vector3fc tailInJoint) {
        this.joint = joint;
        this.tailJoint = tailJoint;
        this.tailInJoint = tailInJoint.lengthSquared() > 0 ? new Vector3f(tailInJoint) : null;
    }

    final void hangFrom(SwingBone above) {
        parent = above;
        depth = above.depth + 1;
        joined = above.tailJoint == joint && above.tailInJoint == null;
        head = joined ? above.tail : head;
        stepHead = joined ? above.stepTail : stepHead;
        origin = joined ? above.end : new Vector3f();
    }

    abstract float radius();

    /** How often a step may push it out of its colliders; keeping the bone's length undoes some of each push. */
    abstract int collisionRounds();

    /** Moves {@link #end} on by a step, through {@link #point}. */
    abstract void predict();

    /** Moves it to where the forces balance. */
    abstract void balance();

    /** @param matrices the pose's */
    void read(Pose pose, float[] matrices) {
        if (!joined) {
            pose.modelPosition(joint, head);
        }
        tailIn(pose, matrices, tail);
    }

    final Vector3f tailIn(Pose pose, float[] matrices, Vector3f dest) {
        int at = tailJoint * Pose.MATRIX_STRIDE + POSITION;
        return tailInJoint == null
                ? dest.set(matrices[at], matrices[at + 1], matrices[at + 2])
                : pose.pointToModel(tailJoint, tailInJoint, dest);
    }

    /** Starts a step that is {@code share} of the way from the last to the incoming pose. */
    final void beginStep(float share) {
        lastTail.lerp(tail, share, stepTail);
        if (!joined) {
            lastHead.lerp(head, share, stepHead);
            if (parent != null) {
                Rotations.rotate(parent.swing, stepHead.sub(parent.stepHead, origin), origin)
                        .add(parent.origin);
            }
        }
        length = stepTail.distance(stepHead);
    }

    /** Puts {@link #end} at the bone's length from its head in this direction, or if that is none as the animation has it. */
    final void point(float x, float y, float z) {
        float factor = length / Scalars.sqrt(x * x + y * y + z * z);
        if (factor > 0 && factor < Float.POSITIVE_INFINITY) {
            end.set(origin.x + factor * x, origin.y + factor * y, origin.z + factor * z);
        } else {
            stepTail.sub(stepHead, end).add(origin);
        }
    }

    /**
     * Finds the shortest turn from where the parent left the bone.
     *
     * @param shortest the direction of a bone that is no longer than this is only rounding, so it does not turn
     */
    final void endStep(float shortest, Vector3f scratch, Vector3f spare) {
        Vector3f to = end.sub(origin, scratch);
        if (parent != null) {
            Rotations.unrotate(parent.swing, to, to);
        }
        // For two vectors of one length, the turn is (a × b, |a|² + a·b), normalised.
        float x = stepTail.x - stepHead.x, y = stepTail.y - stepHead.y, z = stepTail.z - stepHead.z;
        float w = length * length + to.dot(x, y, z);
        if (!(length > shortest)) {
            turn.identity();
        } else if (w > NEARLY_OPPOSITE * length * length) {
            Rotations.normalize(turn.set(y * to.z - z * to.y, z * to.x - x * to.z, x * to.y - y * to.x, w));
        } else {
            Rotations.fromTo(stepTail.sub(stepHead, spare), to, turn);
        }
        if (parent == null) {
            swing.set(turn);
        } else {
            parent.swing.mul(turn, swing);
        }
    }

    /** Makes the step that just ended the last one. */
    void keep() {
        end.sub(position, velocity);
        position.set(end);
        lastTail.set(stepTail);
        lastTurn.set(turn);
        if (!joined) {
            lastHead.set(stepHead);
        }
    }

    /**
     * Turns the joint {@code share} of the way from the last step to the one that was tried after it. The caller tells the
     * pose of the change.
     *
     * @param m the incoming pose's model matrices
     * @param above the joint's parent
     */
    final void turnJoint(float[] locals, float[] m, int above, float share, Quaternionf scratch) {
        Quaternionf q = share > 0 ? Rotations.slerp(lastTurn, turn, share, scratch) : lastTurn;
        float x = q.x, y = q.y, z = q.z, w = q.w, squared = x * x + y * y + z * z;
        if (!(squared > NO_TURN)) {
            return;
        }
        if (above != Skeleton.NONE) {
            // An axis, being a cross product, goes into a space by the transposed matrix and the determinant's sign.
            int at = above * Pose.MATRIX_STRIDE;
            float ax = m[at], ay = m[at + 1], az = m[at + 2], bx = m[at + 3], by = m[at + 4], bz = m[at + 5];
            float cx = m[at + 6], cy = m[at + 7], cz = m[at + 8];
            float determinant = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
            float a = ax * x + ay * y + az * z, b = bx * x + by * y + bz * z, c = cx * x + cy * y + cz * z;
            float factor = Scalars.sqrt(squared / (a * a + b * b + c * c));
            if (!(factor > 0 && factor < Float.POSITIVE_INFINITY)) {
                return;
            }
            factor = determinant < 0 ? -factor : factor;
            x = a * factor;
            y = b * factor;
            z = c * factor;
        }
        int at = joint * Pose.STRIDE + Pose.ROTATION;
        scratch.set(x, y, z, w).mul(locals[at], locals[at + 1], locals[at + 2], locals[at + 3]);
        locals[at] = scratch.x;
        locals[at + 1] = scratch.y;
        locals[at + 2] = scratch.z;
        locals[at + 3] = scratch.w;
    }

    void carry(InertialSpace space) {
        space.carryPoint(lastTail);
        space.carryPoint(position);
        space.carryVector(velocity);
        if (!joined) {
            space.carryPoint(lastHead);
        }
    }

    /** Takes the incoming pose to have been so at the last step too. */
    final void settle() {
        lastHead.set(head);
        lastTail.set(tail);
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(lastHead);
        visitor.vector(lastTail);
        visitor.vector(position);
        visitor.vector(velocity);
        visitor.rotation(lastTurn);
    }
}
