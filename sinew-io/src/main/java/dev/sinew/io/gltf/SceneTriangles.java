package dev.sinew.io.gltf;

import dev.sinew.io.format.Contents;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** Gathers the triangles of a document's scene, in scene space at rest. Skins are applied; morph targets are not. */
public final class SceneTriangles {
    private static final int LIST = 4;
    private static final int STRIP = 5;
    private static final int FAN = 6;

    private final List<float[]> parts = new ArrayList<>();
    private final List<Integer> indices = new ArrayList<>();
    private int vertices;

    /** Empty for contents that were not read from glTF. */
    public SceneTriangles(Contents contents) {
        if (!(contents.original() instanceof Original original)) {
            return;
        }
        Field root = original.document().root;
        Accessors accessors = new Accessors(original.document());
        Pose rest = new Pose(contents.skeleton());
        for (int joint = 0; joint < original.tree().sceneJoints; joint++) {
            Field node = root.get("nodes").get(original.tree().node(joint));
            if (!node.get("mesh").exists()) {
                continue;
            }
            Matrix4f matrix = rest.modelMatrix(joint, new Matrix4f());
            float[] skinning = {};
            if (node.get("skin").exists()) {
                Field json = node.get("skin").in(root.get("skins"));
                Skin skin = GltfReader.skin(json, GltfReader.joints(json, root, original.tree()), accessors);
                skinning = skin.matrices(rest, new float[16 * skin.size()]);
            }
            for (Field primitive :
                    node.get("mesh").in(root.get("meshes")).get("primitives").items()) {
                add(primitive, matrix, skinning, accessors);
            }
        }
    }

    public float[] positions() {
        float[] all = new float[3 * vertices];
        int at = 0;
        for (float[] part : parts) {
            System.arraycopy(part, 0, all, at, part.length);
            at += part.length;
        }
        return all;
    }

    public int[] indices() {
        return indices.stream().mapToInt(Integer::intValue).toArray();
    }

    private void add(Field primitive, Matrix4f matrix, float[] skinning, Accessors accessors) {
        int mode = primitive.get("mode").count(LIST);
        Field attributes = primitive.get("attributes");
        if (mode < LIST || mode > FAN || !attributes.get("POSITION").exists()) {
            return;
        }
        if (primitive.extension("KHR_draco_mesh_compression").exists()) {
            throw primitive.error("its triangles are Draco-compressed. Export the mesh without Draco.");
        }
        float[] positions = accessors.floats(attributes.get("POSITION"), 3);
        if (skinning.length > 0 && attributes.get("JOINTS_0").exists()) {
            positions = skinned(positions, attributes, skinning, accessors);
        } else {
            Vector3f point = new Vector3f();
            for (int at = 0; at < positions.length; at += 3) {
                matrix.transformPosition(positions[at], positions[at + 1], positions[at + 2], point);
                positions[at] = point.x;
                positions[at + 1] = point.y;
                positions[at + 2] = point.z;
            }
        }
        int count = positions.length / 3;
        Field listed = primitive.get("indices");
        int[] order = listed.exists()
                ? accessors.indices(listed)
                : IntStream.range(0, count).toArray();
        for (int index : order) {
            if (index < 0 || index >= count) {
                throw listed.error("index " + index + " is outside the " + count + " vertices");
            }
        }
        for (int i = 0; i + 2 < order.length; i += mode == LIST ? 3 : 1) {
            boolean flipped = (mode == STRIP && i % 2 == 1) != (matrix.determinant3x3() < 0);
            indices.add(vertices + order[mode == FAN ? 0 : i]);
            indices.add(vertices + order[i + (flipped ? 2 : 1)]);
            indices.add(vertices + order[i + (flipped ? 1 : 2)]);
        }
        parts.add(positions);
        vertices += count;
    }

    private static float[] skinned(float[] positions, Field attributes, float[] m, Accessors accessors) {
        float[] moved = new float[positions.length];
        for (int set = 0; attributes.get("JOINTS_" + set).exists(); set++) {
            float[] joints = accessors.floats(attributes.get("JOINTS_" + set), 4);
            float[] weights = accessors.floats(attributes.get("WEIGHTS_" + set), 4);
            if (joints.length != weights.length || joints.length / 4 != positions.length / 3) {
                throw attributes.error("POSITION, JOINTS_" + set + " and WEIGHTS_" + set + " differ in count");
            }
            for (int i = 0; i < joints.length; i++) {
                if (weights[i] == 0) {
                    continue;
                }
                if (!(joints[i] >= 0 && 16 * joints[i] < m.length)) {
                    throw attributes.get("JOINTS_" + set).error("the skin has no joint " + (int) joints[i]);
                }
                int at = i / 4 * 3;
                for (int axis = 0; axis < 3; axis++) {
                    int row = 16 * (int) joints[i] + axis;
                    moved[at + axis] += weights[i]
                            * (m[row] * positions[at]
                                    + m[row + 4] * positions[at + 1]
                                    + m[row + 8] * positions[at + 2]
                                    + m[row + 12]);
                }
            }
        }
        return moved;
    }
}
