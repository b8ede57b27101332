package dev.sinew.editor.scene;

import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.math.Rotations;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A rifle made of boxes. Its origin is the top of the pistol grip, and it points along +Z. */
final class Rifle {
    private static final int FLOAT = 5126;
    /** The corners of a box's twelve triangles; the bits of each are x, y and z. */
    private static final int[] CORNERS = {
        0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6
    };

    /** In metres: the width, the bottom and top, and the back and front. */
    private record Box(float width, float bottom, float top, float back, float front) {
        Vector3f corner(int bits) {
            return new Vector3f(
                    (bits & 1) == 0 ? -width / 2 : width / 2,
                    (bits & 2) == 0 ? bottom : top,
                    (bits & 4) == 0 ? back : front);
        }
    }

    private static final List<Box> BOXES = List.of(
            new Box(0.044f, 0, 0.07f, -0.06f, 0.17f), // receiver
            new Box(0.03f, 0.025f, 0.062f, -0.2f, -0.06f), // stock
            new Box(0.036f, -0.045f, 0.068f, -0.25f, -0.2f), // butt
            new Box(0.028f, -0.115f, 0, -0.02f, 0.02f), // pistol grip
            new Box(0.026f, -0.13f, 0, 0.095f, 0.15f), // magazine
            new Box(0.05f, 0.008f, 0.062f, 0.17f, 0.37f), // hand guard
            new Box(0.028f, -0.105f, 0.008f, 0.235f, 0.265f), // fore grip
            new Box(0.018f, 0.028f, 0.046f, 0.37f, 0.56f), // barrel
            new Box(0.026f, 0.024f, 0.05f, 0.56f, 0.6f), // muzzle
            new Box(0.014f, 0.07f, 0.085f, 0.02f, 0.08f), // mount
            new Box(0.032f, 0.085f, 0.117f, -0.02f, 0.13f)); // sight

    private Rifle() {}

    /** The mannequin, with a node {@code rifle} on its chest. */
    static Model onMannequin() {
        JsonMapper json = new JsonMapper();
        ObjectNode gltf = (ObjectNode) json.readTree(Models.bytes(Mannequin.model(), "mannequin.gltf"));
        Quaternionf turn = Rotations.axisAngle(0, 1, 0, 0.55f, new Quaternionf())
                .mul(Rotations.axisAngle(1, 0, 0, 0.16f, new Quaternionf()));
        int node = append(
                gltf,
                "nodes",
                Map.of(
                        "name", "rifle",
                        "mesh", addMesh(gltf),
                        "translation", List.of(-0.07f, -0.02f, 0.265f),
                        "rotation", List.of(turn.x, turn.y, turn.z, turn.w)));
        for (JsonNode parent : gltf.path("nodes")) {
            if (parent.path("name").asString("").equals("upperChest")) {
                parent.withArrayProperty("children").add(node);
            }
        }
        return Models.read(new ByteArrayInputStream(json.writeValueAsBytes(gltf)), "rifleman.gltf");
    }

    /** It has no normals, which glTF draws as facets. */
    private static int addMesh(ObjectNode gltf) {
        int count = BOXES.size() * CORNERS.length;
        ByteBuffer bytes = ByteBuffer.allocate(count * 3 * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        Vector3f min = new Vector3f(), max = new Vector3f();
        for (Box box : BOXES) {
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
