package dev.sinew.humanoid;

import static dev.sinew.skeleton.Skeleton.NONE;

import dev.sinew.humanoid.Slot.Side;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** Finds clavicles, toes, eyes and jaw, once limbs and head are known. */
final class Extremities {
    private Extremities() {}

    static void fill(PartialMap draft) {
        for (Limb leg : Limb.LEGS) {
            draft.fillIfFree(Slot.LEFT_TOES.on(leg.side()), toes(draft.bones, draft.get(leg.tip)));
        }
        for (Limb arm : Limb.ARMS) {
            draft.fillIfFree(Slot.LEFT_SHOULDER.on(arm.side()), clavicle(draft, arm));
            Side named = draft.bones.name(draft.get(arm.upper)).side();
            draft.fillIfFree(
                    Slot.LEFT_EYE.on(arm.side()), inHead(draft, Part.EYE, named == Side.CENTER ? arm.side() : named));
        }
        draft.fillIfFree(Slot.JAW, inHead(draft, Part.JAW, Side.CENTER));
    }

    private static int toes(MeasuredSkeleton bones, int foot) {
        int named = bones.best(
                joint -> bones.inSubtree(foot, joint) && bones.name(joint).is(Part.TOES), bones::reach);
        if (named != NONE) {
            return named;
        }
        return Arrays.stream(bones.children(foot))
                .filter(child -> !bones.isEndMarker(child) && !bones.name(child).helper())
                .filter(child -> bones.distance(foot, child) > 0)
                .findFirst()
                .orElse(NONE);
    }

    private static int clavicle(PartialMap draft, Limb arm) {
        MeasuredSkeleton bones = draft.bones;
        int upper = draft.get(arm.upper);
        int other = draft.get(arm.upper.mirror());
        IntPredicate leadsToArm =
                joint -> joint != upper && bones.inSubtree(joint, upper) && !bones.inSubtree(joint, other);
        int named = bones.best(
                joint -> bones.name(joint).is(Part.CLAVICLE, Part.SHOULDER)
                        && !bones.inSubtree(upper, joint)
                        && (leadsToArm.test(joint)
                                || (bones.name(joint).side()
                                                == bones.name(upper).side()
                                        && bones.name(joint).deforming()
                                        && bones.distance(joint, upper) < draft.length(arm))),
                joint -> leadsToArm.test(joint) ? 1 : 0);
        return named != NONE ? named : bones.best(leadsToArm, joint -> 0);
    }

    private static int inHead(PartialMap draft, Part part, Side side) {
        MeasuredSkeleton bones = draft.bones;
        return bones.best(
                joint -> bones.inSubtree(draft.get(Slot.HEAD), joint)
                        && bones.name(joint).is(part)
                        && bones.name(joint).side() == side,
                joint -> bones.name(joint).deforming() ? 1 : 0);
    }
}
