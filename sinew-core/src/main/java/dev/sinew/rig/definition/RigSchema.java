package dev.sinew.rig.definition;

import static dev.sinew.rig.definition.PlainData.object;
import static dev.sinew.rig.definition.PlainData.reference;

import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.RigParts;
import dev.sinew.rig.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds the JSON Schema of rig files. The components' part comes from their {@link Settings}. */
public final class RigSchema {
    private RigSchema() {}

    public static Map<String, Object> build() {
        Map<String, Object> definitions = object(
                "vector", numbers(3),
                "rotation", numbers(4),
                "bone", anyOf(type("string"), jointObject()),
                "target", anyOf(type("string"), reference("vector"), reference("targetObject"), jointObject()),
                "targetObject", targetObject());
        List<Object> kinds = new ArrayList<>();
        ComponentKinds.all().forEach((type, kind) -> {
            definitions.put(type, RigParts.schema(kind.get()));
            kinds.add(object(
                    "if", object("properties", object("type", object("const", type))), "then", reference(type)));
        });
        Map<String, Object> anyComponent = object(
                "type",
                "object",
                "required",
                List.of("type"),
                "properties",
                object("type", object("enum", List.copyOf(ComponentKinds.all().keySet()))),
                "allOf",
                kinds);

        Map<String, Object> schema =
                object("$schema", "https://json-schema.org/draft/2020-12/schema", "title", "Sinew rig");
        schema.putAll(closedObject(
                object(
                        "$schema",
                        type("string"),
                        "version",
                        object("type", "integer", "minimum", 1, "maximum", RigDefinition.VERSION),
                        "humanoid",
                        humanoid(),
                        "shape",
                        ShapeData.schema(),
                        "ground",
                        ground(),
                        "platforms",
                        listOf(platform()),
                        "root",
                        reference("target"),
                        "parameters",
                        mapOf(parameter()),
                        "targets",
                        mapOf(anyOf(reference("vector"), reference("targetObject"))),
                        "clips",
                        ClipsData.schema(),
                        "limitPreset",
                        LimitsData.presetSchema(),
                        "limits",
                        LimitsData.schema(),
                        "components",
                        listOf(anyComponent)),
                "components"));
        schema.put("$defs", definitions);
        return schema;
    }

    public static Map<String, Object> closedObject(Map<String, Object> properties, String... required) {
        return object(
                "type",
                "object",
                "properties",
                properties,
                "required",
                required.length == 0 ? null : List.of(required),
                "additionalProperties",
                false);
    }

    private static Map<String, Object> humanoid() {
        Map<String, Object> humanoid = mapOf(anyOf(reference("bone"), type("null")));
        humanoid.put("propertyNames", object("enum", HumanoidData.SLOTS));
        return humanoid;
    }

    private static Map<String, Object> ground() {
        Map<String, Object> ground = closedObject(object(
                "plane", closedObject(object("point", reference("vector"), "normal", reference("vector"))),
                "heightfield",
                        closedObject(
                                object(
                                        "origin", reference("vector"),
                                        "spacing", object("type", "number", "exclusiveMinimum", 0),
                                        "rows", listOf(listOf(type("number")))),
                                "spacing",
                                "rows"),
                "mesh", type("string")));
        ground.putAll(object("minProperties", 1, "maxProperties", 1));
        return ground;
    }

    private static Map<String, Object> platform() {
        Map<String, Object> key =
                closedObject(object("time", type("number"), "position", reference("vector")), "time", "position");
        return closedObject(object("size", numbers(2), "keys", listOf(key)), "size", "keys");
    }

    static Map<String, Object> parameter() {
        Map<String, Object> key =
                closedObject(object("time", type("number"), "value", type("number")), "time", "value");
        return anyOf(
                type("number"),
                closedObject(object("keys", listOf(key), "interpolation", KeysData.INTERPOLATION.schema()), "keys"));
    }

    private static Map<String, Object> targetObject() {
        Map<String, Object> key = closedObject(
                object("time", type("number"), "position", reference("vector"), "rotation", reference("rotation")),
                "time");
        return closedObject(object(
                "position",
                reference("vector"),
                "rotation",
                reference("rotation"),
                "keys",
                listOf(key),
                "interpolation",
                KeysData.INTERPOLATION.schema(),
                "parent",
                reference("bone"),
                "axes",
                TargetAxes.FORM.schema(),
                "unit",
                TargetAxes.UNIT.schema(),
                "origin",
                anyOf(reference("bone"), listOf(reference("bone"))),
                "space",
                TargetSpace.FORM.schema()));
    }

    private static Map<String, Object> jointObject() {
        return closedObject(object("joint", object("type", List.of("string", "integer"))), "joint");
    }

    static Map<String, Object> numbers(int count) {
        return object("type", "array", "items", type("number"), "minItems", count, "maxItems", count);
    }

    static Map<String, Object> type(String type) {
        return object("type", type);
    }

    static Map<String, Object> listOf(Object item) {
        return object("type", "array", "items", item);
    }

    static Map<String, Object> mapOf(Object member) {
        return object("type", "object", "additionalProperties", member);
    }

    static Map<String, Object> anyOf(Object... schemas) {
        return object("anyOf", List.of(schemas));
    }
}
