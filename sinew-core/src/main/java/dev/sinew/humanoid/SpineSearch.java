package dev.sinew.humanoid;

import static dev.sinew.skeleton.Skeleton.NONE;

import dev.sinew.humanoid.Slot.Side;
import dev.sinew.skeleton.SkeletonHints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.joml.Vector3f;

/** Finds hips, spine, neck and head, once the limbs are known. */
final class SpineSearch {
    private static final int MAX_NECK = 12;
    /** In leg lengths: the farthest that the hips are from between the thighs. */
    private static final float MAX_HIPS_DISTANCE = 0.5f;
    /** The joint above the thighs' fork is the hips if it lies under this share of the fork's distance from them. */
    private static final float NEARER_PARENT = 0.25f;
    /** The least cosine with the trunk's line of a bone that continues it: up to where the arms part, and beyond. */
    private static final double BACK_IN_LINE = 0.3, NECK_IN_LINE = 0.65;
    /** What a branch adds to that cosine for each arm length that it reaches. */
    private static final float LENGTH_BONUS = 2;
    /** The most that a branch's length adds to its score. */
    private static final double MAX_LENGTH_BONUS = 0.6;
    /** A distance under this share of the length that it is compared with counts as none. */
    private static final float NEGLIGIBLE = 0.01f;

    private final PartialMap draft;
    private final MeasuredSkeleton bones;
    /** Where the arms part, or {@code NONE}. */
    private final int armFork;

    private SpineSearch(PartialMap draft) {
        this.draft = draft;
        bones = draft.bones;
        armFork = bones.skeleton.commonAncestor(draft.get(Slot.LEFT_UPPER_ARM), draft.get(Slot.RIGHT_UPPER_ARM));
    }

    static void fillEnds(PartialMap draft) {
        SpineSearch trunk = new SpineSearch(draft);
        draft.fillIfFree(Slot.HIPS, trunk.withSkin(trunk.hips()));
        draft.fillIfFree(Slot.HEAD, trunk.namedHead());
        if (draft.isOpen(Slot.HEAD)) {
            draft.fillIfFree(Slot.HEAD, trunk.shapedHead());
        }
    }

    /** The lowest joint that carries the whole body, unless a better one lies just above or that one is a mere root. */
    private int hips() {
        int legFork = bones.skeleton.commonAncestor(draft.get(Slot.LEFT_UPPER_LEG), draft.get(Slot.RIGHT_UPPER_LEG));
        int carrier = bones.skeleton.commonAncestor(legFork, armFork);
        float near = MAX_HIPS_DISTANCE * draft.legLength();
        int named = bones.best(
                joint -> isCentral(joint, Part.HIPS)
                        && bones.inSubtree(joint, carrier)
                        && (joint == carrier || fromThighs(joint) < near),
                joint -> joint);
        if (named != NONE) {
            return named;
        }
        if (carrier != NONE
                && fromThighs(carrier) < near
                && !bones.name(carrier).helper()) {
            int above = bones.parent(carrier);
            // Some rigs hang the thighs from the first spine joint.
            boolean spine = above != NONE
                    && bones.children(above).length == 1
                    && bones.parent(above) != NONE
                    && fromThighs(above) < NEARER_PARENT * fromThighs(carrier) - NEGLIGIBLE * near;
            return spine ? above : carrier;
        }
        int loose = namedPelvis(joint -> true);
        return loose != NONE ? loose : legFork != NONE && fromThighs(legFork) < near ? legFork : carrier;
    }

    /** The likeliest joint near the thighs that is named as hips or spine, wherever it hangs. */
    private int namedPelvis(IntPredicate test) {
        float near = MAX_HIPS_DISTANCE * draft.legLength();
        return bones.bestWithSkin(
                joint -> isCentral(joint, Part.HIPS, Part.SPINE) && fromThighs(joint) < near && test.test(joint),
                joint -> (bones.name(joint).deforming() ? 4 : 0)
                        + (bones.name(joint).is(Part.HIPS) ? 2 : 0)
                        - fromThighs(joint) / near);
    }

    /** A control may carry the limbs, while the pelvis that has the skin lies beside it and carries the spine. */
    private int withSkin(int hips) {
        int beside = namedPelvis(joint -> !bones.inSubtree(hips, joint)
                && !bones.inSubtree(joint, hips)
                && bones.reach(joint) > 0
                && bones.inSubtree(bones.parent(joint), hips));
        SkeletonHints hints = bones.skeleton.hints();
        boolean better = beside != NONE
                && ((bones.name(beside).deforming() && !bones.name(hips).deforming())
                        || (hints.holdsSkin(beside) && !hints.holdsSkin(hips)));
        return better ? beside : hips;
    }

    private float fromThighs(int joint) {
        return MeasuredSkeleton.at(bones.rest, joint).distance(draft.middle(bones.rest, Slot.LEFT_UPPER_LEG));
    }

    private boolean isCentral(int joint, Part... parts) {
        return bones.name(joint).is(parts) && bones.name(joint).side() == Side.CENTER;
    }

    private int namedHead() {
        Vector3f shoulders = draft.middle(bones.rest, Slot.LEFT_UPPER_ARM);
        float far = Math.max(draft.legLength(), draft.armLength());
        int neck = draft.has(Slot.NECK) ? draft.get(Slot.NECK) : armFork;
        return bones.bestWithSkin(
                joint -> isCentral(joint, Part.HEAD)
                        && !draft.uses(joint)
                        && !bones.inSubtree(joint, draft.get(Slot.LEFT_UPPER_ARM))
                        && (bones.inSubtree(neck, joint)
                                || MeasuredSkeleton.at(bones.rest, joint).distance(shoulders) < far),
                joint -> (bones.name(joint).deforming() ? 4 : 0)
                        + (bones.inSubtree(neck, joint) ? 2 : 0)
                        + (bones.skeleton.name(joint).contains("spine") ? 0 : 1));
    }

    /** Climbs from the shoulders to where the line branches into face and hair, turns aside or ends. */
    private int shapedHead() {
        int first = draft.has(Slot.NECK) ? draft.get(Slot.NECK) : NONE;
        for (int fork = armFork, tries = 0; first == NONE && fork != NONE && tries < 2; tries++) {
            first = climbingChild(fork);
            fork = bones.parent(fork);
        }
        int head = first;
        for (int passed = 0; head != NONE && passed < MAX_NECK; passed++) {
            int next = climbingChild(head);
            boolean branches = bones.children(head).length > (passed == 0 ? 2 : 1);
            if (next == NONE
                    || (!draft.uses(head) && (branches || bones.name(next).end()))) {
                break;
            }
            if (passed > 0 && bones.children(next).length == 0) {
                break;
            }
            head = next;
        }
        return head;
    }

    /** The child, other than a limb or a part of the face, that best carries on the line of the trunk. */
    private int climbingChild(int joint) {
        int best = NONE;
        double highest = 0;
        for (int child : bones.children(joint)) {
            if (bones.name(child).is(Part.EYE, Part.JAW)
                    || Arrays.stream(Limb.values()).anyMatch(limb -> bones.inSubtree(child, draft.get(limb.upper)))) {
                continue;
            }
            int[] next = bones.children(child);
            int ahead =
                    next.length > 0 && bones.distance(joint, child) < NEGLIGIBLE * bones.reach(child) ? next[0] : child;
            double climb = bones.mean(pose -> MeasuredSkeleton.unit(MeasuredSkeleton.between(pose, joint, ahead))
                    .dot(MeasuredSkeleton.unit(
                                    MeasuredSkeleton.at(pose, joint).sub(draft.middle(pose, Slot.LEFT_UPPER_LEG)))
                            .lerp(draft.torso(pose), 0.5f)));
            boolean inLine = climb > (bones.inSubtree(joint, armFork) ? BACK_IN_LINE : NECK_IN_LINE);
            double score = climb
                    + Math.min(MAX_LENGTH_BONUS, LENGTH_BONUS * bones.reach(child) / draft.armLength())
                    + (bones.name(child).is(Part.NECK) ? 1 : 0);
            if (inLine && score > highest) {
                highest = score;
                best = child;
            }
        }
        return best;
    }

    /** Shares out the joints between hips and head. */
    static void fillSpine(PartialMap draft) {
        SpineSearch trunk = new SpineSearch(draft);
        List<Integer> line = trunk.line();
        draft.fillIfFree(Slot.NECK, trunk.neck(line));
        int neckAt = line.indexOf(draft.get(Slot.NECK));
        List<Integer> spine = new ArrayList<>(neckAt < 0 ? line : line.subList(0, neckAt));
        if (spine.stream().anyMatch(joint -> draft.bones.name(joint).is(Part.SPINE))) {
            spine.removeIf(joint -> draft.bones.name(joint).is(Part.HIPS)
                    || draft.bones.name(joint).helper());
        }
        List<Slot> slots = List.of(Slot.SPINE, Slot.CHEST, Slot.UPPER_CHEST);
        int from = 0;
        for (int i = 0; i < slots.size(); i++) {
            int before = spine.size();
            for (Slot later : slots.subList(i + 1, slots.size())) {
                int at = spine.indexOf(draft.get(later));
                before = at < 0 ? before : Math.min(before, at);
            }
            int even = spine.size() <= 3 ? i : i * (spine.size() - 1) / 2;
            int at = Math.max(from, Math.min(even, before - 1));
            if (at < before) {
                draft.fillIfFree(slots.get(i), spine.get(at));
            }
            from = Math.max(from, spine.indexOf(draft.get(slots.get(i))) + 1);
        }
    }

    /** The joints between hips and head, upwards. Where the tree is broken, those that are named and lie between. */
    private List<Integer> line() {
        int hips = draft.get(Slot.HIPS);
        int head = draft.get(Slot.HEAD);
        if (bones.inSubtree(hips, head)) {
            int[] chain = bones.skeleton.chain(hips, head);
            return Arrays.stream(chain, 1, chain.length - 1).boxed().toList();
        }
        return IntStream.range(0, bones.count())
                .filter(joint -> bones.isCandidate(joint) && isCentral(joint, Part.SPINE, Part.NECK) && joint != hips)
                .filter(joint ->
                        bones.name(joint).deforming() == bones.name(head).deforming())
                .filter(joint ->
                        Math.max(bones.distance(hips, joint), bones.distance(joint, head)) < bones.distance(hips, head))
                .boxed()
                .sorted(Comparator.comparingDouble(joint -> bones.distance(hips, joint)))
                .toList();
    }

    private int neck(List<Integer> line) {
        for (int joint : line) {
            if (bones.name(joint).is(Part.NECK)) {
                return joint;
            }
        }
        int forkAt = line.indexOf(armFork);
        if (forkAt >= 0) {
            return forkAt + 1 < line.size() ? line.get(forkAt + 1) : NONE;
        }
        Vector3f shoulders = draft.middle(bones.rest, Slot.LEFT_UPPER_ARM);
        Vector3f up = draft.torso(bones.rest);
        return line.stream()
                .filter(joint ->
                        MeasuredSkeleton.at(bones.rest, joint).sub(shoulders).dot(up) > 0)
                .findFirst()
                .orElse(NONE);
    }
}
