package dev.sinew.humanoid;

import static dev.sinew.skeleton.Skeleton.NONE;

import dev.sinew.humanoid.Slot.Side;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3f;

/** Finds limbs by name. It starts from elbow or knee, whose names are the least ambiguous, and follows the tree. */
final class NamedLimbs {
    /** In upper arms: a person's forearm is about 0.85, and a twist joint that is called a wrist lies under 0.7. */
    private static final float WHOLE_FOREARM = 0.75f;

    /** How many joints, such as twist bones, may lie between two slots. */
    private static final int MAX_GAP = 6;
    /**
     * A hand or foot under a wrist or ankle continues the limb if it lies within this cosine (32°) of its line, and
     * this many limb lengths on.
     */
    private static final float IN_LINE_COSINE = 0.85f, MIN_TIP_OFFSET = 0.02f;
    /** In radians: the most that two segments of one bone are out of line. */
    private static final float MAX_KINK = Trig.radians(25);
    /**
     * In bone lengths: a hip or shoulder joint that lies this near its parent starts in the trunk, and is no part of
     * the limb.
     */
    private static final float AT_PARENT = 0.05f;

    private final PartialMap draft;
    private final MeasuredSkeleton bones;
    /** Each joint's side, by its own name or else the nearest above that has one. */
    private final Side[] sides;

    private NamedLimbs(PartialMap draft) {
        this.draft = draft;
        bones = draft.bones;
        boolean crossed = draft.filled().entrySet().stream()
                .anyMatch(entry -> entry.getKey().side() != Side.CENTER
                        && bones.name(entry.getValue()).side()
                                == entry.getKey().side().opposite());
        sides = new Side[bones.count()];
        for (int joint = 0; joint < sides.length; joint++) {
            Side own = crossed
                    ? bones.name(joint).side().opposite()
                    : bones.name(joint).side();
            sides[joint] = own != Side.CENTER || bones.parent(joint) == NONE ? own : sides[bones.parent(joint)];
        }
    }

    static void fill(PartialMap draft) {
        NamedLimbs search = new NamedLimbs(draft);
        for (Limb limb : Limb.values()) {
            search.fill(limb);
        }
    }

    private void fill(Limb limb) {
        int[] tips = tipsBelow(limb);
        int[] sharedAncestors = sharedAncestors();
        int lower = draft.has(limb.lower)
                ? draft.get(limb.lower)
                : bones.bestWithSkin(
                        joint -> mayBeLower(limb, joint),
                        joint -> rank(limb, joint, tips[joint]) + sharedAncestors[joint] / (1.0 + bones.count()));
        if (lower == NONE) {
            return;
        }
        int upper = draft.has(limb.upper) ? draft.get(limb.upper) : upperAbove(limb, lower);
        if (upper != NONE) {
            draft.fillIfFree(limb.upper, upper);
            draft.fillIfFree(limb.lower, lower);
            draft.fillIfFree(limb.tip, tips[lower] == NONE ? NONE : chooseTip(limb, upper, lower, tips[lower]));
        }
    }

    private boolean mayBeLower(Limb limb, int joint) {
        if (sides[joint] != limb.side() || draft.uses(joint)) {
            return false;
        }
        if (draft.has(limb.upper) && !bones.inSubtree(draft.get(limb.upper), joint)) {
            return false;
        }
        int upper = upperAbove(limb, joint);
        if (upper == NONE) {
            return false;
        }
        return bones.name(joint).is(lowerPart(limb))
                || (limb.isLeg()
                        && bones.name(joint).is(Part.LEG)
                        && bones.name(upper).is(Part.UPPER_LEG));
    }

    private int rank(Limb limb, int lower, int tip) {
        int parent = bones.parent(lower);
        return (bones.inSubtree(lower, draft.get(limb.tip)) ? 32 : 0)
                + (bones.name(lower).deforming() ? 16 : 0)
                + (tip != NONE ? 8 : 0)
                + (bones.name(lower).is(lowerPart(limb)) ? 4 : 0)
                + (bones.name(parent).is(lowerPart(limb)) ? 0 : 2)
                + (bones.reach(lower) > 0 ? 1 : 0);
    }

    private static Part lowerPart(Limb limb) {
        return limb.isLeg() ? Part.LOWER_LEG : Part.LOWER_ARM;
    }

    /** How many ancestors each joint shares with a mapped one. It keeps the limbs of several characters in a file apart. */
    private int[] sharedAncestors() {
        int known = draft.filled().values().stream().findFirst().orElse(NONE);
        int[] sharedAncestors = new int[bones.count()];
        for (int joint = 0; joint < sharedAncestors.length; joint++) {
            int parent = bones.parent(joint);
            sharedAncestors[joint] =
                    (parent == NONE ? 0 : sharedAncestors[parent]) + (bones.inSubtree(joint, known) ? 1 : 0);
        }
        return sharedAncestors;
    }

    /** For each joint, the first hand or foot on the way down from it. */
    private int[] tipsBelow(Limb limb) {
        int[] tips = new int[bones.count()];
        Arrays.fill(tips, NONE);
        for (int joint = tips.length - 1; joint >= 0; joint--) {
            int parent = bones.parent(joint);
            int tip = bones.isCandidate(joint) && isTip(limb, joint) ? joint : tips[joint];
            if (parent != NONE
                    && tip != NONE
                    && (tips[parent] == NONE || bones.reach(tip) >= bones.reach(tips[parent]))) {
                tips[parent] = tip;
            }
        }
        return tips;
    }

    private boolean isTip(Limb limb, int joint) {
        BoneName name = bones.name(joint);
        return limb.isLeg() ? name.is(Part.FOOT, Part.ANKLE) : name.is(Part.HAND, Part.WRIST);
    }

    /**
     * Of an ankle and a foot, or a wrist and a hand, the second is the tip if it carries on the limb and leads on. But a
     * wrist that ends a whole forearm is where the hand turns, and the joint after it is the palm.
     */
    private int chooseTip(Limb limb, int upper, int lower, int tip) {
        boolean endsForearm = bones.distance(lower, tip) > WHOLE_FOREARM * bones.distance(upper, lower);
        if (bones.name(tip).is(Part.ANKLE) || (bones.name(tip).is(Part.WRIST) && !endsForearm)) {
            Vector3f along = MeasuredSkeleton.unit(MeasuredSkeleton.between(bones.rest, upper, tip));
            for (int child : bones.children(tip)) {
                boolean carriesOn = MeasuredSkeleton.unit(MeasuredSkeleton.between(bones.rest, tip, child))
                                .dot(along)
                        > IN_LINE_COSINE;
                boolean leadsOn =
                        Arrays.stream(bones.children(child)).anyMatch(next -> bones.skeleton.children(next).length > 0);
                if (bones.name(child).is(limb.isLeg() ? Part.FOOT : Part.HAND)
                        && bones.distance(tip, child) > MIN_TIP_OFFSET * bones.distance(upper, tip)
                        && carriesOn
                        && leadsOn) {
                    return child;
                }
            }
        }
        return tip;
    }

    private int upperAbove(Limb limb, int lower) {
        List<Part> parts = limb.isLeg()
                ? List.of(Part.UPPER_LEG, Part.LEG, Part.HIPS)
                : List.of(Part.UPPER_ARM, Part.ARM, Part.SHOULDER);
        for (Part part : parts) {
            int joint = bones.parent(lower);
            for (int gap = 0; gap <= MAX_GAP && joint != NONE && sides[joint] == sides[lower]; gap++) {
                if (bones.name(joint).is(part)) {
                    return firstSegment(joint, lower);
                }
                joint = bones.parent(joint);
            }
        }
        return NONE;
    }

    /** A bone may be cut into segments of like name that lie in line; the first is the one that turns it. */
    private int firstSegment(int segment, int lower) {
        int first = segment;
        for (int gap = 0; gap < MAX_GAP; gap++) {
            int above = bones.parent(first);
            if (above == NONE
                    || sides[above] != sides[lower]
                    || !bones.name(above).is(bones.name(first).part())) {
                break;
            }
            float kink = Vectors.angle(
                    MeasuredSkeleton.between(bones.rest, above, first),
                    MeasuredSkeleton.between(bones.rest, first, lower));
            boolean startsInTrunk = bones.name(above).is(Part.HIPS, Part.SHOULDER)
                    && bones.parent(above) != NONE
                    && bones.distance(bones.parent(above), above) < AT_PARENT * bones.distance(first, lower);
            if (kink > MAX_KINK || startsInTrunk) {
                break;
            }
            first = above;
        }
        return first;
    }
}
