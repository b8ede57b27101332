package dev.sinew.hand;

import dev.sinew.rig.PlainData;
import java.util.List;
import java.util.Map;

/** JSON Schemas of objects that allow no other keys than those given. */
final class Schemas {
    private Schemas() {}

    static Map<String, Object> allOf(Map<String, Object> members) {
        return PlainData.object(
                "type",
                "object",
                "properties",
                members,
                "additionalProperties",
                false,
                "required",
                List.copyOf(members.keySet()));
    }

    static Map<String, Object> oneOf(Map<String, Object> members) {
        return PlainData.object(
                "type",
                "object",
                "properties",
                members,
                "additionalProperties",
                false,
                "minProperties",
                1,
                "maxProperties",
                1);
    }
}
