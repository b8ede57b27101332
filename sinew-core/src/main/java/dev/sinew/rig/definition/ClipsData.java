package dev.sinew.rig.definition;

import static dev.sinew.rig.definition.PlainData.object;
import static dev.sinew.rig.definition.PlainData.reference;

import dev.sinew.clip.BoneLayer;
import dev.sinew.internal.Spelling;
import dev.sinew.rig.RigParts;
import dev.sinew.rig.Value;
import dev.sinew.skeleton.Skeleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** A definition's "clips": for a clip by name, its own targets, parameters, bone keys and length. */
public final class ClipsData {
    private static final List<String> KEYS = List.of("targets", "parameters", "bones", "duration");
    private static final List<String> OFFSETS = List.of("position", "rotation", "scale");

    private ClipsData() {}

    /** Checks all of one clip's entry but its targets and parameters. */
    public static void check(Value clip) {
        duration(clip.allowOnly(KEYS));
        clip.get("bones").members().values().forEach(ClipsData::keys);
    }

    public static OptionalDouble duration(Value clip) {
        Value duration = clip.get("duration");
        if (duration.isPresent() && duration.number() < 0) {
            throw duration.expected("0 or more seconds");
        }
        return duration.isPresent() ? OptionalDouble.of(duration.number()) : OptionalDouble.empty();
    }

    /** The rig's targets or parameters, as {@code section} says, with the clip's in place of their namesakes. */
    public static Map<String, Value> inputs(Value definition, @Nullable Value clip, String section) {
        Map<String, Value> all = new LinkedHashMap<>(definition.get(section).members());
        if (clip != null) {
            clip.get(section).members().forEach((given, value) -> {
                String name = Spelling.asKnown(given, all.keySet());
                if (all.replace(name, value) == null) {
                    throw value.error("the rig's own \"" + section + "\" have no \"" + name + "\" for it to replace."
                            + Spelling.suggestion(name, all.keySet()));
                }
            });
        }
        return all;
    }

    public static BoneLayer layer(Value clip, HumanoidSource humanoid) {
        Map<Integer, List<BoneLayer.Key>> rows = new LinkedHashMap<>();
        clip.get("bones").members().forEach((name, bone) -> {
            Skeleton skeleton = humanoid.skeleton;
            int joint = bone.here(() -> RigParts.resolve(LimitsData.bone(name, skeleton), skeleton, humanoid::get));
            if (rows.put(joint, keys(bone)) != null) {
                throw bone.error("this joint has keys already, under another name. Keep one of them.");
            }
        });
        return BoneLayer.of(rows);
    }

    private static List<BoneLayer.Key> keys(Value bone) {
        KeysData.check(bone.allowOnly(List.of("keys")), OFFSETS);
        return bone.get("keys").items().stream()
                .map(key -> new BoneLayer.Key(
                        key.get("time").number(),
                        key.get("position").isPresent() ? key.get("position").vector() : new Vector3f(),
                        key.get("rotation").isPresent() ? key.get("rotation").rotation() : new Quaternionf(),
                        key.get("scale").isPresent() ? key.get("scale").vector() : new Vector3f(1)))
                .toList();
    }

    static Map<String, Object> schema() {
        Map<String, Object> key = RigSchema.closedObject(
                object(
                        "time", RigSchema.type("number"),
                        "position", reference("vector"),
                        "rotation", reference("rotation"),
                        "scale", reference("vector")),
                "time");
        return RigSchema.mapOf(RigSchema.closedObject(object(
                "targets", RigSchema.mapOf(RigSchema.anyOf(reference("vector"), reference("targetObject"))),
                "parameters", RigSchema.mapOf(RigSchema.parameter()),
                "bones", RigSchema.mapOf(RigSchema.closedObject(object("keys", RigSchema.listOf(key)), "keys")),
                "duration", object("type", "number", "minimum", 0))));
    }
}
