package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Skeleton;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.joml.Vector4fc;

/**
 * Which nodes are joints: those of the default scene, depth first, and then any other tree that its skins or the
 * humanoid map reach into. Nothing here recurses, since chains may be very deep.
 */
final class NodeTree {
    private static final int NONE = Skeleton.NONE;
    private static final float SHEAR = 1e-3f;
    private static final Vector4fc AFFINE_ROW = new Vector4f(0, 0, 0, 1);

    private final Field nodes;
    private final int[] parents;
    private final int[] roots;
    private final int[] jointOfNode;
    private final List<Integer> nodeOfJoint = new ArrayList<>();
    /** The joints below this index are in the scene. */
    final int sceneJoints;

    NodeTree(Field root, Collection<Integer> humanoidNodes) {
        nodes = root.get("nodes");
        if (nodes.size() == 0) {
            throw nodes.error("the file has no nodes, so there is no skeleton or scene in it");
        }
        if (nodes.size() > SizeLimit.JOINTS.most()) {
            throw nodes.error(SizeLimit.JOINTS.refusal(nodes.size()));
        }
        parents = unset();
        roots = unset();
        jointOfNode = unset();
        findParents();
        findRoots();
        sceneRoots(root).stream()
                .filter(node -> !StandInMesh.isOn(nodes.get(node)))
                .forEach(this::addTree);
        sceneJoints = nodeOfJoint.size();
        Set<Integer> skins = new LinkedHashSet<>();
        for (int joint = 0; joint < sceneJoints; joint++) {
            Field skin = nodes.get(node(joint)).get("skin");
            if (skin.exists()) {
                skins.add(skin.indexIn(root.get("skins")));
            }
        }
        for (int skin : skins) {
            root.get("skins").get(skin).get("joints").items().forEach(joint -> addTree(roots[joint.indexIn(nodes)]));
        }
        humanoidNodes.forEach(node -> addTree(roots[node]));
    }

    private NodeTree(Field root, List<Integer> order, int sceneJoints) {
        nodes = root.get("nodes");
        parents = unset();
        roots = unset();
        jointOfNode = unset();
        findParents();
        findRoots();
        this.sceneJoints = sceneJoints;
        nodeOfJoint.addAll(order);
        IntStream.range(0, order.size()).forEach(joint -> jointOfNode[order.get(joint)] = joint);
    }

    /** For a document with one more node, which becomes this joint. The others keep their order. */
    NodeTree with(Field root, int joint, int node) {
        List<Integer> order = new ArrayList<>(nodeOfJoint);
        order.add(joint, node);
        return new NodeTree(root, order, sceneJoints + (joint < sceneJoints ? 1 : 0));
    }

    int jointCount() {
        return nodeOfJoint.size();
    }

    int node(int joint) {
        return nodeOfJoint.get(joint);
    }

    /** {@link Skeleton#NONE} for a node of another scene. */
    int joint(int node) {
        return jointOfNode[node];
    }

    Skeleton skeleton(Consumer<String> warnings) {
        Skeleton.Builder builder = Skeleton.builder();
        for (int index : nodeOfJoint) {
            Field node = nodes.get(index);
            Vector3f translation = new Vector3f(node.get("translation").floats(0, 0, 0));
            float[] q = node.get("rotation").floats(0, 0, 0, 1);
            Quaternionf rotation = new Quaternionf(q[0], q[1], q[2], q[3]);
            Vector3f scale = new Vector3f(node.get("scale").floats(1, 1, 1));
            if (node.get("matrix").exists()) {
                Matrix4f matrix = new Matrix4f().set(node.get("matrix").floats(new float[16]));
                matrix.getTranslation(translation);
                if (!matrix.getRow(3, new Vector4f()).equals(AFFINE_ROW, SHEAR)) {
                    warnings.accept(node.path() + ".matrix: its last row is not 0, 0, 0, 1, and is ignored. glTF lists"
                            + " a matrix column by column.");
                }
                if (!decompose(matrix, rotation, scale)) {
                    warnings.accept(node.path() + ".matrix: it shears, which glTF forbids; the shear is ignored");
                }
            }
            String name = node.get("name").text("");
            try {
                builder.add(name, parents[index] == NONE ? NONE : joint(parents[index]), translation, rotation, scale);
            } catch (InputException e) {
                throw e.at(node.path());
            }
        }
        return builder.build();
    }

    /** A reflection goes into the x scale. False if the matrix shears. */
    private static boolean decompose(Matrix4f matrix, Quaternionf rotation, Vector3f scale) {
        matrix.getScale(scale);
        scale.x *= matrix.determinant3x3() < 0 ? -1 : 1;
        Vector3f[] axes = new Vector3f[3];
        int known = 0;
        for (int i = 0; i < 3; i++) {
            axes[i] = matrix.getColumn(i, new Vector3f()).div(scale.get(i) == 0 ? 1 : scale.get(i));
            known = scale.get(i) != 0 ? i : known;
        }
        // An axis that is scaled to nothing has no direction of its own, so it takes one square to the others.
        Vector3f a = axes[known], b = axes[(known + 1) % 3], c = axes[(known + 2) % 3];
        if (a.lengthSquared() == 0) {
            a.set(1, 0, 0);
        }
        if (b.lengthSquared() == 0 && c.lengthSquared() == 0) {
            (Math.abs(a.y) < 0.9f ? b.set(0, 1, 0) : b.set(0, 0, 1))
                    .fma(-a.dot(b), a)
                    .normalize();
        }
        if (b.lengthSquared() == 0) {
            c.cross(a, b);
        } else if (c.lengthSquared() == 0) {
            a.cross(b, c);
        }
        Rotations.fromAxes(axes[0], axes[1], axes[2], rotation);
        return Math.abs(a.dot(b)) + Math.abs(b.dot(c)) + Math.abs(c.dot(a)) < SHEAR;
    }

    private int[] unset() {
        int[] array = new int[nodes.size()];
        Arrays.fill(array, NONE);
        return array;
    }

    private void findParents() {
        for (int node = 0; node < parents.length; node++) {
            nodes.get(node).requireObject();
            for (Field reference : nodes.get(node).get("children").items()) {
                int child = reference.indexIn(nodes);
                if (parents[child] != NONE && parents[child] != node) {
                    throw isAbove(child, node)
                            ? cycle(child, node)
                            : reference.error(describe(child) + " is already a child of " + describe(parents[child])
                                    + ". A node may have one parent only, and no cycle may lead back to it.");
                }
                parents[child] = node;
            }
        }
    }

    private boolean isAbove(int ancestor, int node) {
        for (int steps = 0; node != NONE && node != ancestor && steps < parents.length; steps++) {
            node = parents[node];
        }
        return node == ancestor;
    }

    private void findRoots() {
        int[] visitedFrom = unset();
        for (int start = 0; start < parents.length; start++) {
            int top = start;
            while (roots[top] == NONE && parents[top] != NONE) {
                if (visitedFrom[top] == start) {
                    throw cycle(top, parents[top]);
                }
                visitedFrom[top] = start;
                top = parents[top];
            }
            int root = roots[top] == NONE ? top : roots[top];
            for (int node = start; node != NONE && roots[node] == NONE; node = parents[node]) {
                roots[node] = root;
            }
        }
    }

    private InputException cycle(int child, int parent) {
        return nodes.get(parent)
                .get("children")
                .error("a cycle: " + describe(child) + " is its own ancestor. Take it out of this list.");
    }

    private String describe(int node) {
        Field name = nodes.get(node).get("name");
        return "node " + node + (name.exists() ? " (" + name.quote() + ")" : "");
    }

    private List<Integer> sceneRoots(Field root) {
        Field scenes = root.get("scenes");
        Field scene = root.get("scene").exists() && scenes.size() > 0
                ? root.get("scene").in(scenes)
                : scenes.get(0);
        List<Field> listed = scene.get("nodes").items();
        return listed.isEmpty()
                ? IntStream.range(0, parents.length)
                        .filter(node -> parents[node] == NONE)
                        .boxed()
                        .toList()
                : listed.stream().map(node -> roots[node.indexIn(nodes)]).toList();
    }

    private void addTree(int root) {
        Deque<Integer> waiting = new ArrayDeque<>(List.of(root));
        while (!waiting.isEmpty()) {
            int node = waiting.pop();
            if (jointOfNode[node] == NONE) {
                jointOfNode[node] = nodeOfJoint.size();
                nodeOfJoint.add(node);
                Field children = nodes.get(node).get("children");
                for (int i = children.size() - 1; i >= 0; i--) {
                    waiting.push(children.get(i).count());
                }
            }
        }
    }
}
