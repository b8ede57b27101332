package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Property;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.gltf.GltfWriter;
import dev.sinew.math.Rotations;
import dev.sinew.retarget.ClipRetargeter;
import dev.sinew.retarget.Performer;
import dev.sinew.retarget.Retargeter;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Makes a VRM animation of a character's clips. That format wants a skeleton of slots alone, in a T-pose that faces +Z,
 * in which only the hips move and the rest turn.
 */
final class VrmAnimation {
    private static final List<Slot> ALSO_REQUIRED = List.of(Slot.SPINE, Slot.LEFT_HAND, Slot.RIGHT_HAND);

    private VrmAnimation() {}

    static Model of(Model character, Performer performer, List<Clip> clips) {
        Humanoid body = performer
                .humanoid()
                .filter(found -> ALSO_REQUIRED.stream().allMatch(found::has))
                .orElseThrow(
                        () -> new InputException(
                                character.name()
                                        + ": a VRM animation needs a humanoid with a spine and hands, which this is not. Write a .glb."));
        Humanoid plain = Humanoid.detect(plainSkeleton(body));
        Retargeter retargeter = Retargeter.of(performer, Performer.of(plain)).contacts(false);
        List<Clip> moved = new ArrayList<>();
        for (Clip clip : clips) {
            Clip baked = ClipRetargeter.of(retargeter, clip).ownKeys().floor(0).bake();
            Clip.Builder kept = baked.toBuilder();
            baked.tracks().stream()
                    .filter(track -> track.property() != Property.ROTATION && track.joint() != plain.joint(Slot.HIPS))
                    .forEach(track -> kept.remove(track.joint(), track.property()));
            moved.add(kept.build());
        }
        byte[] bytes = GltfWriter.writeVrmAnimation(plain.skeleton(), moved);
        return Models.read(new ByteArrayInputStream(bytes), character.name().replaceFirst("(\\.[^.]*)?$", ".vrma"));
    }

    /** One unturned joint for each slot but the eyes, which VRM moves by its own look-at. */
    private static Skeleton plainSkeleton(Humanoid body) {
        Pose pose = tPose(body);
        Vector3f up = body.up(new Vector3f()), forward = body.forward(new Vector3f());
        Quaternionf axes = Rotations.fromAxes(up.cross(forward, new Vector3f()), up, forward, new Quaternionf());
        Skeleton.Builder plain = Skeleton.builder();
        Map<Slot, Integer> added = new EnumMap<>(Slot.class);
        Map<String, Integer> slots = new TreeMap<>();
        body.joints().forEach((slot, joint) -> {
            if (slot == Slot.LEFT_EYE || slot == Slot.RIGHT_EYE) {
                return;
            }
            Slot above = slot.parent();
            while (above != null && !body.has(above)) {
                above = above.parent();
            }
            Vector3f at = pose.modelPosition(joint, new Vector3f());
            if (above != null) {
                at.sub(pose.modelPosition(body.joint(above), new Vector3f()));
            }
            Rotations.unrotate(axes, at, at);
            int parent = above == null ? Skeleton.NONE : added.getOrDefault(above, Skeleton.NONE);
            int own = plain.add(slot.key(), parent, at.x, at.y, at.z);
            added.put(slot, own);
            slots.put(slot.key(), own);
        });
        return plain.build().withHints(SkeletonHints.NONE.withSlots(slots));
    }

    /** A VRM avatar rests in a T-pose already; another character has its arms raised to one. */
    private static Pose tPose(Humanoid body) {
        Pose pose = body.referencePose(new Pose(body.skeleton()));
        if (!body.skeleton().hints().slots().isEmpty()) {
            return pose;
        }
        Vector3f left = body.up(new Vector3f()).cross(body.forward(new Vector3f()));
        for (Slot.Side side : List.of(Slot.Side.LEFT, Slot.Side.RIGHT)) {
            for (Slot end : List.of(Slot.LEFT_LOWER_ARM, Slot.LEFT_HAND)) {
                int joint = body.joint((end == Slot.LEFT_HAND ? Slot.LEFT_LOWER_ARM : Slot.LEFT_UPPER_ARM).on(side));
                Vector3f bone = pose.modelPosition(body.joint(end.on(side)), new Vector3f())
                        .sub(pose.modelPosition(joint, new Vector3f()));
                pose.turnInModel(joint, Rotations.fromTo(bone, left, new Quaternionf()));
            }
            left.negate();
        }
        return pose;
    }
}
