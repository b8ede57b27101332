package dev.sinew.io.gltf;

import dev.sinew.io.format.AddedRoot;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts an {@link AddedRoot} into a copy of a document, as its last node and as a joint of the skins under it. */
final class RootNode {
    private static final int MATRIX = 16;

    private RootNode() {}

    static GltfOriginal added(GltfOriginal original, AddedRoot root) {
        Document document = original.document();
        ObjectNode json = document.container.json.deepCopy();
        Map<Integer, byte[]> buffers = new HashMap<>(document.buffers);
        ArrayNode nodes = json.withArrayProperty("nodes");
        int node = nodes.size(), parent = root.skeleton.parent(root.joint);
        List<Integer> children = IntStream.of(root.skeleton.children(root.joint))
                .mapToObj(joint -> original.tree().node(joint - 1))
                .toList();
        if (parent != Skeleton.NONE) {
            replace(nodes.get(original.tree().node(parent)).path("children"), children, node);
        }
        json.path("scenes").forEach(scene -> replace(scene.path("nodes"), children, node));
        ArrayNode below =
                nodes.addObject().put("name", root.skeleton.name(root.joint)).putArray("children");
        children.forEach(below::add);

        Accessors accessors = new Accessors(document);
        List<Field> skins = document.root.get("skins").items();
        for (int i = 0; i < skins.size(); i++) {
            int[] joints = GltfReader.joints(skins.get(i), document.root, original.tree());
            if (IntStream.of(joints).anyMatch(joint -> joint == Skeleton.NONE)) {
                continue;
            }
            Skin grown = root.moved(GltfReader.skin(skins.get(i), joints, accessors, warning -> {}));
            if (grown.size() > joints.length && json.path("skins").get(i) instanceof ObjectNode skin) {
                skin.withArrayProperty("joints").add(node);
                skin.put("inverseBindMatrices", addInverseBinds(json, buffers, grown));
                if (skin.has("skeleton")) {
                    skin.put("skeleton", commonNode(grown, root, original.tree(), node));
                }
            }
        }
        Document rooted = new Document(document, json, buffers);
        return new GltfOriginal(
                rooted,
                original.tree().with(rooted.root, root.joint, node),
                original.clips().stream().map(root::moved).toList());
    }

    private static int commonNode(Skin skin, AddedRoot root, NodeTree tree, int rootNode) {
        int common = IntStream.range(0, skin.size()).map(skin::joint).reduce(root.joint, root.skeleton::commonAncestor);
        return common == root.joint || common == Skeleton.NONE ? rootNode : tree.node(common);
    }

    /** In a list of nodes, the first of the children gives way to their new parent, and the others go. */
    private static void replace(JsonNode list, List<Integer> children, int node) {
        if (list instanceof ArrayNode array) {
            int[] replaced = array.valueStream()
                    .mapToInt(item -> children.contains(item.asInt(-1)) ? node : item.asInt(-1))
                    .distinct()
                    .toArray();
            array.removeAll();
            IntStream.of(replaced).forEach(array::add);
        }
    }

    /** In a buffer of their own, which a {@link Draft} joins to the others. Returns their accessor. */
    private static int addInverseBinds(ObjectNode json, Map<Integer, byte[]> buffers, Skin skin) {
        byte[] data = new byte[skin.size() * MATRIX * Float.BYTES];
        ByteBuffer out = Container.littleEndian(data);
        for (int i = 0; i < skin.size(); i++) {
            Matrix4f matrix = skin.inverseBind(i, new Matrix4f());
            IntStream.range(0, MATRIX).forEach(at -> out.putFloat(matrix.get(at / 4, at % 4)));
        }
        int buffer = json.path("buffers").size(),
                view = json.path("bufferViews").size();
        buffers.put(buffer, data);
        json.withArrayProperty("buffers").addObject().put("byteLength", data.length);
        json.withArrayProperty("bufferViews").addObject().put("buffer", buffer).put("byteLength", data.length);
        json.withArrayProperty("accessors")
                .addObject()
                .put("bufferView", view)
                .put("componentType", Component.FLOAT.code)
                .put("count", skin.size())
                .put("type", Accessors.type(MATRIX));
        return json.path("accessors").size() - 1;
    }
}
