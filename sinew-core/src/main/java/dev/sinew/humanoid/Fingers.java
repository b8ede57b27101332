package dev.sinew.humanoid;

import static dev.sinew.skeleton.Skeleton.NONE;

import dev.sinew.humanoid.internal.NameWords;
import dev.sinew.math.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;

/** Finds one hand's fingers: those that are named, then the rest by where they lie. */
final class Fingers {
    /** The most joints in a finger, with helpers, and the most fingers that are looked at. */
    private static final int MAX_CHAIN = 8, MAX_CHAINS = 8;

    private static final List<Part> PARTS = List.of(Part.THUMB, Part.INDEX, Part.MIDDLE, Part.RING, Part.LITTLE);
    private static final List<List<Slot>> SLOTS = List.of(
            List.of(Slot.LEFT_THUMB_METACARPAL, Slot.LEFT_THUMB_PROXIMAL, Slot.LEFT_THUMB_DISTAL),
            List.of(Slot.LEFT_INDEX_PROXIMAL, Slot.LEFT_INDEX_INTERMEDIATE, Slot.LEFT_INDEX_DISTAL),
            List.of(Slot.LEFT_MIDDLE_PROXIMAL, Slot.LEFT_MIDDLE_INTERMEDIATE, Slot.LEFT_MIDDLE_DISTAL),
            List.of(Slot.LEFT_RING_PROXIMAL, Slot.LEFT_RING_INTERMEDIATE, Slot.LEFT_RING_DISTAL),
            List.of(Slot.LEFT_LITTLE_PROXIMAL, Slot.LEFT_LITTLE_INTERMEDIATE, Slot.LEFT_LITTLE_DISTAL));
    /** In forearm lengths: chains that start this near the hand's joint are its fellow bones of the palm. */
    private static final float PALM_RADIUS = 0.3f;
    /**
     * In arm lengths: how far from the hand a finger that has lost its parent may start, and an unnamed one may end.
     * More takes in props.
     */
    private static final float MAX_LOOSE_START = 0.5f, MAX_TIP_DISTANCE = 0.8f;

    private final PartialMap draft;
    private final MeasuredSkeleton bones;
    private final Limb arm;
    private final int hand;
    /** The joint that the fingers hang from: the hand or, where that is just one bone of the palm, its parent. */
    private final int root;

    private final Map<Part, List<Integer>> chains = new EnumMap<>(Part.class);

    private Fingers(PartialMap draft, Limb arm) {
        this.draft = draft;
        this.arm = arm;
        bones = draft.bones;
        hand = draft.get(arm.tip);
        root = isPartOfPalm(bones, hand) && bones.inSubtree(draft.get(arm.lower), hand) ? bones.parent(hand) : hand;
    }

    /** Whether other chains of fingers start beside the hand's joint, rather than below it. */
    static boolean isPartOfPalm(MeasuredSkeleton bones, int hand) {
        int parent = bones.parent(hand);
        return parent != NONE
                && bones.children(hand).length == 1
                && Arrays.stream(bones.children(parent))
                                .filter(sibling -> bones.reach(sibling) > 0
                                        && bones.distance(sibling, hand) < PALM_RADIUS * bones.distance(parent, hand))
                                .count()
                        >= 3;
    }

    static void fill(PartialMap draft) {
        for (Limb arm : Limb.ARMS) {
            if (draft.has(arm.tip)) {
                Fingers fingers = new Fingers(draft, arm);
                fingers.findGiven();
                fingers.findNamed();
                fingers.findByPlace();
                fingers.chains.forEach(fingers::fillSlots);
            }
        }
    }

    private List<Slot> slots(Part finger) {
        return SLOTS.get(PARTS.indexOf(finger)).stream()
                .map(slot -> slot.on(arm.side()))
                .toList();
    }

    /** A joint that was mapped by hand settles which finger its chain is. */
    private void findGiven() {
        for (List<Integer> chain : unclaimedChains()) {
            for (Part finger : PARTS) {
                if (slots(finger).stream().anyMatch(slot -> chain.contains(draft.get(slot)))) {
                    chains.putIfAbsent(finger, chain);
                }
            }
        }
    }

    private void findNamed() {
        for (Part finger : PARTS) {
            int joint = bones.bestWithSkin(
                    candidate -> bones.name(candidate).is(finger) && belongsToHand(candidate) && !isClaimed(candidate),
                    candidate ->
                            (bones.name(candidate).deforming() ? 1 : 0) + bones.reach(candidate) / draft.length(arm));
            List<Integer> chain = new ArrayList<>();
            while (joint != NONE && chain.size() < MAX_CHAIN) {
                chain.add(joint);
                joint = Arrays.stream(bones.children(joint))
                        .filter(child -> bones.name(child).part() == finger
                                || bones.name(child).is(Part.FINGER)
                                || bones.isEndMarker(child))
                        .findFirst()
                        .orElse(NONE);
            }
            if (!chain.isEmpty()) {
                chains.putIfAbsent(finger, chain);
            }
        }
    }

    /** Deforming bones may have lost their parents on export, and then go by side and nearness. */
    private boolean belongsToHand(int joint) {
        BoneName name = bones.name(joint);
        return joint != hand
                && (bones.inSubtree(root, joint)
                        || (name.deforming()
                                && name.side() == bones.name(hand).side()
                                && bones.distance(hand, joint) < MAX_LOOSE_START * draft.length(arm)));
    }

    private boolean isClaimed(int joint) {
        return chains.values().stream().anyMatch(chain -> chain.contains(joint));
    }

    /** The unbranched runs of two or more joints that end in a leaf under the hand. */
    private List<List<Integer>> unclaimedChains() {
        List<List<Integer>> found = new ArrayList<>();
        for (int leaf = root + 1; leaf < bones.count() && found.size() < MAX_CHAINS; leaf++) {
            if (bones.isCandidate(leaf) && bones.inSubtree(root, leaf) && bones.children(leaf).length == 0) {
                List<Integer> chain = new ArrayList<>(List.of(leaf));
                int above = bones.parent(leaf);
                while (above != root && chain.size() < MAX_CHAIN && bones.children(above).length == 1) {
                    chain.add(0, above);
                    above = bones.parent(above);
                }
                BoneName first = bones.name(chain.get(0));
                if (chain.size() > 1
                        && !first.helper()
                        && !first.end()
                        && chain.stream().noneMatch(this::isClaimed)
                        && bones.distance(hand, leaf) < MAX_TIP_DISTANCE * draft.length(arm)) {
                    found.add(chain);
                }
            }
        }
        return found;
    }

    private void findByPlace() {
        List<List<Integer>> loose = unclaimedChains();
        if (chains.isEmpty() && loose.size() == 1 && loose.get(0).size() < 3) {
            return;
        }
        if (!chains.containsKey(Part.THUMB) && loose.size() > 1) {
            List<Integer> thumb = Collections.max(loose, Comparator.comparingDouble(chain -> thumbScore(chain, loose)));
            chains.put(Part.THUMB, thumb);
            loose.remove(thumb);
        }
        List<Integer> thumb = chains.get(Part.THUMB);
        if (thumb != null && loose.size() > 1) {
            Vector3f across =
                    awayFrom(MeasuredSkeleton.at(bones.rest, thumb.get(Math.min(1, thumb.size() - 1))), loose);
            loose.sort(Comparator.comparingDouble(chain -> knuckle(chain).dot(across)));
        }
        for (Part finger : PARTS.subList(1, PARTS.size())) {
            if (!loose.isEmpty() && !chains.containsKey(finger)) {
                chains.put(finger, loose.remove(0));
            }
        }
    }

    /** A thumb points away from the other fingers, and starts and ends nearer the wrist. */
    private double thumbScore(List<Integer> chain, List<List<Integer>> all) {
        Vector3f others = new Vector3f();
        float longest = 0;
        for (List<Integer> each : all) {
            Vector3f out = MeasuredSkeleton.between(bones.rest, hand, each.get(1));
            longest = Math.max(longest, out.length());
            if (!each.equals(chain)) {
                others.add(MeasuredSkeleton.unit(out));
            }
        }
        Vector3f out = MeasuredSkeleton.between(bones.rest, hand, chain.get(1));
        return Vectors.angle(out, others) - out.length() / longest - bones.span(chain.get(0)) / bones.reach(root);
    }

    /** The line of the knuckles, pointing away from the thumb. */
    private Vector3f awayFrom(Vector3f thumb, List<List<Integer>> fingers) {
        Vector3f widest = new Vector3f();
        for (List<Integer> a : fingers) {
            for (List<Integer> b : fingers) {
                Vector3f line = knuckle(b).sub(knuckle(a));
                if (line.lengthSquared() > widest.lengthSquared()) {
                    widest = line;
                }
            }
        }
        Vector3f wrist = MeasuredSkeleton.at(bones.rest, hand);
        Vector3f centre = new Vector3f();
        fingers.forEach(chain -> centre.fma(1f / fingers.size(), knuckle(chain)));
        Vector3f thumbSide = Vectors.reject(thumb.sub(wrist), MeasuredSkeleton.unit(centre.sub(wrist)), new Vector3f());
        return widest.dot(thumbSide) > 0 ? widest.negate() : widest;
    }

    private Vector3f knuckle(List<Integer> chain) {
        return MeasuredSkeleton.at(bones.rest, chain.get(knuckleAt(chain)));
    }

    /** Passes over the bones of the palm: those named so, or one that starts nearer to the wrist than it is long. */
    private int knuckleAt(List<Integer> chain) {
        if (chain.size() < 2) {
            return 0;
        }
        BoneName first = bones.name(chain.get(0));
        boolean wholeFinger = first.part().isNamedFinger()
                && chain.stream().filter(joint -> !bones.isEndMarker(joint)).count() <= 3;
        boolean inPalm = bones.distance(hand, chain.get(0)) < bones.distance(chain.get(0), chain.get(1));
        int palmBones = (int) chain.stream()
                .limit(chain.size() - 1L)
                .takeWhile(joint -> bones.name(joint).metacarpal())
                .count();
        return Math.max(palmBones, inPalm && !wholeFinger ? 1 : 0);
    }

    /** Passes over a joint that only places the thumb, and is named after the next, as "__lthumb" before "lthumb". */
    private int thumbStart(List<Integer> chain) {
        List<List<String>> names = chain.stream()
                .filter(joint -> !bones.isEndMarker(joint))
                .map(joint -> NameWords.of(bones.skeleton.name(joint)))
                .toList();
        return names.size() > 3 && !names.get(0).isEmpty() && names.get(0).equals(names.get(1)) ? 1 : 0;
    }

    private void fillSlots(Part finger, List<Integer> chain) {
        List<Integer> joints = chain.stream()
                .skip(finger == Part.THUMB ? thumbStart(chain) : knuckleAt(chain))
                .filter(joint -> !bones.isEndMarker(joint))
                .toList();
        List<Slot> slots = slots(finger);
        // A short thumb lacks its first bone, a short finger its last.
        int shift = finger == Part.THUMB && joints.size() < 3 ? 1 : 0;
        for (int i = 0; i < slots.size(); i++) {
            int at = joints.indexOf(draft.get(slots.get(i)));
            shift = at < 0 ? shift : i - at;
        }
        for (int i = Math.max(0, shift); i < slots.size() && i - shift < joints.size(); i++) {
            draft.fillIfFree(slots.get(i), joints.get(i - shift));
        }
    }
}
