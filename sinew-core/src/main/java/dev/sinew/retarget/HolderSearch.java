package dev.sinew.retarget;

import dev.sinew.humanoid.Slot;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Finds the joints that hold skin but would not move with it, because a constraint drove them in the authoring tool and
 * the file has lost that, and for each the paired joint that it is to move with.
 */
final class HolderSearch {
    /** In leg lengths: a joint this near a bone lies on it, as a copy does and a skirt's joint does not. */
    private static final float ON_BONE = 0.02f;

    /** How many times thicker a trunk is than a limb, so that a joint between the two goes to the one it is inside. */
    private static final float TRUNK_THICKNESS = 2.5f;

    /** From a paired joint to the next; a point where there is none. */
    private record PairedBone(int joint, Vector3fc start, Vector3fc end, float thickness) {
        float distance(Vector3fc point) {
            Vector3f along = end.sub(start, new Vector3f());
            float share =
                    point.sub(start, new Vector3f()).dot(along) / Math.max(along.lengthSquared(), Float.MIN_NORMAL);
            return along.mul(Scalars.clamp(share, 0, 1)).add(start).distance(point);
        }
    }

    private final Performer target;
    private final Skeleton skeleton;
    private final Pose standing;
    private final Set<Integer> paired;
    private final float tolerance;
    private final List<PairedBone> bones;
    private final Map<Integer, Integer> holders = new TreeMap<>();

    private HolderSearch(Performer target, Set<Integer> paired) {
        this.target = target;
        this.paired = paired;
        skeleton = target.skeleton();
        standing = target.reference();
        tolerance = ON_BONE * target.size();
        bones = target.body != null
                ? target.body.joints().keySet().stream()
                        .filter(slot -> paired.contains(target.joint(slot)))
                        .map(slot -> bone(target.joint(slot), next(slot), slot.side() == Slot.Side.CENTER))
                        .toList()
                : paired.stream()
                        .sorted()
                        .map(joint -> bone(joint, firstChild(joint), false))
                        .toList();
    }

    /** From each such joint to its holder, parents first. */
    static Map<Integer, Integer> run(Performer target, Set<Integer> paired) {
        HolderSearch search = new HolderSearch(target, paired);
        for (int joint = 0; joint < target.skeleton().jointCount(); joint++) {
            boolean free = !paired.contains(joint) && (target.body == null || target.body.slotOf(joint) == null);
            if (free && search.skeleton.hints().isSkinned(joint) && search.isBesideOrUnderHips(joint)) {
                search.consider(joint);
            }
        }
        return search.holders;
    }

    private PairedBone bone(int joint, int next, boolean trunk) {
        return new PairedBone(joint, at(joint), at(next == Skeleton.NONE ? joint : next), trunk ? TRUNK_THICKNESS : 1);
    }

    /** The joint of the first slot that hangs from this one on its own side, through any that are missing. */
    private int next(Slot slot) {
        for (Slot other : Slot.values()) {
            Slot above = other.parent();
            while (above != null && target.joint(above) == Skeleton.NONE) {
                above = above.parent();
            }
            if (above == slot && other.side() == slot.side() && target.joint(other) != Skeleton.NONE) {
                return target.joint(other);
            }
        }
        return Skeleton.NONE;
    }

    private void consider(int joint) {
        int hand = handBeside(joint);
        if (hand != Skeleton.NONE) {
            holders.put(joint, hand);
            return;
        }
        int mover = moverAbove(joint);
        boolean carries = paired.stream().anyMatch(other -> skeleton.isAncestor(joint, other));
        int holder = carries ? Skeleton.NONE : boneUnder(joint, mover);
        if (holder == Skeleton.NONE && mover == Skeleton.NONE) {
            holder = copiedAbove(joint).orElseGet(() -> nearest(joint));
        }
        if (holder != Skeleton.NONE
                && holder != holders.getOrDefault(mover, Skeleton.NONE)
                && !skeleton.isAncestor(holder, joint)
                && skeleton.hints().holdsSkin(joint)) {
            holders.put(joint, holder);
        }
    }

    /** The hand whose finger hangs from this joint, where the palm is several bones side by side. */
    private int handBeside(int joint) {
        return Stream.of(Slot.values())
                .filter(slot -> Pairing.fingerOf(slot) != null && target.joint(slot) != Skeleton.NONE)
                .filter(slot -> skeleton.isAncestor(joint, target.joint(slot)))
                .map(slot -> target.joint(Slot.LEFT_HAND.on(slot.side())))
                .filter(hand -> hand != Skeleton.NONE && skeleton.parent(hand) == skeleton.parent(joint))
                .findFirst()
                .orElse(Skeleton.NONE);
    }

    /** The nearest joint above that moves, being paired or held. */
    private int moverAbove(int joint) {
        int above = skeleton.parent(joint);
        while (above != Skeleton.NONE && !paired.contains(above) && !holders.containsKey(above)) {
            above = skeleton.parent(above);
        }
        return above;
    }

    /** The paired joint on whose bone this one's own lies, as in a doubled limb. */
    private int boneUnder(int joint, int mover) {
        Vector3f start = at(joint);
        int child = firstChild(joint);
        Vector3f middle = child == Skeleton.NONE ? start : at(child).lerp(start, 0.5f);
        Predicate<PairedBone> within = bone -> bone.distance(start) < tolerance
                && bone.distance(middle) < tolerance
                && Math.min(bone.start.distance(middle), bone.end.distance(middle)) > tolerance;
        // A lone joint at the start of a bone is its copy, unless it hangs from the body, as a knee pad does.
        Predicate<PairedBone> copy = bone -> bone.start.distance(start) < tolerance && !paired.contains(mover);
        return Stream.concat(bones.stream().filter(within), bones.stream().filter(copy))
                .findFirst()
                .map(PairedBone::joint)
                .orElse(Skeleton.NONE);
    }

    /** The paired joint that has a copy above this one, as Rigify's DEF-spine has in ORG-spine. */
    private Optional<Integer> copiedAbove(int joint) {
        int parent = skeleton.parent(joint);
        return bones.stream()
                .filter(bone -> parent != Skeleton.NONE
                        && !skeleton.isAncestor(parent, target.hips())
                        && bone.start.distance(at(parent)) < tolerance
                        && !skeleton.isAncestor(joint, bone.joint))
                .map(PairedBone::joint)
                .findFirst();
    }

    private int nearest(int joint) {
        Vector3f point = at(joint);
        return bones.stream()
                .filter(bone -> !skeleton.isAncestor(joint, bone.joint))
                .min(Comparator.comparingDouble(bone -> bone.distance(point) / bone.thickness))
                .map(PairedBone::joint)
                .orElse(Skeleton.NONE);
    }

    /** Not above them, and not another character's in the same scene: the bones of one rig hang from one node. */
    private boolean isBesideOrUnderHips(int joint) {
        return !skeleton.isAncestor(joint, target.hips()) && armature(joint) == armature(target.hips());
    }

    private int armature(int joint) {
        int armature = skeleton.parent(joint);
        for (int above = joint; above != Skeleton.NONE; above = skeleton.parent(above)) {
            armature = skeleton.hints().isSkinned(above) ? skeleton.parent(above) : armature;
        }
        return armature;
    }

    private int firstChild(int joint) {
        int[] children = skeleton.children(joint);
        return children.length == 0 ? Skeleton.NONE : children[0];
    }

    private Vector3f at(int joint) {
        return standing.modelPosition(joint, new Vector3f());
    }
}
