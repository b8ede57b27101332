package dev.sinew.skeleton;

import dev.sinew.InputException;
import dev.sinew.Internal;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.joml.Vector3fc;

/**
 * The springs that an avatar comes with, in the terms of VRM's spring bones. Lengths are in model units. Immutable.
 *
 * @param joints no two of which turn the same joint
 */
@Internal
public record SpringSet(List<SpringJoint> joints, List<SpringCollider> colliders) {
    public static final SpringSet NONE = new SpringSet(List.of(), List.of());

    public SpringSet {
        joints = List.copyOf(joints);
        colliders = List.copyOf(colliders);
    }

    /**
     * One joint that swings.
     *
     * @param tail the end that is simulated, in the space of {@code tailJoint}, which is the joint or lies below it
     * @param center the joint in whose space it has inertia; {@link Skeleton#NONE} for the world
     * @param colliders indices into the set's
     */
    public record SpringJoint(
            int joint, int tailJoint, Vector3fc tail, int center, SpringForces forces, List<Integer> colliders) {}

    /**
     * What moves a tail.
     *
     * @param stiffness the speed that each step adds along the bone's unswung direction
     * @param drag the share of its velocity that it loses in a step
     * @param gravity the velocity that each step adds, along the world's axes
     */
    public record SpringForces(float stiffness, float drag, Vector3fc gravity, float radius) {}

    /** What tails stay out of, or in. */
    public enum ColliderKind {
        CAPSULE,
        INSIDE_CAPSULE,
        PLANE
    }

    /**
     * A collider in a joint's space. A sphere is a capsule of no length.
     *
     * @param end a plane's normal
     */
    public record SpringCollider(int joint, ColliderKind kind, Vector3fc start, Vector3fc end, float radius) {}

    /** The same springs on a skeleton whose joints have other indices. */
    public SpringSet renumbered(IntUnaryOperator index) {
        return new SpringSet(
                joints.stream()
                        .map(old -> new SpringJoint(
                                index.applyAsInt(old.joint),
                                index.applyAsInt(old.tailJoint),
                                old.tail,
                                old.center == Skeleton.NONE ? Skeleton.NONE : index.applyAsInt(old.center),
                                old.forces,
                                old.colliders))
                        .toList(),
                colliders.stream()
                        .map(old -> new SpringCollider(
                                index.applyAsInt(old.joint), old.kind, old.start, old.end, old.radius))
                        .toList());
    }

    void checkFits(int jointCount) {
        renumbered(joint -> {
            if (joint < 0 || joint >= jointCount) {
                throw new InputException("springs: no joint " + joint + " among " + jointCount);
            }
            return joint;
        });
    }
}
