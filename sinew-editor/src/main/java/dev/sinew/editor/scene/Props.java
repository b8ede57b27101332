package dev.sinew.editor.scene;

import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The mannequin with things made of boxes. */
final class Props {
    private static final int FLOAT = 5126;
    /** The corners of a box's twelve triangles; the bits of each are x, y and z. */
    private static final int[] CORNERS = {
        0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6
    };

    /** In metres: the width, the bottom and top, and the back and front. */
    record Box(float width, float bottom, float top, float back, float front) {
        Vector3f corner(int bits) {
            return new Vector3f(
                    (bits & 1) == 0 ? -width / 2 : width / 2,
                    (bits & 2) == 0 ? bottom : top,
                    (bits & 4) == 0 ? back : front);
        }
    }

    private final JsonMapper json = new JsonMapper();
    private final ObjectNode gltf = (ObjectNode) json.readTree(Models.bytes(Mannequin.model(), "mannequin.gltf"));

    /** Adds a node under the one that is named or, with null, to the scene. */
    Props add(String name, @Nullable String parent, Vector3fc place, Quaternionfc turn, List<Box> boxes) {
        int node = append(
                gltf,
                "nodes",
                Map.of(
                        "name", name,
                        "mesh", addMesh(gltf, boxes),
                        "translation", List.of(place.x(), place.y(), place.z()),
                        "rotation", List.of(turn.x(), turn.y(), turn.z(), turn.w())));
        if (parent == null) {
            gltf.path("scenes").path(0).withArrayProperty("nodes").add(node);
        }
        for (JsonNode above : gltf.path("nodes")) {
            if (above.path("name").asString("").equals(parent)) {
                above.withArrayProperty("children").add(node);
            }
        }
        return this;
    }

    /** Stands a thing in the scene. */
    Props add(String name, float x, float y, float z, Box... boxes) {
        return add(name, null, new Vector3f(x, y, z), new Quaternionf(), List.of(boxes));
    }

    Model model(String file) {
        return Models.read(new ByteArrayInputStream(json.writeValueAsBytes(gltf)), file);
    }

    /** It has no normals, which glTF draws as facets. */
    private static int addMesh(ObjectNode gltf, List<Box> boxes) {
        int count = boxes.size() * CORNERS.length;
        ByteBuffer bytes = ByteBuffer.allocate(count * 3 * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        Vector3f min = new Vector3f(), max = new Vector3f();
        for (Box box : boxes) {
            for (int bits : CORNERS) {
                Vector3f corner = box.corner(bits);
                bytes.putFloat(corner.x).putFloat(corner.y).putFloat(corner.z);
                min.min(corner);
                max.max(corner);
            }
        }
        String uri =
                "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(bytes.array());
        int buffer = append(gltf, "buffers", Map.of("uri", uri, "byteLength", bytes.capacity()));
        int view = append(gltf, "bufferViews", Map.of("buffer", buffer, "byteLength", bytes.capacity()));
        int positions = append(
                gltf,
                "accessors",
                Map.of(
                        "bufferView",
                        view,
                        "componentType",
                        FLOAT,
                        "type",
                        "VEC3",
                        "count",
                        count,
                        "min",
                        List.of(min.x, min.y, min.z),
                        "max",
                        List.of(max.x, max.y, max.z)));
        int material = append(
                gltf,
                "materials",
                Map.of(
                        "pbrMetallicRoughness",
                        new TreeMap<>(Map.of(
                                "baseColorFactor",
                                List.of(0.2f, 0.13f, 0.07f, 1),
                                "metallicFactor",
                                0.2f,
                                "roughnessFactor",
                                0.5f))));
        return append(
                gltf,
                "meshes",
                Map.of(
                        "primitives",
                        List.of(new TreeMap<>(
                                Map.of("attributes", Map.of("POSITION", positions), "material", material)))));
    }

    /** Sorts the members, so that the file is the same in every run, and returns the item's index. */
    private static int append(ObjectNode gltf, String list, Map<String, Object> item) {
        return gltf.withArrayProperty(list).addPOJO(new TreeMap<>(item)).size() - 1;
    }
}
