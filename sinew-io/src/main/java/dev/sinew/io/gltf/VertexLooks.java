package dev.sinew.io.gltf;

import dev.sinew.io.format.Contents;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayList;
import java.util.List;

/** What each vertex of {@link SceneTriangles} looks like and moves with, in the same order. */
public final class VertexLooks {
    /** Linear colour; the joint that carries the vertex, or none if a skin does; whether it has a normal. */
    public record Look(float red, float green, float blue, int joint, boolean smooth) {}

    private VertexLooks() {}

    public static List<Look> of(Contents contents) {
        List<Look> looks = new ArrayList<>();
        if (contents.original() instanceof Original original) {
            Field root = original.document().root;
            Accessors accessors = new Accessors(original.document());
            for (int joint = 0; joint < original.tree().sceneJoints; joint++) {
                Field node = root.get("nodes").get(original.tree().node(joint));
                if (node.get("mesh").exists()) {
                    int carrier = node.get("skin").exists() ? Skeleton.NONE : joint;
                    node.get("mesh").in(root.get("meshes")).get("primitives").items().stream()
                            .filter(VertexLooks::hasTriangles)
                            .forEach(primitive -> add(primitive, carrier, root, accessors, looks));
                }
            }
        }
        return looks;
    }

    private static boolean hasTriangles(Field primitive) {
        return List.of(4, 5, 6).contains(primitive.get("mode").count(4))
                && primitive.get("attributes").get("POSITION").exists();
    }

    private static void add(Field primitive, int carrier, Field root, Accessors accessors, List<Look> looks) {
        Field attributes = primitive.get("attributes");
        Field material = primitive.get("material");
        Field finish = (material.exists() ? material.in(root.get("materials")) : material).get("pbrMetallicRoughness");
        float[] base = finish.get("baseColorFactor").floats(1, 1, 1, 1);
        int count = accessors.floats(attributes.get("POSITION"), 3).length / 3;
        Field painted = attributes.get("COLOR_0");
        int width = painted.exists()
                        && painted.in(root.get("accessors")).get("type").text().equals("VEC4")
                ? 4
                : 3;
        float[] paint = painted.exists() ? accessors.floats(painted, width) : new float[0];
        boolean smooth = attributes.get("NORMAL").exists();
        Look plain = new Look(base[0], base[1], base[2], carrier, smooth);
        for (int at = 0; at < count * width; at += width) {
            looks.add(
                    at < paint.length
                            ? new Look(
                                    base[0] * paint[at],
                                    base[1] * paint[at + 1],
                                    base[2] * paint[at + 2],
                                    carrier,
                                    smooth)
                            : plain);
        }
    }
}
