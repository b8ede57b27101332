package dev.sinew.spring;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * The head or the tail of a bone, in model space. Its vectors are plain numbers, since fetching many small objects from
 * memory took longer than the simulation's arithmetic.
 */
class BoneEnd {
    /** Where a joint's position starts in its model matrix. */
    private static final int POSITION = 9;

    private final int carrier;

    /** In the carrier's space; null for its origin. */
    private final @Nullable Vector3f offset;

    // Where the incoming pose has it: at the last step, and at the step under way.
    float lastX, lastY, lastZ;
    float stepX, stepY, stepZ;

    /** Where it has swung to in the step under way. */
    float x, y, z;

    BoneEnd(int carrier, Vector3fc offset) {
        this.carrier = carrier;
        this.offset = offset.lengthSquared() > 0 ? new Vector3f(offset) : null;
    }

    final boolean isAt(int joint) {
        return carrier == joint && offset == null;
    }

    /** Where a pose has it, by that pose's {@link Pose#modelMatrices}. */
    final Vector3f in(float[] m, Vector3f dest) {
        int at = carrier * Pose.MATRIX_STRIDE;
        dest.set(m[at + POSITION], m[at + POSITION + 1], m[at + POSITION + 2]);
        Vector3f v = offset;
        return v == null
                ? dest
                : dest.add(
                        v.dot(m[at], m[at + 3], m[at + 6]),
                        v.dot(m[at + 1], m[at + 4], m[at + 7]),
                        v.dot(m[at + 2], m[at + 5], m[at + 8]));
    }

    /** Starts a step that is {@code share} of the way from the last to the incoming pose. */
    final void follow(float[] matrices, float share, Vector3f scratch) {
        in(matrices, scratch);
        stepX = Scalars.lerp(lastX, scratch.x, share);
        stepY = Scalars.lerp(lastY, scratch.y, share);
        stepZ = Scalars.lerp(lastZ, scratch.z, share);
    }

    /** Takes the incoming pose to have been so at the last step too. */
    void settle(float[] matrices, Vector3f scratch) {
        setLast(in(matrices, scratch));
    }

    /** Makes the step that just ended the last one. */
    void keep() {
        lastX = stepX;
        lastY = stepY;
        lastZ = stepZ;
    }

    void carry(InertialSpace space, Vector3f scratch) {
        setLast(space.carryPoint(lastX, lastY, lastZ, scratch));
    }

    private void setLast(Vector3f point) {
        lastX = point.x;
        lastY = point.y;
        lastZ = point.z;
    }

    void visitState(StateVisitor visitor) {
        lastX = visitor.number(lastX);
        lastY = visitor.number(lastY);
        lastZ = visitor.number(lastZ);
    }
}
