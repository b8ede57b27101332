package dev.sinew.io.fbx.writing;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Property;
import dev.sinew.io.fbx.container.Node;
import dev.sinew.io.fbx.scene.Document;
import dev.sinew.io.fbx.scene.Element;
import dev.sinew.io.fbx.scene.Joints;
import dev.sinew.io.fbx.scene.Locals;
import dev.sinew.io.fbx.scene.NodeTransform;
import dev.sinew.io.fbx.scene.SceneNode;
import dev.sinew.io.fbx.scene.Space;
import dev.sinew.io.format.AddedRoot;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/** Puts a root joint into a file that was read, as a bone with no transform of its own, and keys it. */
public final class RootWriter {
    /** A scale that is this near to 1 differs by rounding. */
    private static final float ROUNDING = 1e-4f;

    private final AddedRoot root;
    private final long id;

    RootWriter(Draft draft, Document document, Joints joints, AddedRoot root) {
        this.root = root;
        List<SceneNode> children = children(joints, root);
        int above = children.get(0).parent();
        long parent = above == Skeleton.NONE
                ? Draft.ROOT
                : joints.nodes().get(above).element().id();
        List<Long> ids = children.stream().map(child -> child.element().id()).toList();
        String name = root.skeleton.name(root.joint);
        id = NodeWriter.addModel(draft, name, "LimbNode", Locals.IDENTITY);
        NodeWriter.addAttribute(draft, id, name, "LimbNode");
        draft.putBetween(parent, id, ids);
        document.all("Deformer").stream()
                .filter(deformer -> deformer.subtype().equals("Skin"))
                .forEach(skin -> join(draft, skin, joints, document.space()));
        for (Element pose : document.all("Pose")) {
            if (ids.stream().anyMatch(child -> matrix(pose, child).isPresent())) {
                Node bound = matrix(pose, parent).orElseGet(() -> Records.matrix("Matrix", new Matrix4d()));
                draft.change(pose.id(), node -> withPoseNode(node, bound));
            }
        }
    }

    /** Not under a scale that a child of the root does not inherit as a matrix, since the root would hand it on. */
    public static boolean fits(Joints joints, AddedRoot root) {
        List<SceneNode> children = children(joints, root);
        int parent = children.isEmpty() ? Skeleton.NONE : children.get(0).parent();
        if (parent == Skeleton.NONE) {
            return !children.isEmpty();
        }
        Vector3f scale =
                joints.nodes().get(parent).transform().value(Property.SCALE).get(new Vector3f());
        return joints.scaledJoint(parent) == joints.joint(parent)
                && (scale.distance(1, 1, 1) < ROUNDING
                        || children.stream()
                                .noneMatch(child -> child.inheritance() == SceneNode.Inheritance.NOT_PARENTS));
    }

    private static List<SceneNode> children(Joints joints, AddedRoot root) {
        return IntStream.range(0, joints.nodes().size())
                .filter(node -> root.skeleton.parent(root.moved(joints.joint(node))) == root.joint)
                .mapToObj(joints.nodes()::get)
                .toList();
    }

    private static Optional<Node> matrix(Element pose, long node) {
        return pose.node().children("PoseNode").stream()
                .filter(entry -> entry.child("Node").integer(0, 0) == node)
                .map(entry -> entry.child("Matrix"))
                .filter(Node::exists)
                .findFirst();
    }

    /**
     * Gives a skin that has bones under the root a cluster with no weights for it, since engines take only a skin's joints
     * for bones. It is bound where it rests, as seen from the highest of those.
     */
    private void join(Draft draft, Element skin, Joints joints, Space space) {
        ToIntFunction<Element> bone = cluster -> root.moved(
                joints.scaledJoint(joints.node(cluster.sources("Model").get(0))));
        Optional<Element> highest = skin.sources("Deformer", "Cluster").stream()
                .filter(cluster -> !cluster.sources("Model").isEmpty())
                .filter(cluster -> root.skeleton.isAncestor(root.joint, bone.applyAsInt(cluster)))
                .min(Comparator.comparingInt(bone));
        if (highest.isEmpty()) {
            return;
        }
        Pose rest = new Pose(root.skeleton);
        Matrix4f boneInRoot = rest.modelMatrix(root.joint, new Matrix4f())
                .invertAffine()
                .mulAffine(rest.modelMatrix(bone.applyAsInt(highest.get()), new Matrix4f()));
        Matrix4d toRoot = space.inverse().matrix().mul(new Matrix4d(boneInRoot)).mul(space.matrix());
        Matrix4d link = highest.get().matrix("TransformLink").mul(toRoot.invertAffine(new Matrix4d()));
        if (link.isFinite()) {
            long cluster = draft.add(
                    "Deformer",
                    Records.name(root.skeleton.name(root.joint), "SubDeformer"),
                    "Cluster",
                    Node.of("Version", 100),
                    Node.of("UserData", "", ""),
                    Records.matrix("Transform", toRoot.mul(highest.get().matrix("Transform"))),
                    Records.matrix("TransformLink", link));
            draft.connect(cluster, skin.id());
            draft.connect(id, cluster);
        }
    }

    /** Autodesk's programs reject a bind pose that lacks a bone's parent. */
    private Node withPoseNode(Node pose, Node matrix) {
        Node entry = Node.of("PoseNode").with(Node.of("Node", id), matrix);
        Node longer = new Node(
                pose.name(),
                pose.values(),
                Stream.concat(pose.children().stream(), Stream.of(entry)).toList());
        return longer.withChild(
                Node.of("NbPoseNodes", longer.children("PoseNode").size()));
    }

    /** The clip on the joints that the file had. */
    Clip without(Clip clip) {
        return root.without(clip);
    }

    boolean movesIn(Clip clip) {
        return clip.tracks().stream().anyMatch(track -> track.joint() == root.joint);
    }

    void key(LayerWriter layer, Clip clip) {
        if (movesIn(clip)) {
            Locals locals = LayerWriter.locals(clip, root.joint, Locals.IDENTITY);
            Stream.of(Property.values()).forEach(property -> layer.add(id, NodeTransform.PLAIN, locals, property));
        }
    }
}
