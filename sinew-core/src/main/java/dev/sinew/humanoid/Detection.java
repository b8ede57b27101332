package dev.sinew.humanoid;

import static dev.sinew.skeleton.Skeleton.NONE;

import dev.sinew.InputException;
import dev.sinew.humanoid.Slot.Side;
import dev.sinew.math.Orientation;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3f;

/** Weighs the evidence for a map in order: corrections, the file's own map, names, shape. */
final class Detection {
    private static final List<Limb> LIMBS = List.of(Limb.values());
    /**
     * The evidence for facing +Z, or -Y where Z is up. It is small against that of toes and knees, and only breaks a
     * tie.
     */
    private static final double USUAL_FRONT_EVIDENCE = 0.1;

    /** The cosine of 120°: lines across the body that are further apart than this on average run opposite ways. */
    private static final double CROSSED_COSINE = -0.5;

    private final Map<Slot, Integer> corrections = new EnumMap<>(Slot.class);
    /** The slots that the most complete attempt lacked. */
    private List<Slot> missing =
            Arrays.stream(Slot.values()).filter(Slot::isRequired).toList();

    private Detection(Map<Slot, Integer> corrections) {
        this.corrections.putAll(corrections);
    }

    /** A map with every required slot. */
    static PartialMap run(Skeleton skeleton, Map<Slot, Integer> corrections) {
        Detection detection = new Detection(corrections);
        detection.checkCorrections(skeleton);
        MeasuredSkeleton bones = new MeasuredSkeleton(skeleton, true);
        Optional<PartialMap> found = detection.search(bones);
        if (found.isEmpty() && bones.skinned) {
            // The skin may be only a cape or a face on a body of rigid parts.
            found = detection.search(new MeasuredSkeleton(skeleton, false));
        }
        PartialMap draft = found.orElseThrow(detection::failure);
        warnOfLooseParts(draft);
        return draft;
    }

    private void checkCorrections(Skeleton skeleton) {
        Map<Integer, Slot> seen = new HashMap<>();
        corrections.forEach((slot, joint) -> {
            if (joint < NONE || joint >= skeleton.jointCount()) {
                throw new InputException(slot.key() + ": no joint " + joint + " among " + skeleton.jointCount());
            }
            if (joint == NONE && slot.isRequired()) {
                throw new InputException(slot.key() + " cannot be left empty: every humanoid has it. Name its joint.");
            }
            Slot other = joint == NONE ? null : seen.put(joint, slot);
            if (other != null) {
                throw new InputException(skeleton.describe(joint) + " is given for both " + other.key() + " and "
                        + slot.key() + ". A joint fills one slot.");
            }
        });
    }

    private Optional<PartialMap> search(MeasuredSkeleton bones) {
        PartialMap given = new PartialMap(bones);
        corrections.forEach(given::fix);
        Map<String, Integer> own = bones.skeleton.hints().slots();
        own.forEach((key, joint) -> Slot.named(key).ifPresent(slot -> given.fillIfFree(slot, joint)));
        if (!own.isEmpty() && given.missing().isEmpty()) {
            return Optional.of(given);
        }
        PartialMap named = given.copy();
        NamedLimbs.fill(named);
        keepFewestMissing(named);
        Optional<PartialMap> found = complete(named, given);
        if (found.isEmpty() && !named.filled().equals(given.filled())) {
            found = complete(given, given);
        }
        found.ifPresent(draft -> {
            chooseSides(draft, given);
            SpineSearch.fillSpine(draft);
            Extremities.fill(draft);
            Fingers.fill(draft);
        });
        return found;
    }

    /** The first way to complete {@code start} that gives a biped. Limbs that were all given are taken on trust. */
    private Optional<PartialMap> complete(PartialMap start, PartialMap given) {
        for (PartialMap draft : start.hasBones(LIMBS) ? List.of(start.copy()) : ShapedLimbs.completions(start)) {
            if (draft.hasBones(LIMBS)) {
                TipSearch.fill(draft);
                SpineSearch.fillEnds(draft);
                if (draft.missing().isEmpty()
                        && (given.hasBones(LIMBS)
                                || (Posture.isBiped(draft) && (start.hasBones(LIMBS) || !Posture.isAnimal(draft))))) {
                    return Optional.of(draft);
                }
                if (start.hasBones(LIMBS)) {
                    keepFewestMissing(draft);
                }
            }
        }
        return Optional.empty();
    }

    private void keepFewestMissing(PartialMap attempt) {
        if (attempt.missing().size() < missing.size()) {
            missing = attempt.missing();
        }
    }

    /** Puts the left slots on the body's own left, unless sides were given, or are named and only mirrored by a scale. */
    private static void chooseSides(PartialMap draft, PartialMap given) {
        if (given.filled().keySet().stream().anyMatch(slot -> slot.side() != Side.CENTER)) {
            return;
        }
        MeasuredSkeleton bones = draft.bones;
        double evidence = Posture.frontEvidence(draft);
        boolean named = LIMBS.stream()
                .anyMatch(limb -> bones.name(draft.get(limb.upper)).side() == limb.side());
        if (!named) {
            // With nothing else to go by, characters face +Z, or -Y where Z is up.
            Vector3f front = Posture.front(draft, bones.rest);
            if (evidence + USUAL_FRONT_EVIDENCE * (front.z - front.y) < 0) {
                draft.swapSides(LIMBS);
            }
        } else if (evidence <= -Posture.CLEAR_EVIDENCE
                && !bones.rest
                        .modelOrientation(draft.get(Slot.HIPS), new Orientation())
                        .mirrored()) {
            draft.swapSides(LIMBS);
            draft.warnings.add("the joints named left are on the body's right, so leftUpperArm is "
                    + bones.skeleton.describe(draft.get(Slot.LEFT_UPPER_ARM))
                    + ". To go by the names, map one limb under \"humanoid\" in the rig file.");
        }
        uncrossLegs(draft);
    }

    /** Legs that keep to the other side from the arms of their name, from hip to foot, are named the wrong way round. */
    private static void uncrossLegs(PartialMap draft) {
        if (Limb.LEFT_LEG.slots().stream()
                .allMatch(slot ->
                        draft.bones.mean(pose -> draft.across(pose, slot).dot(draft.across(pose, Slot.LEFT_UPPER_ARM)))
                                < CROSSED_COSINE)) {
            draft.swapSides(Limb.LEGS);
            draft.warnings.add("the arm and the leg that are named left are on different sides, so leftUpperLeg is "
                    + draft.bones.skeleton.describe(draft.get(Slot.LEFT_UPPER_LEG)) + " and leftUpperArm is "
                    + draft.bones.skeleton.describe(draft.get(Slot.LEFT_UPPER_ARM)));
        }
    }

    private static void warnOfLooseParts(PartialMap draft) {
        MeasuredSkeleton bones = draft.bones;
        for (Limb limb : LIMBS) {
            if (!draft.has(limb.tip)) {
                draft.warnings.add(
                        "no joint was found for " + limb.tip.key() + ", so that arm cannot reach for a target");
            } else if (!limb.isLeg() && Fingers.isPartOfPalm(bones, draft.get(limb.tip))) {
                draft.warnings.add(describe(draft, limb.tip)
                        + " is only one bone of the palm, so turning it leaves the other fingers behind");
            }
            warnIfLoose(draft, limb.tip, limb.lower);
            warnIfLoose(draft, limb.lower, limb.upper);
            warnIfLoose(draft, limb.upper, Slot.HIPS);
        }
        warnIfLoose(draft, Slot.HEAD, Slot.HIPS);
    }

    private static void warnIfLoose(PartialMap draft, Slot slot, Slot above) {
        if (draft.has(slot) && !draft.bones.inSubtree(draft.get(above), draft.get(slot))) {
            draft.warnings.add(describe(draft, slot) + " is not under " + describe(draft, above)
                    + ", so it does not follow it by itself");
        }
    }

    private static String describe(PartialMap draft, Slot slot) {
        return slot.key() + " (" + draft.bones.skeleton.describe(draft.get(slot)) + ")";
    }

    private InputException failure() {
        List<Slot> toMap = missing.isEmpty()
                ? LIMBS.stream()
                        .flatMap(limb -> Stream.of(limb.upper, limb.lower))
                        .toList()
                : missing;
        String cause = missing.isEmpty()
                ? "its limbs are not those of a body on two legs, so no joint was accepted for "
                : "no joint was found for ";
        return new InputException("the skeleton is no humanoid: " + cause
                + toMap.stream().map(Slot::key).collect(Collectors.joining(", "))
                + ". If it is one, map these by hand in the rig file, as in \"humanoid\": {\""
                + toMap.get(0).key()
                + "\": \"<joint name>\"}.");
    }
}
