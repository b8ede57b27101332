package dev.sinew.io.gltf;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * One of an avatar's expressions.
 *
 * @param binary whether its weight is rounded to 0 or 1
 * @param changesMaterials whether it also changes colours or moves textures, which a clip cannot
 * @param json where VRM 1.0 says how it overrides other expressions
 */
record VrmExpression(List<Bind> binds, boolean binary, boolean changesMaterials, JsonNode json) {
    /** The presets that VRM 1.0 renamed. The others differ only in case. */
    private static final Map<String, String> RENAMED = Map.of(
            "a",
            "aa",
            "i",
            "ih",
            "u",
            "ou",
            "e",
            "ee",
            "o",
            "oh",
            "joy",
            "happy",
            "sorrow",
            "sad",
            "fun",
            "relaxed",
            "blink_l",
            "blinkLeft",
            "blink_r",
            "blinkRight");

    /** At the expression's full weight, one of a node's morph targets has this weight. */
    record Bind(int node, int target, float weight) {}

    /** Those of VRM 1.0 or 0.x, by their 1.0 names in any case. A bind to a target that is not there is left out. */
    static Map<String, VrmExpression> all(JsonNode document) {
        Map<String, VrmExpression> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (JsonNode group : document.at("/extensions/VRM/blendShapeMaster/blendShapeGroups")) {
            String preset = group.path("presetName").asString("");
            if (preset.isEmpty() || preset.equals("unknown")) {
                all.putIfAbsent(group.path("name").asString(""), legacy(document, group));
            } else {
                all.put(RENAMED.getOrDefault(preset, preset), legacy(document, group));
            }
        }
        for (String kind : List.of("custom", "preset")) {
            document.at("/extensions/VRMC_vrm/expressions/" + kind)
                    .forEachEntry((name, json) -> all.put(name, current(document, json)));
        }
        return all;
    }

    /** The weights of a node's morph targets where no clip sets them. */
    static List<Float> restWeights(JsonNode document, int node) {
        JsonNode own = document.path("nodes").path(node);
        JsonNode mesh = document.path("meshes").path(own.path("mesh").asInt(-1));
        JsonNode weights = own.has("weights") ? own.path("weights") : mesh.path("weights");
        return IntStream.range(0, mesh.at("/primitives/0/targets").size())
                .mapToObj(target -> (float) weights.path(target).asDouble(0))
                .toList();
    }

    /** How far it suppresses a group such as "Blink" when it has this weight, from 0 to 1. */
    float override(String group, float weight) {
        return switch (json.path("override" + group).asString("")) {
            case "block" -> weight > 0 ? 1 : 0;
            case "blend" -> weight;
            default -> 0;
        };
    }

    private static VrmExpression current(JsonNode document, JsonNode json) {
        List<Bind> binds = new ArrayList<>();
        for (JsonNode bind : json.path("morphTargetBinds")) {
            addBind(document, bind.path("node").asInt(-1), bind, 1, binds);
        }
        boolean materials = !json.path("materialColorBinds").isEmpty()
                || !json.path("textureTransformBinds").isEmpty();
        return new VrmExpression(binds, json.path("isBinary").asBoolean(false), materials, json);
    }

    /** VRM 0.x names meshes and not nodes, and gives percentages. */
    private static VrmExpression legacy(JsonNode document, JsonNode json) {
        List<Bind> binds = new ArrayList<>();
        JsonNode nodes = document.path("nodes");
        for (JsonNode bind : json.path("binds")) {
            for (int node = 0; node < nodes.size(); node++) {
                if (nodes.path(node).path("mesh").asInt(-1) == bind.path("mesh").asInt(-1)) {
                    addBind(document, node, bind, 100, binds);
                }
            }
        }
        return new VrmExpression(
                binds,
                json.path("isBinary").asBoolean(false),
                !json.path("materialValues").isEmpty(),
                json);
    }

    private static void addBind(JsonNode document, int node, JsonNode bind, float whole, List<Bind> dest) {
        int target = bind.path("index").asInt(-1);
        float weight = (float) bind.path("weight").asDouble(whole) / whole;
        if (target >= 0 && target < restWeights(document, node).size() && Float.isFinite(weight)) {
            dest.add(new Bind(node, target, weight));
        }
    }
}
