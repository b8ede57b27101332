package dev.sinew.io.live;

import dev.sinew.InputException;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.format.DeviceNames;
import dev.sinew.math.Rotations;
import dev.sinew.retarget.Retargeter;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import dev.sinew.tracking.Reading;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Moves a character as a sender's bones move. The sender's skeleton is built from the bones' own offsets. */
final class BoneRetargeter {
    /** In leg lengths: the ankle's usual height, and the range in which a flat foot is taken to be on the floor. */
    private static final float USUAL_ANKLE = 0.1f, LOWEST_ANKLE = 0.02f, HIGHEST_ANKLE = 0.2f;
    /** The cosine of the tilt, about 10°, up to which a foot is flat. */
    private static final float FLAT = 0.985f;

    private static final Reading UNMOVED = new Reading(new Vector3f(), new Quaternionf());

    private record Source(Humanoid body, Pose pose, Retargeter retargeter, int bones) {}

    private final Rig rig;
    private final Humanoid character;
    private final Map<Slot, Reading> ownBones;
    private final Map<Slot, Reading> bones = new EnumMap<>(Slot.class);
    private final Pose retargeted;
    private Reading root = UNMOVED;
    private @Nullable Source source;

    /** The rig runs over the retargeted pose. */
    BoneRetargeter(Rig rig) {
        this.rig = rig;
        character = rig.humanoid()
                .or(() -> Humanoid.find(rig.skeleton()))
                .orElseThrow(() -> new InputException("a body's bones can only move a humanoid, which this is not"));
        ownBones = new VmcBody(character).atRest();
        retargeted = new Pose(rig.skeleton());
    }

    void read(String name, Reading reading) {
        Slot slot = Vmc.slot(name.substring(DeviceNames.BONE_PREFIX.length()));
        if (slot != null) {
            bones.put(slot, reading);
        } else if (name.equals(Vmc.ROOT_NAME)) {
            root = reading;
        }
    }

    Pose solve(float dt, Pose dest) {
        if (source == null || source.bones != bones.size()) {
            source = newSource();
        }
        pose(source.body, source.pose);
        return rig.solve(source.retargeter.retarget(source.pose, dt, retargeted), dt, dest);
    }

    /** Bones that the sender's skeleton leaves out still turn those below them. */
    private void pose(Humanoid body, Pose pose) {
        Map<Slot, Quaternionfc> turns = new EnumMap<>(Slot.class);
        for (Slot slot : Slot.values()) {
            Quaternionfc parent = Objects.requireNonNullElse(VmcBody.above(slot, turns), root.rotation());
            Quaternionf turn = parent.mul(bones.getOrDefault(slot, UNMOVED).rotation(), new Quaternionf());
            turns.put(slot, turn);
            if (body.has(slot)) {
                pose.setModelRotation(body.joint(slot), turn);
            }
        }
        int hips = body.joint(Slot.HIPS);
        Vector3f place = hasOffset(Slot.HIPS)
                ? new Vector3f(bones.getOrDefault(Slot.HIPS, UNMOVED).position())
                : body.skeleton().restTranslation(hips, new Vector3f());
        pose.setTranslation(
                hips, Rotations.rotate(root.rotation(), place, place).add(root.position()));
    }

    private boolean hasOffset(Slot slot) {
        return bones.getOrDefault(slot, UNMOVED).position().lengthSquared() > 0;
    }

    private Source newSource() {
        Map<Slot, Vector3fc> offsets = offsets();
        Humanoid guess = standing(offsets, Float.NaN);
        Pose now = new Pose(guess.skeleton());
        pose(guess, now);
        Humanoid body = standing(offsets, ankleOnFloor(guess, now));
        return new Source(body, new Pose(body.skeleton()), Retargeter.of(body, character), bones.size());
    }

    /** Some senders give rotations alone, or part of a body. They are taken to have the character's proportions. */
    private Map<Slot, Vector3fc> offsets() {
        boolean whole = Stream.of(Slot.values())
                .filter(Slot::isRequired)
                .allMatch(slot -> slot == Slot.HIPS || hasOffset(slot));
        Map<Slot, Vector3fc> offsets = new EnumMap<>(Slot.class);
        (whole ? bones : ownBones).forEach((slot, bone) -> {
            if (!whole || hasOffset(slot)) {
                offsets.put(slot, bone.position());
            }
        });
        offsets.put(Slot.HIPS, new Vector3f());
        return offsets;
    }

    /** The height of the lower ankle, if its foot stands flat where a floor could be; else NaN. */
    private static float ankleOnFloor(Humanoid body, Pose pose) {
        return Stream.of(Slot.LEFT_FOOT, Slot.RIGHT_FOOT)
                .map(body::joint)
                .filter(foot -> pose.vectorToModel(foot, new Vector3f(0, 1, 0), new Vector3f()).y > FLAT)
                .map(foot -> pose.modelPosition(foot, new Vector3f()).y)
                .filter(height -> height > LOWEST_ANKLE * body.legLength() && height < HIGHEST_ANKLE * body.legLength())
                .min(Comparator.naturalOrder())
                .orElse(Float.NaN);
    }

    /** The body in its T-pose, with its ankles at this height, or with NaN the usual one. */
    private static Humanoid standing(Map<Slot, Vector3fc> offsets, float ankleHeight) {
        float legs = 0;
        for (Slot slot : List.of(Slot.LEFT_UPPER_LEG, Slot.LEFT_LOWER_LEG, Slot.LEFT_FOOT)) {
            legs -= offsets.getOrDefault(slot, UNMOVED.position()).y();
        }
        float hipsHeight = legs + (Float.isNaN(ankleHeight) ? USUAL_ANKLE * legs : ankleHeight);
        Skeleton.Builder skeleton = Skeleton.builder();
        Map<Slot, Integer> joints = new EnumMap<>(Slot.class);
        Map<String, Integer> hints = new TreeMap<>();
        offsets.forEach((slot, offset) -> {
            int parent = Objects.requireNonNullElse(VmcBody.above(slot, joints), Skeleton.NONE);
            int joint = skeleton.add(
                    slot.key(), parent, offset.x(), slot == Slot.HIPS ? hipsHeight : offset.y(), offset.z());
            joints.put(slot, joint);
            hints.put(slot.key(), joint);
        });
        return Humanoid.detect(skeleton.build().withHints(SkeletonHints.NONE.withSlots(hints)));
    }
}
