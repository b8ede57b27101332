package dev.sinew.shape.fit;

import dev.sinew.humanoid.Slot;
import dev.sinew.mesh.MeshPart;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.shape.parts.ShapeParts;
import dev.sinew.skeleton.Skeleton;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Tells which slot carries each vertex of a mesh, and which vertices are of things held in the hands. */
final class SkinOwners {
    /** Skin that is more joints than this below a slot of the trunk is a tail or a wing, and no part of the shape. */
    private static final int DEEPEST_ON_TRUNK = 2;

    /** By vertex; null for scenery, tails and wings. */
    final @Nullable Slot[] slots;

    final BitSet held = new BitSet();

    /** @param positions of the vertices in the reference pose */
    SkinOwners(PartsBuilder parts, SkinnedMesh mesh, float[] positions) {
        Map<Integer, Optional<Slot>> byJoint = new HashMap<>();
        slots = new Slot[mesh.vertexCount()];
        for (int vertex = 0; vertex < slots.length; vertex++) {
            slots[vertex] = byJoint.computeIfAbsent(mesh.mainJoint(vertex), joint -> carrier(parts, joint))
                    .orElse(null);
        }
        boolean skinnedArms = mesh.parts().stream()
                .filter(part -> !part.isRigid())
                .anyMatch(part -> vertices(part).anyMatch(this::isOnForearm));
        for (MeshPart part : mesh.parts()) {
            if (part.isRigid()
                    && part.vertexCount() > 0
                    && isOnForearm(part.firstVertex())
                    && (skinnedArms || size(part, positions) > parts.body.armLength())) {
                held.set(part.firstVertex(), part.firstVertex() + part.vertexCount());
            }
        }
    }

    private boolean isOnForearm(int vertex) {
        return ShapeParts.isUnder(Slot.LEFT_LOWER_ARM, slots[vertex])
                || ShapeParts.isUnder(Slot.RIGHT_LOWER_ARM, slots[vertex]);
    }

    private static Optional<Slot> carrier(PartsBuilder parts, int joint) {
        Skeleton skeleton = parts.body.skeleton();
        int depth = 0;
        for (int above = joint; above != Skeleton.NONE; above = skeleton.parent(above), depth++) {
            Slot slot = parts.body.slotOf(above);
            if (slot != null && ShapeParts.isUnder(Slot.HEAD, slot)) {
                return Optional.of(Slot.HEAD);
            }
            if (slot != null) {
                return slot.side() == Slot.Side.CENTER && depth > DEEPEST_ON_TRUNK
                        ? Optional.empty()
                        : Optional.of(slot);
            }
        }
        if (!skeleton.hints().isSkinned(joint) || skeleton.isAncestor(joint, parts.body.joint(Slot.HIPS))) {
            return Optional.empty();
        }
        // A deform bone that a constraint drove hangs from no slot.
        Vector3f at = parts.reference.modelPosition(joint, new Vector3f());
        return parts.body.joints().keySet().stream()
                .min(Comparator.comparingDouble(slot -> parts.at(slot).distance(at)))
                .filter(slot -> parts.at(slot).distance(at) < parts.body.legLength() / 2);
    }

    private static IntStream vertices(MeshPart part) {
        return IntStream.range(part.firstVertex(), part.firstVertex() + part.vertexCount());
    }

    /** The diagonal of its bounds. */
    private static float size(MeshPart part, float[] positions) {
        Vector3f least = new Vector3f(Float.POSITIVE_INFINITY), most = new Vector3f(Float.NEGATIVE_INFINITY);
        vertices(part).mapToObj(vertex -> Cloud.point(positions, vertex)).forEach(point -> {
            least.min(point);
            most.max(point);
        });
        return least.distance(most);
    }
}
