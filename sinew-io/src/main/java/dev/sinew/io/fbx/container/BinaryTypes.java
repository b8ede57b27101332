package dev.sinew.io.fbx.container;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Gives the records of a text file the types that they have in a binary one, which Blender insists on. */
final class BinaryTypes {
    private static final Set<String> INTEGER_ARRAYS = Set.of(
            "PolygonVertexIndex",
            "Edges",
            "Indexes",
            "Materials",
            "Smoothing",
            "TextureId",
            "KeyAttrFlags",
            "KeyAttrRefCount",
            "BlendModes",
            "PolygonGroup");
    private static final Set<String> FLOAT_ARRAYS = Set.of("KeyValueFloat", "KeyAttrDataFloat");

    /** Records whose integers are ids or times. */
    private static final Set<String> LONGS = Set.of("C", "Document", "RootNode", "Node", "LocalTime", "ReferenceTime");

    private static final Set<String> REALS = Set.of(
            "Default",
            "DeformPercent",
            "Link_DeformAcuracy",
            "ModelUVTranslation",
            "ModelUVScaling",
            "Position",
            "Up",
            "LookAt",
            "AudioColor",
            "CameraOrthoZoom");

    /** Records with a string of the form {@code Class::name}. */
    private static final Set<String> NAMED = Set.of("SceneInfo", "TextureName", "Media");

    /** In lower case. Any other type of property has doubles. */
    private static final Set<String> INTEGER_PROPERTIES = Set.of(
            "int",
            "integer",
            "enum",
            "bool",
            "visibility inheritance",
            "short",
            "ushort",
            "uinteger",
            "blob",
            "action");

    private static final Set<String> LONG_PROPERTIES = Set.of("ktime", "ulonglong", "longlong");

    private BinaryTypes() {}

    static Node of(Node root) {
        return typed(root, false);
    }

    private static Node typed(Node node, boolean isObject) {
        List<Object> values = node.values().stream()
                .map(value -> typed(value, node, isObject))
                .toList();
        boolean holdsObjects = node.name().equals("Objects");
        return new Node(
                node.name(),
                values,
                node.children().stream()
                        .map(child -> typed(child, holdsObjects))
                        .toList());
    }

    private static Object typed(Object value, Node node, boolean isObject) {
        String name = node.name();
        if (value instanceof Numbers numbers) {
            boolean integers = INTEGER_ARRAYS.contains(name) || name.endsWith("Index");
            return numbers.as(integers ? 'i' : FLOAT_ARRAYS.contains(name) ? 'f' : name.equals("KeyTime") ? 'l' : 'd');
        }
        if (value instanceof String text && (isObject || NAMED.contains(name)) && text.contains("::")) {
            int colons = text.indexOf("::");
            return text.substring(colons + 2) + "\0\1" + text.substring(0, colons);
        }
        if (!(value instanceof Long number)) {
            return value;
        }
        String type = name.equals("P") ? node.text(1).toLowerCase(Locale.ROOT) : "";
        if (isObject || LONGS.contains(name) || LONG_PROPERTIES.contains(type)) {
            return number;
        }
        if (REALS.contains(name) || (name.equals("P") && !INTEGER_PROPERTIES.contains(type))) {
            return number.doubleValue();
        }
        return number == number.intValue() ? (Object) number.intValue() : number;
    }
}
