package dev.sinew.io.gltf;

import dev.sinew.io.gltf.SceneTriangles.Look;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The triangles of one primitive of a node's mesh, decoded and checked. */
final class Primitive {
    private static final int LIST = 4;
    private static final int STRIP = 5;
    private static final int FAN = 6;
    /** The memory that a {@link Look} takes, in numbers. */
    private static final int LOOK_SIZE = 8;

    private final Field json;
    private final int joint;
    private final @Nullable Skin skin;
    private final float[] positions;
    private final int[] order;
    /** Four to a vertex in each set. */
    private final List<float[]> jointSets = new ArrayList<>(), weightSets = new ArrayList<>();

    Primitive(Field json, int joint, @Nullable Skin skin, Accessors accessors) {
        if (json.extension("KHR_draco_mesh_compression").exists()) {
            throw json.error("its triangles are Draco-compressed. Export the mesh without Draco.");
        }
        this.json = json;
        this.joint = joint;
        Field attributes = json.get("attributes");
        this.skin = attributes.get("JOINTS_0").exists() ? skin : null;
        positions = finite(attributes.get("POSITION"), 3, accessors);
        // Each vertex is also placed, and listed; each index of a strip or fan gives three corners, gathered and
        // copied.
        accessors.spend(json, 4L * vertexCount());
        Field listed = json.get("indices");
        order = listed.exists()
                ? accessors.indices(listed)
                : IntStream.range(0, vertexCount()).toArray();
        accessors.spend(json, (json.get("mode").count(LIST) == LIST ? 2L : 6L) * order.length);
        for (int index : order) {
            if (index < 0 || index >= vertexCount()) {
                throw listed.error("index " + index + " is outside the " + vertexCount() + " vertices");
            }
        }
        for (int set = 0; skin != null && attributes.get("JOINTS_" + set).exists(); set++) {
            readInfluences(attributes, set, skin, accessors);
        }
        normaliseWeights();
    }

    private static float[] finite(Field attribute, int width, Accessors accessors) {
        float[] values = accessors.floats(attribute, width);
        for (int i = 0; i < values.length; i++) {
            if (!Float.isFinite(values[i])) {
                throw attribute.error("vertex " + i / width + " has the value " + values[i]);
            }
        }
        return values;
    }

    /** Some exporters leave weights that do not sum to 1, and viewers scale them. */
    private void normaliseWeights() {
        for (int first = 0; first < 4 * vertexCount(); first += 4) {
            float sum = 0;
            for (float[] weights : weightSets) {
                sum += weights[first] + weights[first + 1] + weights[first + 2] + weights[first + 3];
            }
            for (float[] weights : weightSets) {
                for (int i = first; sum > 0 && i < first + 4; i++) {
                    weights[i] /= sum;
                }
            }
        }
    }

    static boolean hasTriangles(Field json) {
        int mode = json.get("mode").count(LIST);
        return mode >= LIST
                && mode <= FAN
                && json.get("attributes").get("POSITION").exists();
    }

    int vertexCount() {
        return positions.length / 3;
    }

    /** Writes its vertices, in scene space, into zeros from vertex number {@code first} on. */
    void place(Pose pose, float[] dest, int first) {
        if (skin == null) {
            Matrix4f matrix = pose.modelMatrix(joint, new Matrix4f());
            Vector3f point = new Vector3f();
            for (int at = 0; at < positions.length; at += 3) {
                matrix.transformPosition(positions[at], positions[at + 1], positions[at + 2], point);
                for (int axis = 0; axis < 3; axis++) {
                    dest[3 * first + at + axis] = point.get(axis);
                }
            }
            return;
        }
        float[] m = skin.matrices(pose, new float[16 * skin.size()]);
        for (int set = 0; set < jointSets.size(); set++) {
            float[] joints = jointSets.get(set), weights = weightSets.get(set);
            for (int i = 0; i < joints.length; i++) {
                int at = i / 4 * 3;
                for (int axis = 0; weights[i] != 0 && axis < 3; axis++) {
                    int row = 16 * (int) joints[i] + axis;
                    dest[3 * first + at + axis] += weights[i]
                            * (m[row] * positions[at]
                                    + m[row + 4] * positions[at + 1]
                                    + m[row + 8] * positions[at + 2]
                                    + m[row + 12]);
                }
            }
        }
    }

    /** Adds its corners, counter-clockwise from the front, for vertices numbered from {@code first}. */
    void addCorners(Pose pose, int first, IntStream.Builder corners) {
        int mode = json.get("mode").count(LIST);
        boolean mirrored = pose.modelMatrix(joint, new Matrix4f()).determinant3x3() < 0;
        for (int i = 0; i + 2 < order.length; i += mode == LIST ? 3 : 1) {
            boolean flipped = (mode == STRIP && i % 2 == 1) != mirrored;
            corners.add(first + order[mode == FAN ? 0 : i])
                    .add(first + order[i + (flipped ? 2 : 1)])
                    .add(first + order[i + (flipped ? 1 : 2)]);
        }
    }

    void addLooks(Field root, Accessors accessors, List<Look> looks) {
        Field attributes = json.get("attributes");
        Field material = json.get("material");
        Field finish = (material.exists() ? material.in(root.get("materials")) : material).get("pbrMetallicRoughness");
        float[] base = finish.get("baseColorFactor").floats(1, 1, 1, 1);
        Field painted = attributes.get("COLOR_0");
        boolean alpha = painted.exists()
                && painted.in(root.get("accessors")).get("type").text().equals("VEC4");
        int width = alpha ? 4 : 3;
        float[] paint = painted.exists() ? accessors.floats(painted, width) : new float[0];
        accessors.spend(json, LOOK_SIZE * (long) (paint.length / width));
        int carrier = skin == null ? joint : Skeleton.NONE;
        boolean smooth = attributes.get("NORMAL").exists();
        Look plain = new Look(base[0], base[1], base[2], carrier, smooth);
        for (int at = 0; at < vertexCount() * width; at += width) {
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

    private void readInfluences(Field attributes, int set, Skin skin, Accessors accessors) {
        float[] joints = accessors.floats(attributes.get("JOINTS_" + set), 4);
        float[] weights = finite(attributes.get("WEIGHTS_" + set), 4, accessors);
        if (joints.length != weights.length || joints.length / 4 != vertexCount()) {
            throw attributes.error("POSITION, JOINTS_" + set + " and WEIGHTS_" + set + " differ in count");
        }
        for (int i = 0; i < joints.length; i++) {
            if (weights[i] != 0 && !(joints[i] >= 0 && joints[i] < skin.size())) {
                throw attributes.get("JOINTS_" + set).error("the skin has no joint " + (int) joints[i]);
            }
        }
        jointSets.add(joints);
        weightSets.add(weights);
    }
}
