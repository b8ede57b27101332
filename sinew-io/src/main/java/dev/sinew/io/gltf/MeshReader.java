package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Decodes the points, triangles and weights of a document's scene. */
final class MeshReader {
    /** In one JOINTS or WEIGHTS attribute. */
    static final int SET_SIZE = 4;

    /** The numbers that a vertex takes beyond those that are decoded: in the mesh's own copy, and once posed. */
    private static final int VERTEX_COST = 10;

    private final Document document;
    private final NodeTree tree;
    private final Accessors accessors;
    private final Map<Integer, Skin> skins = new HashMap<>();

    MeshReader(Document document, NodeTree tree) {
        this.document = document;
        this.tree = tree;
        accessors = new Accessors(document);
    }

    SkinnedMesh read(Skeleton skeleton) {
        SkinnedMesh.Builder mesh = SkinnedMesh.builder(skeleton);
        for (Primitive primitive : Primitive.inScene(document, tree)) {
            if (primitive.json().extension("KHR_draco_mesh_compression").exists()) {
                throw primitive.json().error("its triangles are Draco-compressed. Export the mesh without Draco.");
            }
            float[] points = finite(primitive.attribute("POSITION"), 3);
            accessors.spend(primitive.json(), (long) VERTEX_COST * (points.length / 3));
            int[] triangles = triangles(primitive, points.length / 3);
            String name = skeleton.name(primitive.joint());
            if (primitive.node().get("skin").exists()
                    && primitive.attribute("JOINTS_0").exists()) {
                addSkinned(mesh, name, points, triangles, primitive);
            } else {
                mesh.addRigid(name, points, triangles, primitive.joint());
            }
        }
        return mesh.build();
    }

    private int[] triangles(Primitive primitive, int vertexCount) {
        Field listed = primitive.json().get("indices");
        int[] order = listed.exists()
                ? accessors.indices(listed)
                : IntStream.range(0, vertexCount).toArray();
        int mode = primitive.mode(), step = mode == Primitive.LIST ? 3 : 1;
        // Each index of a strip or fan gives three corners, and the mesh copies them.
        accessors.spend(primitive.json(), 6L / step * order.length);
        for (int index : order) {
            if (index < 0 || index >= vertexCount) {
                throw listed.error("index " + index + " is outside the " + vertexCount + " vertices");
            }
        }
        int[] corners = new int[3 * (step == 3 ? order.length / 3 : Math.max(0, order.length - 2))];
        for (int at = 0, i = 0; at < corners.length; at += 3, i += step) {
            boolean flipped = mode == Primitive.STRIP && i % 2 == 1;
            corners[at] = order[mode == Primitive.FAN ? 0 : i];
            corners[at + 1] = order[i + (flipped ? 2 : 1)];
            corners[at + 2] = order[i + (flipped ? 1 : 2)];
        }
        return corners;
    }

    private void addSkinned(
            SkinnedMesh.Builder mesh, String name, float[] points, int[] triangles, Primitive primitive) {
        Skin skin = skin(primitive.node().get("skin"));
        int vertexCount = points.length / 3, sets = 1;
        while (primitive.attribute("JOINTS_" + sets).exists()) {
            sets++;
        }
        int width = SET_SIZE * sets;
        accessors.spend(primitive.json(), skin.size() + 2L * width * vertexCount);
        int[] joints = new int[width * vertexCount];
        float[] weights = new float[width * vertexCount];
        for (int set = 0; set < sets; set++) {
            float[] setJoints = accessors.floats(primitive.attribute("JOINTS_" + set), SET_SIZE);
            float[] setWeights = finite(primitive.attribute("WEIGHTS_" + set), SET_SIZE);
            if (setJoints.length != setWeights.length || setJoints.length != SET_SIZE * vertexCount) {
                throw primitive
                        .json()
                        .get("attributes")
                        .error("POSITION, JOINTS_" + set + " and WEIGHTS_" + set + " differ in count");
            }
            for (int i = 0; i < setJoints.length; i++) {
                boolean known = setJoints[i] >= 0 && setJoints[i] < skin.size();
                if (setWeights[i] != 0 && !known) {
                    throw primitive.attribute("JOINTS_" + set).error("the skin has no joint " + (int) setJoints[i]);
                }
                int at = i / SET_SIZE * width + SET_SIZE * set + i % SET_SIZE;
                joints[at] = known ? (int) setJoints[i] : 0;
                // An exporter that makes the last weight 1 less the others can leave it just under 0.
                weights[at] = Math.max(0, setWeights[i]);
            }
        }
        try {
            mesh.addSkinned(name, points, triangles, skin, joints, weights);
        } catch (InputException e) {
            throw e.at(primitive.json().path());
        }
    }

    private Skin skin(Field reference) {
        Field all = document.root.get("skins");
        return skins.computeIfAbsent(reference.indexIn(all), index -> {
            int[] joints = GltfReader.joints(all.get(index), document.root, tree);
            // Reading the file has given the skin's warnings already.
            return GltfReader.skin(all.get(index), joints, accessors, told -> {});
        });
    }

    private float[] finite(Field attribute, int width) {
        return Accessors.finite(attribute, width, accessors.floats(attribute, width));
    }
}
