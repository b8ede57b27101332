package dev.sinew.retarget;

import dev.sinew.InputException;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Axes;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.rig.Rig;
import dev.sinew.shape.parts.ShapeParts;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** What is laid over the copied rotations: the animator's turns and arm spacing, and a relaxed shape for idle fingers. */
final class PoseOffsets {
    /** A joint's local rotation becomes {@code before} times itself times {@code after}. */
    private record Offset(int joint, Quaternionf before, Quaternionf after) {}

    private final Offset[] offsets;
    private final Quaternionf rotation = new Quaternionf();

    /** @param paired the character's joints that follow one of the source's */
    PoseOffsets(Performer character, Controls controls, Set<Integer> paired) {
        List<Offset> all = new ArrayList<>();
        Pose reference = character.reference();
        Axes axes = Axes.of(character.up, character.forward);
        float handedness = character.isMirrored() ? -1 : 1;
        if (character.body != null) {
            relaxFingers(character.body, reference, paired, all);
            for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
                int arm = character.joint(Slot.LEFT_UPPER_ARM.on(side));
                float angle = handedness * (side == Slot.Side.LEFT ? controls.armSpacing : -controls.armSpacing);
                Quaternionf turn = Rotations.axisAngle(axes.forward(), angle, new Quaternionf());
                all.add(new Offset(
                        arm, inSpaceOf(reference, reference.skeleton().parent(arm), turn), new Quaternionf()));
            }
        } else if (controls.armSpacing != 0 || controls.stanceWidth != 0 || !controls.effectors.isEmpty()) {
            throw new InputException("arm spacing, stance width and effectors are for humanoids, and the character is"
                    + " none. Use turns of its joints instead.");
        }
        controls.turns.forEach((joint, angles) -> {
            if (joint >= reference.skeleton().jointCount()) {
                throw new InputException("no joint " + joint + " to turn among "
                        + reference.skeleton().jointCount());
            }
            Vector3f turn = axes.vector(angles.x(), handedness * angles.y(), handedness * angles.z(), new Vector3f());
            Quaternionf inModel = Rotations.fromVector(turn, new Quaternionf());
            all.add(new Offset(
                    joint, inSpaceOf(reference, reference.skeleton().parent(joint), inModel), new Quaternionf()));
        });
        offsets = all.stream()
                .filter(offset -> Rotations.angle(offset.before) + Rotations.angle(offset.after) > 0)
                .toArray(Offset[]::new);
    }

    private static Quaternionf inSpaceOf(Pose pose, int joint, Quaternionf turn) {
        // No turn stays none to the bit, so that it is left out.
        return Rotations.angle(turn) == 0
                ? turn
                : pose.modelOrientation(joint, new Orientation()).turnToInner(turn, turn);
    }

    /** A finger is idle if none of its joints is paired, nor any above them up to the hand. */
    private static void relaxFingers(Humanoid body, Pose reference, Set<Integer> paired, List<Offset> dest) {
        for (Slot slot : List.of(Slot.LEFT_HAND, Slot.RIGHT_HAND)) {
            if (body.joints().entrySet().stream()
                    .noneMatch(each ->
                            ShapeParts.isUnder(slot, each.getKey().parent()) && !paired.contains(each.getValue()))) {
                continue;
            }
            Rig rig = new Rig(body);
            HandPose fingers = rig.add(HandPose.of(body, slot).shape(HandShape.RELAXED));
            Pose relaxed = rig.solve(reference, 0, new Pose(body.skeleton()));
            for (int joint : fingers.movedJoints()) {
                if (paired.stream().noneMatch(other -> isOnSameFinger(body, slot, joint, other))) {
                    Quaternionf change =
                            reference.rotation(joint, new Quaternionf()).conjugate();
                    dest.add(new Offset(
                            joint, new Quaternionf(), change.mul(relaxed.rotation(joint, new Quaternionf()))));
                }
            }
        }
    }

    private static boolean isOnSameFinger(Humanoid body, Slot hand, int joint, int other) {
        Skeleton skeleton = body.skeleton();
        return skeleton.isAncestor(body.joint(hand), other)
                && (joint == other || skeleton.isAncestor(joint, other) || skeleton.isAncestor(other, joint));
    }

    void apply(Pose pose) {
        for (Offset offset : offsets) {
            pose.setRotation(
                    offset.joint,
                    pose.rotation(offset.joint, rotation).premul(offset.before).mul(offset.after));
        }
    }
}
