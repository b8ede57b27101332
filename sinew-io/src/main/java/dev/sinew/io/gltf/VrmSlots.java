package dev.sinew.io.gltf;

import dev.sinew.humanoid.Slot;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Reads the humanoid map of VRM 1.0, VRM 0.x and VRM Animation. */
final class VrmSlots {
    private VrmSlots() {}

    /** From VRM 1.0 slot names to node indices; empty for plain glTF. */
    static Map<String, Integer> read(Field root, Consumer<String> warnings) {
        Map<String, Field> named = new TreeMap<>();
        Field current =
                root.extension("VRMC_vrm").exists() ? root.extension("VRMC_vrm") : root.extension("VRMC_vrm_animation");
        if (current.exists()) {
            Field version = current.get("specVersion");
            if (!version.text("1.0").startsWith("1.0")) {
                warnings.accept(version.path() + ": VRM " + version.quote() + " is read as if it were 1.0");
            }
            Field bones = current.get("humanoid").get("humanBones");
            for (Slot slot : Slot.values()) {
                named.put(slot.key(), bones.get(slot.key()).get("node"));
            }
        } else {
            for (Field bone :
                    root.extension("VRM").get("humanoid").get("humanBones").items()) {
                // The thumb's joints were proximal, intermediate and distal before 1.0.
                String name = bone.get("bone")
                        .text("")
                        .replace("ThumbProximal", "ThumbMetacarpal")
                        .replace("ThumbIntermediate", "ThumbProximal");
                named.put(name, bone.get("node"));
            }
        }
        Map<String, Integer> slots = new TreeMap<>();
        named.forEach((name, node) -> {
            boolean unused =
                    !node.exists() || (node.json().isInt() && node.json().intValue() == -1);
            if (unused || Slot.named(name).isEmpty()) {
                return;
            }
            if (slots.containsValue(node.count())) {
                warnings.accept(
                        node.path() + ": node " + node.count() + " is another bone too, so " + name + " is left out");
            } else if (node.count() < root.get("nodes").size()) {
                slots.put(name, node.count());
            } else {
                warnings.accept(node.path() + ": there is no node " + node.count() + ", so " + name + " is left out");
            }
        });
        return slots;
    }
}
