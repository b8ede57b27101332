package dev.sinew.io.gltf;

import dev.sinew.io.format.Contents;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The triangles of a document's scene, read once for any pose. Skins are applied; morph targets are not. */
public final class SceneTriangles {
    /** Linear colour; the joint that carries the vertex, or none if a skin does; whether it has a normal. */
    public record Look(float red, float green, float blue, int joint, boolean smooth) {}

    /** What a primitive weighs beside its data, in numbers: nodes that share a mesh multiply its primitives. */
    private static final int PRIMITIVE_COST = 128;

    private final @Nullable Original original;
    private final List<Primitive> primitives = new ArrayList<>();

    /** Empty for contents that were not read from glTF. */
    public SceneTriangles(Contents contents) {
        original = contents.original() instanceof Original read ? read : null;
        if (original != null) {
            gather(original.document(), original.tree());
        }
    }

    /** x, y, z for each vertex, in scene space. */
    public float[] positions(Pose pose) {
        float[] all = new float
                [3 * primitives.stream().mapToInt(Primitive::vertexCount).sum()];
        int first = 0;
        for (Primitive primitive : primitives) {
            primitive.place(pose, all, first);
            first += primitive.vertexCount();
        }
        return all;
    }

    /** Three for each triangle. Their order depends on the pose, which may mirror a node. */
    public int[] indices(Pose pose) {
        IntStream.Builder corners = IntStream.builder();
        int first = 0;
        for (Primitive primitive : primitives) {
            primitive.addCorners(pose, first, corners);
            first += primitive.vertexCount();
        }
        return corners.build().toArray();
    }

    /** One for each vertex, read anew. */
    public List<Look> looks() {
        List<Look> looks = new ArrayList<>();
        if (original != null) {
            Accessors accessors = new Accessors(original.document());
            for (Primitive primitive : primitives) {
                primitive.addLooks(original.document().root, accessors, looks);
            }
        }
        return looks;
    }

    private void gather(Document document, NodeTree tree) {
        Field root = document.root;
        Accessors accessors = new Accessors(document);
        Map<Integer, Skin> skins = new HashMap<>();
        for (int joint = 0; joint < tree.sceneJoints; joint++) {
            Field node = root.get("nodes").get(tree.node(joint));
            if (!node.get("mesh").exists()) {
                continue;
            }
            Skin skin = null;
            if (node.get("skin").exists()) {
                // Reading the file has given the skin's warnings already.
                skin = skins.computeIfAbsent(node.get("skin").indexIn(root.get("skins")), index -> {
                    Field json = root.get("skins").get(index);
                    return GltfReader.skin(json, GltfReader.joints(json, root, tree), accessors, told -> {});
                });
            }
            for (Field json :
                    node.get("mesh").in(root.get("meshes")).get("primitives").items()) {
                accessors.spend(json, PRIMITIVE_COST + (skin == null ? 0 : skin.size()));
                if (Primitive.hasTriangles(json)) {
                    primitives.add(new Primitive(json, joint, skin, accessors));
                }
            }
        }
    }
}
