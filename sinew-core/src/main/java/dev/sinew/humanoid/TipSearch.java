package dev.sinew.humanoid;

import static dev.sinew.skeleton.Skeleton.NONE;

import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import java.util.Arrays;
import org.joml.Vector3f;

/** Finds the hands and feet that the limb searches left open: unnamed ones, and those that hang elsewhere. */
final class TipSearch {
    /** The least ratio of the lower bone to the upper. Less takes a twist joint for the tip. */
    private static final float MIN_BONE_RATIO = 0.35f;
    /** The most joints from the lower one down to the tip. */
    private static final int MAX_GAP = 6;
    /**
     * In degrees: how far the limb may be bent at rest toward a tip that hangs elsewhere, if that is named as one and
     * if not.
     */
    private static final float MAX_NAMED_BEND = 100, MAX_UNNAMED_BEND = 50;
    /** In bone lengths: the most that the clips may take an unnamed tip from the end of the lower bone. */
    private static final float MAX_DRIFT = 0.15f;

    private final PartialMap draft;
    private final MeasuredSkeleton bones;
    private final Limb limb;
    private final int upper;
    private final int lower;
    private final float upperLength;

    private TipSearch(PartialMap draft, Limb limb) {
        this.draft = draft;
        this.limb = limb;
        bones = draft.bones;
        upper = draft.get(limb.upper);
        lower = draft.get(limb.lower);
        upperLength = bones.distance(upper, lower);
    }

    static void fill(PartialMap draft) {
        for (Limb limb : Limb.values()) {
            if (draft.isOpen(limb.tip)) {
                TipSearch search = new TipSearch(draft, limb);
                int below = search.below();
                if (below == NONE || draft.bones.isEndMarker(below)) {
                    draft.fillIfFree(limb.tip, search.elsewhere());
                }
                draft.fillIfFree(limb.tip, below);
                draft.fillIfFree(limb.tip, search.markerBesideSkin());
            }
        }
    }

    private boolean isBoneAway(int joint) {
        return MeasuredSkeleton.lengthRatio(bones.distance(lower, joint), upperLength) > MIN_BONE_RATIO;
    }

    /** The first joint down the limb that is far enough, and no further segment of the lower bone. */
    private int below() {
        int joint = lower;
        for (int gap = 0; gap < MAX_GAP; gap++) {
            int[] children = bones.children(joint);
            if (children.length == 0) {
                return joint != lower && isBoneAway(joint) ? joint : NONE;
            }
            joint = children[0];
            BoneName name = bones.name(joint);
            boolean segment = name.helper()
                    || (name.part() != Part.UNKNOWN
                            && name.part() == bones.name(lower).part());
            if (!segment && isBoneAway(joint)) {
                return joint;
            }
        }
        return NONE;
    }

    private int markerBesideSkin() {
        return Arrays.stream(bones.skeleton.children(lower))
                .filter(child -> bones.name(child).end() && isBoneAway(child))
                .findFirst()
                .orElse(NONE);
    }

    /** A joint outside the limb that keeps to the end of the lower bone, as a foot does that was an IK handle. */
    private int elsewhere() {
        return bones.best(
                joint -> !bones.inSubtree(upper, joint)
                        && !bones.inSubtree(joint, upper)
                        && draft.filled().values().stream().noneMatch(mapped -> bones.inSubtree(mapped, joint))
                        && !repeatsParent(joint)
                        && isBoneAway(joint)
                        && bend(joint) < Trig.radians(isNamed(joint) ? MAX_NAMED_BEND : MAX_UNNAMED_BEND)
                        && (isNamed(joint) || (bones.samples.isEmpty() ? limb.isLeg() : drift(joint) < MAX_DRIFT)),
                joint -> (isNamed(joint) ? 2 : 0) - bend(joint) - drift(joint));
    }

    /** Where no skin tells them apart, "Foot.L_2" under "Foot.L" is the foot's mesh or its next segment. */
    private boolean repeatsParent(int joint) {
        int parent = bones.skeleton.parent(joint);
        return parent != NONE && isNamed(joint) && bones.name(joint).equals(bones.name(parent));
    }

    private boolean isNamed(int joint) {
        BoneName name = bones.name(joint);
        return name.side() == bones.name(lower).side()
                && (limb.isLeg() ? name.is(Part.FOOT, Part.ANKLE) : name.is(Part.HAND, Part.WRIST));
    }

    private float bend(int tip) {
        return Vectors.angle(
                MeasuredSkeleton.between(bones.rest, upper, lower), MeasuredSkeleton.between(bones.rest, lower, tip));
    }

    /** How far the clips typically take the joint from where the lower bone would carry it, in bone lengths. */
    private double drift(int joint) {
        Vector3f held = bones.rest.pointFromModel(lower, MeasuredSkeleton.at(bones.rest, joint), new Vector3f());
        double[] drifts = bones.poses.stream()
                .mapToDouble(pose ->
                        pose.pointToModel(lower, held, new Vector3f()).distance(MeasuredSkeleton.at(pose, joint)))
                .sorted()
                .toArray();
        return drifts[drifts.length / 2] / bones.distance(lower, joint);
    }
}
