package dev.sinew.hand;

import dev.sinew.rig.definition.PlainData;
import java.util.List;
import java.util.Map;

/** JSON Schemas of objects that allow no other keys than those given. */
final class Schemas {
    private Schemas() {}

    static Map<String, Object> allOf(Map<String, Object> members) {
        return closed(members, PlainData.object("required", List.copyOf(members.keySet())));
    }

    static Map<String, Object> oneOf(Map<String, Object> members) {
        return closed(members, PlainData.object("minProperties", 1, "maxProperties", 1));
    }

    private static Map<String, Object> closed(Map<String, Object> members, Map<String, Object> demands) {
        Map<String, Object> schema =
                PlainData.object("type", "object", "properties", members, "additionalProperties", false);
        schema.putAll(demands);
        return schema;
    }
}
