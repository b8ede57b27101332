package dev.sinew.io.gltf;

import java.util.ArrayList;
import java.util.List;

/** A primitive with triangles, on one node of the scene. Each becomes a part of the model's mesh. */
record Primitive(int joint, Field node, Field mesh, Field json) {
    static final int LIST = 4;
    static final int STRIP = 5;
    static final int FAN = 6;

    /** What a primitive weighs beside its data, in numbers: nodes that share a mesh multiply its primitives. */
    private static final int COST = 128;

    /** In the order of the mesh's parts. */
    static List<Primitive> inScene(Document document, NodeTree tree) {
        Accessors budget = new Accessors(document);
        List<Primitive> found = new ArrayList<>();
        for (int joint = 0; joint < tree.sceneJoints; joint++) {
            Field node = document.root.get("nodes").get(tree.node(joint));
            if (!node.get("mesh").exists()) {
                continue;
            }
            Field mesh = node.get("mesh").in(document.root.get("meshes"));
            for (Field json : mesh.get("primitives").items()) {
                budget.spend(json, COST);
                Primitive primitive = new Primitive(joint, node, mesh, json);
                if (primitive.mode() >= LIST
                        && primitive.mode() <= FAN
                        && primitive.attribute("POSITION").exists()) {
                    found.add(primitive);
                }
            }
        }
        return found;
    }

    int mode() {
        return json.get("mode").count(LIST);
    }

    Field attribute(String name) {
        return json.get("attributes").get(name);
    }

    int vertexCount(Field root) {
        return attribute("POSITION").in(root.get("accessors")).get("count").count();
    }
}
