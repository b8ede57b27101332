package dev.sinew.humanoid;

import static dev.sinew.skeleton.Skeleton.NONE;

import dev.sinew.skeleton.Pose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;

/** A humanoid map that is being filled. A slot is filled once and a joint used once, so what is entered first wins. */
final class PartialMap {
    /** In leg lengths: half of a person's distance from ankle to ball. */
    private static final float MIN_FOOT_LENGTH = 0.08f;

    final MeasuredSkeleton bones;
    final List<String> warnings = new ArrayList<>();
    private final Map<Slot, Integer> joints = new EnumMap<>(Slot.class);

    PartialMap(MeasuredSkeleton bones) {
        this.bones = bones;
    }

    PartialMap copy() {
        PartialMap copy = new PartialMap(bones);
        copy.joints.putAll(joints);
        copy.warnings.addAll(warnings);
        return copy;
    }

    int get(Slot slot) {
        return joints.getOrDefault(slot, NONE);
    }

    boolean has(Slot slot) {
        return get(slot) != NONE;
    }

    /** Whether the slot is neither filled nor meant to stay empty. */
    boolean isOpen(Slot slot) {
        return !joints.containsKey(slot);
    }

    boolean uses(int joint) {
        return joints.containsValue(joint);
    }

    /** Settles a slot; with {@code NONE} it stays empty. */
    void fix(Slot slot, int joint) {
        joints.put(slot, joint);
    }

    /** Fills the slot, if it is open and the joint exists and is free. */
    void fillIfFree(Slot slot, int joint) {
        if (joint != NONE && isOpen(slot) && !uses(joint)) {
            joints.put(slot, joint);
        }
    }

    /** Whether both bones of each of these limbs are mapped. */
    boolean hasBones(List<Limb> limbs) {
        return limbs.stream().allMatch(limb -> has(limb.upper) && has(limb.lower));
    }

    List<Slot> missing() {
        return Arrays.stream(Slot.values())
                .filter(slot -> slot.isRequired() && !has(slot))
                .toList();
    }

    /** The filled slots, in order. */
    Map<Slot, Integer> filled() {
        Map<Slot, Integer> filled = new EnumMap<>(joints);
        filled.values().removeIf(joint -> joint == NONE);
        return filled;
    }

    /** Exchanges left and right in the slots of these limbs. */
    void swapSides(List<Limb> limbs) {
        Map<Slot, Integer> before = new EnumMap<>(joints);
        for (Limb limb : limbs) {
            for (Slot slot : limb.slots()) {
                joints.compute(slot, (key, old) -> before.get(key.mirror()));
            }
        }
    }

    Vector3f at(Pose pose, Slot slot) {
        return MeasuredSkeleton.at(pose, get(slot));
    }

    /** Halfway between a slot and its mirror. */
    Vector3f middle(Pose pose, Slot slot) {
        return MeasuredSkeleton.midpoint(pose, get(slot), get(slot.mirror()));
    }

    /** The unit vector from the right one of a pair of slots to the left one. */
    Vector3f across(Pose pose, Slot left) {
        return MeasuredSkeleton.unit(MeasuredSkeleton.between(pose, get(left.mirror()), get(left)));
    }

    /** Across the thighs, unless they start on one spot or crossed: then across the shoulders. */
    Vector3f acrossPelvis(Pose pose) {
        Vector3f thighs = across(pose, Slot.LEFT_UPPER_LEG), shoulders = acrossShoulders(pose);
        return thighs.dot(shoulders) > 0 ? thighs : shoulders;
    }

    /** Across the upper arms, unless collarbones that point up bring them together: then across the thighs. */
    Vector3f acrossShoulders(Pose pose) {
        boolean together = width(pose, Slot.LEFT_UPPER_ARM) < width(pose, Slot.LEFT_UPPER_LEG) / 2;
        return across(pose, together ? Slot.LEFT_UPPER_LEG : Slot.LEFT_UPPER_ARM);
    }

    private float width(Pose pose, Slot left) {
        return at(pose, left).distance(at(pose, left.mirror()));
    }

    /** The unit vector from between the thighs to between the upper arms. */
    Vector3f torso(Pose pose) {
        return MeasuredSkeleton.unit(middle(pose, Slot.LEFT_UPPER_ARM).sub(middle(pose, Slot.LEFT_UPPER_LEG)));
    }

    /** The first joint under a foot that is far enough from the ankle to show its direction; else the foot itself. */
    int ball(Limb leg) {
        int foot = get(leg.tip);
        for (int joint = foot; bones.children(joint).length > 0; ) {
            joint = bones.children(joint)[0];
            if (bones.distance(foot, joint) > MIN_FOOT_LENGTH * length(leg)) {
                return joint;
            }
        }
        return foot;
    }

    /** Both bones together. Without a tip, the lower counts as long as the upper. */
    float length(Limb limb) {
        float upper = bones.distance(get(limb.upper), get(limb.lower));
        return upper + (has(limb.tip) ? bones.distance(get(limb.lower), get(limb.tip)) : upper);
    }

    float legLength() {
        return (length(Limb.LEFT_LEG) + length(Limb.RIGHT_LEG)) / 2;
    }

    float armLength() {
        return (length(Limb.LEFT_ARM) + length(Limb.RIGHT_ARM)) / 2;
    }
}
