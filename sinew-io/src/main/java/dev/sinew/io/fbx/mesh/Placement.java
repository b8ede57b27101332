package dev.sinew.io.fbx.mesh;

import dev.sinew.InputException;
import dev.sinew.io.fbx.container.MemoryBudget;
import dev.sinew.io.fbx.scene.Element;
import dev.sinew.io.fbx.scene.Joints;
import dev.sinew.io.fbx.scene.NodeTransform;
import dev.sinew.io.fbx.scene.SceneNode;
import dev.sinew.io.fbx.scene.Space;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Matrix4f;

/**
 * One node's use of a geometry, with its skin if it has one.
 *
 * <p>A rigid mesh's points go to its joint's space. A skinned mesh's go to where it stood in the scene when it was
 * bound, so that the inverse bind matrices are those of the bones' bind pose, and agree from mesh to mesh.
 */
final class Placement {
    private static final int MATRIX = 16;

    final Element model;
    final Element geometry;

    /** The joint that carries the mesh. */
    final int joint;

    /** From the geometry's points to the part's. */
    final Matrix4d toPart;

    /** Those that have a bone and a bind pose. Each has a joint of the skin, in this order. */
    final List<Element> clusters = new ArrayList<>();

    private final List<Integer> skinJoints = new ArrayList<>();
    private final List<Matrix4f> inverseBinds = new ArrayList<>();

    /** From the part's points to the space of its own joint. */
    private final Matrix4f toOwnJoint;

    private Placement(Element model, Element geometry, Joints joints, Space space) {
        this.model = model;
        this.geometry = geometry;
        joint = joints.scaledJoint(joints.node(model));
        List<Element> skins = geometry.sources("Deformer", "Skin");
        for (Element cluster :
                skins.isEmpty() ? List.<Element>of() : skins.get(0).sources("Deformer", "Cluster")) {
            List<Element> bones = cluster.sources("Model");
            if (!bones.isEmpty() && cluster.node().child("Transform").exists()) {
                clusters.add(cluster);
                skinJoints.add(joints.scaledJoint(joints.node(bones.get(0))));
            }
        }
        Matrix4d change = space.matrix(), bound = new Matrix4d(change).mul(boundAt());
        Matrix4d toNode = bound.invertAffine(new Matrix4d());
        toPart = bound.mul(NodeTransform.geometric(model.properties()));
        toOwnJoint = new Matrix4f(new Matrix4d(change).mul(toNode));
        for (Element cluster : clusters) {
            // A cluster's Transform takes the mesh's node to the bone.
            Matrix4f inverseBind = new Matrix4f(
                    new Matrix4d(change).mul(cluster.matrix("Transform")).mul(toNode));
            if (!inverseBind.isFinite()) {
                throw cluster.error("its Transform is not finite");
            }
            inverseBinds.add(inverseBind);
        }
    }

    /** In the order of the nodes. */
    static List<Placement> all(Joints joints, Space space) {
        List<Placement> all = new ArrayList<>();
        MemoryBudget memory = new MemoryBudget("its skins");
        for (SceneNode node : joints.nodes()) {
            List<Element> geometries = node.element().sources("Geometry", "Mesh");
            try {
                if (!geometries.isEmpty()) {
                    Placement placement = new Placement(node.element(), geometries.get(0), joints, space);
                    memory.spend(3L * MATRIX * Float.BYTES * placement.clusters.size());
                    all.add(placement);
                }
            } catch (InputException e) {
                throw e.at(node.element().describe());
            }
        }
        return all;
    }

    /** The node's transform in the scene when it was bound, or the identity if that is not known. */
    private Matrix4d boundAt() {
        if (clusters.isEmpty()) {
            return new Matrix4d();
        }
        Matrix4d bound =
                clusters.get(0).matrix("TransformLink").mul(clusters.get(0).matrix("Transform"));
        return new Matrix4f(bound).isFinite() && new Matrix4f(bound.invertAffine(new Matrix4d())).isFinite()
                ? bound
                : new Matrix4d();
    }

    boolean isSkinned() {
        return !clusters.isEmpty();
    }

    /** Whether the part's triangles must be turned over to face outwards. */
    boolean isMirrored() {
        return toPart.determinant3x3() < 0;
    }

    /** A bone with several clusters that are bound alike is one joint, as glTF demands; see {@link #skinIndices}. */
    Skin skin(boolean withOwnJoint) {
        Map<Integer, Matrix4f> binds = binds(withOwnJoint);
        return new Skin(binds.keySet().stream().mapToInt(Integer::intValue).toArray(), List.copyOf(binds.values()));
    }

    /** The index in the skin of each cluster's joint, and then of the mesh's own. */
    int[] skinIndices() {
        Map<Integer, Integer> indices = new HashMap<>();
        binds(true).keySet().forEach(bone -> indices.put(bone, indices.size()));
        return Stream.concat(skinJoints.stream(), Stream.of(joint))
                .mapToInt(bone -> indices.getOrDefault(bone, 0))
                .toArray();
    }

    private Map<Integer, Matrix4f> binds(boolean withOwnJoint) {
        Map<Integer, Matrix4f> binds = new LinkedHashMap<>();
        for (int i = 0; i < clusters.size(); i++) {
            binds.putIfAbsent(skinJoints.get(i), inverseBinds.get(i));
        }
        if (withOwnJoint) {
            binds.putIfAbsent(joint, toOwnJoint);
        }
        return binds;
    }
}
