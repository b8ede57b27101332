package dev.sinew.retarget;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.humanoid.internal.NameWords;
import dev.sinew.legs.Leg;
import dev.sinew.legs.LegSearch;
import dev.sinew.legs.Legs;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * What any creature has, found by names and shape. Chains run outwards, and are empty where it lacks the part.
 *
 * @param spine from above the hips to the joint that carries the front limbs
 * @param neck from above that to the head
 */
record Anatomy(
        int hips,
        List<Integer> spine,
        List<Integer> neck,
        List<Integer> tail,
        @Nullable Legs legs) {
    private static final Set<String> END_WORDS = Set.of("tip", "leaf", "nub", "end");
    private static final Set<String> NOT_LEGS = Set.of("fin", "wing", "flipper");

    /** In leg lengths: how far from the body's middle an unnamed neck or tail may end. */
    private static final float MAX_SIDEWAYS = 0.05f;

    /** A humanoid's tail must be named so. */
    static Anatomy of(Humanoid body) {
        Skeleton skeleton = body.skeleton();
        int hips = body.joint(Slot.HIPS), chest = Pairing.chest(body);
        return new Anatomy(
                hips,
                below(skeleton, hips, chest),
                below(skeleton, chest, body.joint(Slot.HEAD)),
                tailFrom(skeleton, hips, LegSearch.named(skeleton, "tail")).stream()
                        .filter(joint -> NameWords.of(skeleton.name(joint)).contains("tail"))
                        .filter(joint -> body.slotOf(joint) == null && !skeleton.isAncestor(chest, joint))
                        .toList(),
                Legs.of(body));
    }

    /**
     * Empty if the skeleton has no legs, and does not have both a head and a tail by name. Also empty for two legs and no
     * tail: that is a humanoid that needs a map, and would move with dead arms.
     */
    static Optional<Anatomy> find(Skeleton skeleton) {
        Legs legs = Legs.find(skeleton)
                .filter(Anatomy::areLegs)
                .map(Anatomy::onFloor)
                .orElse(null);
        int head = Legs.namedHead(skeleton), tail = LegSearch.named(skeleton, "tail");
        int hips = legs != null ? legs.root : above(skeleton, head, tail);
        if (hips == Skeleton.NONE) {
            return Optional.empty();
        }
        int chest = legs == null ? hips : skeleton.commonAncestor(legs.get(0).hip, legs.get(1).hip);
        if (legs != null) {
            head = head != Skeleton.NONE ? head : furthest(legs, chest, 1);
            tail = tail != Skeleton.NONE ? tail : furthest(legs, chest, -1);
        }
        chest = skeleton.isAncestor(hips, head) ? above(skeleton, chest, head) : chest;
        List<Integer> neck = withoutEndMarker(skeleton, below(skeleton, chest, head));
        return Optional.of(new Anatomy(hips, below(skeleton, hips, chest), neck, tailFrom(skeleton, hips, tail), legs))
                .filter(found -> found.legCount() != 2 || found.tail.size() > 1);
    }

    /** The joint that the neck hangs from. */
    int chest() {
        return spine.isEmpty() ? hips : spine.get(spine.size() - 1);
    }

    int legCount() {
        return legs == null ? 0 : legs.count();
    }

    Stream<Integer> joints() {
        Stream<Integer> inLegs = legs == null
                ? Stream.empty()
                : legs.stream().flatMap(leg -> IntStream.of(leg.joints()).boxed());
        return Stream.concat(Stream.of(List.of(hips), spine, neck, tail).flatMap(List::stream), inLegs);
    }

    private static boolean areLegs(Legs legs) {
        return legs.stream()
                .noneMatch(leg ->
                        NameWords.of(legs.skeleton.name(leg.foot)).stream().anyMatch(NOT_LEGS::contains));
    }

    /** A skinned creature was modelled on the floor. A bare skeleton is stood there, as its root often rests at 0. */
    private static Legs onFloor(Legs legs) {
        Pose standing = legs.standing();
        Skeleton skeleton = legs.skeleton;
        if (legs.humanoid != null || skeleton.hints().isSkinned(legs.get(0).foot)) {
            return legs;
        }
        float lowest = (float) IntStream.range(0, skeleton.jointCount())
                .filter(joint ->
                        legs.stream().anyMatch(leg -> joint == leg.foot || skeleton.isAncestor(leg.foot, joint)))
                .mapToDouble(
                        joint -> standing.modelPosition(joint, new Vector3f()).dot(legs.axes.up()))
                .min()
                .orElse(0);
        legs.shift(standing, legs.axes.up().mul(-lowest, new Vector3f()), new Vector3f());
        return Legs.of(standing, legs.axes, legs.stream().map(Leg::joints).toList());
    }

    /** The joint on the body's middle, clear of the legs, that lies furthest ahead (1) or behind (-1) of the chest. */
    private static int furthest(Legs legs, int chest, int direction) {
        Pose standing = legs.standing();
        Vector3f from = standing.modelPosition(chest, new Vector3f());
        int best = Skeleton.NONE;
        float most = 0;
        for (int joint = 0; joint < legs.skeleton.jointCount(); joint++) {
            Vector3f out = standing.modelPosition(joint, new Vector3f()).sub(from);
            float along = direction * out.dot(legs.axes.forward());
            if (along > most
                    && legs.skeleton.isAncestor(legs.root, joint)
                    && !legs.bearsWeight(joint)
                    && Math.abs(out.dot(legs.axes.left())) < MAX_SIDEWAYS * legs.length) {
                best = joint;
                most = along;
            }
        }
        return best;
    }

    /** The unbranched run above a joint of the tail, that joint, and the longest way down from it. */
    private static List<Integer> tailFrom(Skeleton skeleton, int hips, int joint) {
        if (joint == Skeleton.NONE || !skeleton.isAncestor(hips, joint)) {
            return List.of();
        }
        int base = skeleton.parent(joint);
        while (base != hips && skeleton.children(base).length == 1) {
            base = skeleton.parent(base);
        }
        int[] depths = new int[skeleton.jointCount()];
        int end = joint;
        for (int other = joint + 1; other < depths.length; other++) {
            int parent = skeleton.parent(other);
            if (parent == joint || (parent != Skeleton.NONE && depths[parent] > 0)) {
                depths[other] = depths[parent] + 1;
                end = depths[other] > depths[end] ? other : end;
            }
        }
        return withoutEndMarker(skeleton, below(skeleton, base, end));
    }

    private static List<Integer> withoutEndMarker(Skeleton skeleton, List<Integer> chain) {
        int last = chain.size() - 1;
        boolean marker = last > 0
                && skeleton.children(chain.get(last)).length == 0
                && NameWords.of(skeleton.name(chain.get(last))).stream().anyMatch(END_WORDS::contains);
        return marker ? chain.subList(0, last) : chain;
    }

    /** The joints after {@code top} down to {@code end}; none if that is not below it. */
    private static List<Integer> below(Skeleton skeleton, int top, int end) {
        return top != Skeleton.NONE && end != Skeleton.NONE && skeleton.isAncestor(top, end)
                ? IntStream.of(skeleton.chain(top, end)).skip(1).boxed().toList()
                : List.of();
    }

    private static int above(Skeleton skeleton, int a, int b) {
        return a == Skeleton.NONE || b == Skeleton.NONE ? Skeleton.NONE : skeleton.commonAncestor(a, b);
    }
}
