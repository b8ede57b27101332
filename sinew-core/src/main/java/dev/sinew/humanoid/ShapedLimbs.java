package dev.sinew.humanoid;

import static dev.sinew.skeleton.Skeleton.NONE;

import dev.sinew.humanoid.Slot.Side;
import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;

/** Finds limbs from the skeleton's shape: two pairs of twin chains at the two ends of a trunk. */
final class ShapedLimbs {
    private static final int MAX_PAIRS = 8;
    /** Added to the {@linkplain LimbPair#score score} of a body whose shoulders are wider than its hips. */
    private static final double BROAD_SHOULDERS_BONUS = 0.3;
    /** The least ratio of the lengths of arms and legs. */
    private static final float MIN_LIMB_RATIO = 0.3f;
    /** In leg lengths: a branch this long counts as a limb, a neck or a tail. */
    private static final float LONG_BRANCH = 0.7f;
    /** The most that the root's distance from the legs may be, as a share of that from the arms. */
    private static final float MAX_ROOT_TO_LEGS = 0.9f;

    private record Body(LimbPair legs, LimbPair arms, double score) {}

    private ShapedLimbs() {}

    /** The ways to complete the draft's limbs, likeliest first. Sides that nothing settles are consistent, no more. */
    static List<PartialMap> completions(PartialMap draft) {
        List<Body> bodies = new ArrayList<>();
        List<LimbPair> allArms = LimbPair.candidates(draft, Limb.ARMS, MAX_PAIRS);
        for (LimbPair legs : LimbPair.candidates(draft, Limb.LEGS, MAX_PAIRS)) {
            for (LimbPair arms : allArms) {
                if (fitTogether(draft.bones, legs, arms)) {
                    boolean broadShoulders = width(draft.bones, arms) > width(draft.bones, legs);
                    bodies.add(new Body(
                            legs, arms, legs.score() + arms.score() + (broadShoulders ? BROAD_SHOULDERS_BONUS : 0)));
                }
            }
        }
        bodies.sort(Comparator.comparingDouble(body -> -body.score));
        return bodies.stream()
                .limit(MAX_PAIRS)
                .map(body -> fillSlots(draft.copy(), body))
                .toList();
    }

    private static float width(MeasuredSkeleton bones, LimbPair pair) {
        return bones.distance(pair.one().get(0), pair.other().get(0));
    }

    private static boolean fitTogether(MeasuredSkeleton bones, LimbPair legs, LimbPair arms) {
        for (int leg : List.of(legs.one().get(0), legs.other().get(0))) {
            for (int arm : List.of(arms.one().get(0), arms.other().get(0))) {
                if (bones.inSubtree(leg, arm) || bones.inSubtree(arm, leg)) {
                    return false;
                }
            }
        }
        int root = bones.skeleton.commonAncestor(legs.fork(), arms.fork());
        if (root == NONE || MeasuredSkeleton.lengthRatio(legs.length(), arms.length()) < MIN_LIMB_RATIO) {
            return false;
        }
        if (legs.fork() == arms.fork()) {
            // Four limbs, a neck and a tail at most; more is a spider or a plant.
            return Arrays.stream(bones.children(root))
                            .filter(child -> bones.reach(child) > LONG_BRANCH * legs.length())
                            .count()
                    <= 6;
        }
        // Bodies are rooted at the hips' end of the trunk.
        return root == legs.fork()
                || bones.distance(root, legs.fork()) < MAX_ROOT_TO_LEGS * bones.distance(root, arms.fork());
    }

    private static PartialMap fillSlots(PartialMap draft, Body body) {
        int legSides = sideEvidence(draft, body.legs);
        int armSides = sideEvidence(draft, body.arms);
        double alike = draft.bones.mean(pose -> across(pose, body.legs).dot(across(pose, body.arms)));
        boolean swapLegs = legSides + (alike < 0 ? -armSides : armSides) < 0;
        boolean swapArms = swapLegs ^ (alike < 0);
        fillSlots(draft, Limb.LEGS, swapLegs ? body.legs.swapped() : body.legs);
        fillSlots(draft, Limb.ARMS, swapArms ? body.arms.swapped() : body.arms);
        return draft;
    }

    private static Vector3f across(Pose pose, LimbPair pair) {
        return MeasuredSkeleton.unit(
                MeasuredSkeleton.between(pose, pair.other().get(0), pair.one().get(0)));
    }

    /** Positive if the pair's first chain is the left one. Mapped joints outweigh names. */
    private static int sideEvidence(PartialMap draft, LimbPair pair) {
        int evidence = 0;
        for (int sign : new int[] {1, -1}) {
            int upper = (sign > 0 ? pair.one() : pair.other()).get(0);
            evidence += sign * leftness(draft.bones.name(upper).side());
            for (Map.Entry<Slot, Integer> entry : draft.filled().entrySet()) {
                if (draft.bones.inSubtree(upper, entry.getValue()) || entry.getValue() == draft.bones.parent(upper)) {
                    evidence += 10 * sign * leftness(entry.getKey().side());
                }
            }
        }
        return evidence;
    }

    private static int leftness(Side side) {
        return side == Side.LEFT ? 1 : side == Side.RIGHT ? -1 : 0;
    }

    private static void fillSlots(PartialMap draft, List<Limb> limbs, LimbPair pair) {
        for (int i = 0; i < 3; i++) {
            draft.fillIfFree(limbs.get(0).slots().get(i), pair.one().get(i));
            draft.fillIfFree(limbs.get(1).slots().get(i), pair.other().get(i));
        }
    }
}
