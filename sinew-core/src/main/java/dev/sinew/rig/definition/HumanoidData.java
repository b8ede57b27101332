package dev.sinew.rig.definition;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Forms;
import dev.sinew.rig.RigParts;
import dev.sinew.rig.Value;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A definition's "humanoid": corrections to the detected map, from slot to joint, or to null for none. */
public final class HumanoidData {
    static final List<String> SLOTS =
            Arrays.stream(Slot.values()).map(Slot::key).toList();

    private HumanoidData() {}

    public static void check(Value humanoid) {
        if (humanoid.isPresent()) {
            humanoid.allowOnly(SLOTS).members().values().stream()
                    .filter(Value::isPresent)
                    .forEach(HumanoidData::bone);
        }
    }

    public static HumanoidSource read(Value humanoid, Skeleton skeleton) {
        Map<Slot, Integer> corrections = new EnumMap<>(Slot.class);
        humanoid.members().forEach((key, value) -> {
            int joint = Skeleton.NONE;
            if (value.isPresent()) {
                Bone bone = value.isText() ? Bone.joint(value.text()) : bone(value);
                joint = value.here(() -> RigParts.resolve(bone, skeleton, Optional::empty));
            }
            corrections.put(Slot.named(key).orElseThrow(), joint);
        });
        return new HumanoidSource(
                skeleton, corrections.isEmpty() ? null : humanoid.here(() -> Humanoid.detect(skeleton, corrections)));
    }

    /** The slots in which {@code body} differs from what detection gives. */
    public static Map<String, Object> write(Humanoid body) {
        Skeleton skeleton = body.skeleton();
        Optional<Humanoid> detected = Humanoid.find(skeleton);
        Map<String, Object> corrections = new LinkedHashMap<>();
        for (Slot slot : Slot.values()) {
            int joint = body.joint(slot);
            if (joint == detected.map(found -> found.joint(slot)).orElse(Skeleton.NONE)) {
                continue;
            }
            if (joint == Skeleton.NONE) {
                corrections.put(slot.key(), null);
            } else {
                String name = skeleton.name(joint);
                corrections.put(slot.key(), skeleton.find(name).size() == 1 ? name : PlainData.object("joint", joint));
            }
        }
        return corrections;
    }

    private static Bone bone(Value value) {
        return Forms.bone().read(value, RigParts.scope(null));
    }
}
