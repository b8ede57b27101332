package dev.sinew.retarget;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Orientation;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Holds on to the body those of the character's joints that do not hang from the part that they belong to. */
final class LooseJoints {
    /** A joint, with its place and rotation in the space of the joint that holds it. */
    private record Held(int joint, int holder, Vector3fc place, Quaternionfc rotation) {
        static Held of(int joint, int holder, Pose standing) {
            Vector3f at = standing.modelPosition(joint, new Vector3f());
            Quaternionf turned = standing.modelRotation(joint, new Quaternionf());
            standing.modelOrientation(holder, new Orientation()).toInner(turned, turned);
            return new Held(joint, holder, standing.pointFromModel(holder, at, at), turned);
        }
    }

    /** Parts of the body, as a foot under an IK control. They are placed, and turn by themselves. */
    private final Held[] parts;

    /** Joints with no leader that have parts under them, and those that have none. They are placed and turned. */
    private final Held[] carriers, followers;

    /** Those of all these that a move of the hips or of another of them would leave behind. */
    private final int[] tops;

    private final Vector3f point = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Orientation frame = new Orientation();

    LooseJoints(Performer target, Set<Integer> paired) {
        Pose standing = target.reference();
        Skeleton skeleton = target.skeleton();
        parts = target.body == null ? new Held[0] : looseParts(target.body, standing);
        Map<Boolean, List<Held>> byLoad = HolderSearch.run(target, paired).entrySet().stream()
                .map(entry -> Held.of(entry.getKey(), entry.getValue(), standing))
                .collect(Collectors.partitioningBy(
                        held -> paired.stream().anyMatch(joint -> skeleton.isAncestor(held.joint, joint))));
        carriers = byLoad.getOrDefault(true, List.of()).toArray(Held[]::new);
        followers = byLoad.getOrDefault(false, List.of()).toArray(Held[]::new);
        int[] all = Stream.of(parts, carriers, followers)
                .flatMap(Stream::of)
                .mapToInt(Held::joint)
                .toArray();
        tops = Arrays.stream(all)
                .filter(joint -> !skeleton.isAncestor(target.hips(), joint)
                        && Arrays.stream(all).noneMatch(other -> skeleton.isAncestor(other, joint)))
                .toArray();
    }

    private static Held[] looseParts(Humanoid body, Pose standing) {
        List<Held> parts = new ArrayList<>();
        Skeleton skeleton = body.skeleton();
        body.joints().forEach((slot, joint) -> {
            Slot above = slot.parent();
            while (above != null && !body.has(above)) {
                above = above.parent();
            }
            // Arms that branch off the spine lower than the last chest joint still hang from the body.
            boolean onTrunk = above != null && above.side() == Slot.Side.CENTER;
            if (above != null
                    && !skeleton.isAncestor(body.joint(onTrunk ? Slot.HIPS : above), joint)
                    && !skeleton.isAncestor(joint, body.joint(above))) {
                parts.add(Held.of(joint, body.joint(above), standing));
            }
        });
        return parts.toArray(Held[]::new);
    }

    /** Whether {@link #attach} may turn paired joints, along with a joint above them. */
    boolean carriesPairedJoints() {
        return carriers.length > 0;
    }

    /** Puts each joint where its holder has it. */
    void attach(Pose pose) {
        placeParts(pose);
        if (carriers.length > 0) {
            placeAndTurn(carriers, pose);
            placeParts(pose);
        }
        placeAndTurn(followers, pose);
    }

    /** Moves them all by a vector of model space, as the hips have been. */
    void shift(Pose pose, Vector3fc by) {
        for (int joint : tops) {
            pose.setModelPosition(joint, pose.modelPosition(joint, point).add(by));
        }
    }

    private void placeParts(Pose pose) {
        for (Held held : parts) {
            pose.setModelPosition(held.joint, pose.pointToModel(held.holder, held.place, point));
        }
    }

    private void placeAndTurn(Held[] joints, Pose pose) {
        for (Held held : joints) {
            pose.setModelPosition(held.joint, pose.pointToModel(held.holder, held.place, point));
            pose.setModelRotation(
                    held.joint, pose.modelOrientation(held.holder, frame).toOuter(held.rotation, rotation));
        }
    }
}
