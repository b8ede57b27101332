package dev.sinew.io.gltf;

import static dev.sinew.io.gltf.MeshReader.SET_SIZE;

import dev.sinew.io.appearance.Appearance;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.mesh.MeshPart;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts a mesh, with its skins and morph targets, into a new document whose nodes are the skeleton's joints. */
final class MeshWriter {
    private static final int MATRIX = 16;

    /**
     * A node whose mesh has morph targets.
     *
     * @param joint the one that morph tracks name: the node itself, or its parent
     */
    record MorphedNode(int node, int joint, List<Float> restWeights) {}

    /** The parts that can share a node, which has one mesh and at most one skin. */
    private record Group(int joint, @Nullable Skin skin) {}

    private final Draft draft;
    private final MaterialWriter materials;
    private final Map<Skin, Integer> skins = new HashMap<>();
    private final List<MorphedNode> morphedNodes = new ArrayList<>();

    MeshWriter(Draft draft, Consumer<String> warnings) {
        this.draft = draft;
        materials = new MaterialWriter(draft, warnings);
    }

    List<MorphedNode> morphedNodes() {
        return morphedNodes;
    }

    void add(SkinnedMesh mesh, List<Appearance> appearances, List<MorphTarget> morphTargets) {
        Map<Integer, List<MorphTarget>> targetsOfPart =
                morphTargets.stream().collect(Collectors.groupingBy(MorphTarget::part));
        Map<Group, ObjectNode> meshes = new HashMap<>();
        for (int index = 0; index < mesh.parts().size(); index++) {
            MeshPart part = mesh.parts().get(index);
            int[] triangles = part.triangles();
            if (triangles.length == 0) {
                continue;
            }
            Appearance appearance = appearances.get(index);
            List<MorphTarget> targets = targetsOfPart.getOrDefault(index, List.of());
            ObjectNode primitive = meshes.computeIfAbsent(
                            new Group(appearance.node(), part.isRigid() ? null : part.skin()),
                            group -> addMesh(group, part.name(), targets))
                    .withArrayProperty("primitives")
                    .addObject()
                    .put("material", materials.add(appearance.material(), appearance.uvs().length > 0))
                    .put("indices", draft.addIndices(triangles, part.vertexCount()));
            ObjectNode attributes = primitive.putObject("attributes");
            putAttribute(attributes, "POSITION", part.points(), 3);
            putAttribute(attributes, "NORMAL", unitNormals(appearance.normals()), 3);
            putAttribute(attributes, "TEXCOORD_0", appearance.uvs(), 2);
            putAttribute(attributes, "COLOR_0", appearance.colours(), 4);
            if (!part.isRigid()) {
                putInfluences(attributes, mesh, part);
            }
            for (MorphTarget target : targets) {
                ObjectNode offsets = primitive.withArrayProperty("targets").addObject();
                putAttribute(offsets, "POSITION", target.offsets(), 3);
                if (attributes.has("NORMAL")) {
                    putAttribute(offsets, "NORMAL", target.normalOffsets(), 3);
                }
            }
        }
    }

    /** Its index. A skin is written once, however often it is added. */
    int addSkin(Skin skin) {
        return skins.computeIfAbsent(skin, unused -> {
            ArrayNode all = draft.json.withArrayProperty("skins");
            ObjectNode json = all.addObject().put("name", "Armature");
            float[] inverseBinds = new float[skin.size() * MATRIX];
            Matrix4f matrix = new Matrix4f();
            for (int i = 0; i < skin.size(); i++) {
                json.withArrayProperty("joints").add(skin.joint(i));
                skin.inverseBind(i, matrix);
                for (int cell = 0; cell < MATRIX; cell++) {
                    inverseBinds[i * MATRIX + cell] = matrix.get(cell / 4, cell % 4);
                }
            }
            json.put("inverseBindMatrices", draft.addAccessor(inverseBinds, MATRIX));
            return all.size() - 1;
        });
    }

    /** A mesh with no primitives yet, on the group's joint or, if that has one already, on a new child. */
    private ObjectNode addMesh(Group group, String name, List<MorphTarget> targets) {
        int node = group.joint();
        if (draft.node(node).has("mesh")) {
            ArrayNode nodes = draft.json.withArrayProperty("nodes");
            draft.node(node).withArrayProperty("children").add(nodes.size());
            node = nodes.size();
            nodes.addObject().put("name", name);
        }
        ArrayNode meshes = draft.json.withArrayProperty("meshes");
        draft.node(node).put("mesh", meshes.size());
        if (group.skin() != null) {
            draft.node(node).put("skin", addSkin(group.skin()));
        }
        ObjectNode mesh = meshes.addObject().put("name", name);
        for (MorphTarget target : targets) {
            mesh.withArrayProperty("weights").add(target.weight());
            mesh.withObjectProperty("extras").withArrayProperty("targetNames").add(target.name());
        }
        if (!targets.isEmpty()) {
            morphedNodes.add(new MorphedNode(
                    node,
                    group.joint(),
                    targets.stream().map(MorphTarget::weight).toList()));
        }
        return mesh;
    }

    private void putAttribute(ObjectNode attributes, String name, float[] values, int width) {
        if (values.length > 0) {
            attributes.put(name, draft.addAttribute(values, width, name.equals("POSITION")));
        }
    }

    /** glTF allows no other length. One with no direction points up. */
    private static float[] unitNormals(float[] normals) {
        float[] unit = new float[normals.length];
        Vector3f normal = new Vector3f();
        for (int at = 0; at < normals.length; at += 3) {
            if (!normal.set(normals[at], normals[at + 1], normals[at + 2])
                    .normalize()
                    .isFinite()) {
                normal.set(0, 1, 0);
            }
            unit[at] = normal.x;
            unit[at + 1] = normal.y;
            unit[at + 2] = normal.z;
        }
        return unit;
    }

    /** All of them, in as many sets as it takes. The first has the heaviest, for players that read no more. */
    private void putInfluences(ObjectNode attributes, SkinnedMesh mesh, MeshPart part) {
        int most = IntStream.range(part.firstVertex(), part.firstVertex() + part.vertexCount())
                .map(mesh::influenceCount)
                .max()
                .orElse(0);
        for (int set = 0; set * SET_SIZE < most; set++) {
            int[] joints = new int[SET_SIZE * part.vertexCount()];
            float[] weights = new float[joints.length];
            for (int i = 0; i < joints.length; i++) {
                int vertex = part.firstVertex() + i / SET_SIZE, influence = set * SET_SIZE + i % SET_SIZE;
                if (influence < mesh.influenceCount(vertex)) {
                    joints[i] = part.skinJoint(vertex, influence);
                    weights[i] = mesh.weight(vertex, influence);
                }
            }
            attributes.put("JOINTS_" + set, draft.addJoints(joints, part.skin().size()));
            putAttribute(attributes, "WEIGHTS_" + set, weights, SET_SIZE);
        }
    }
}
