package dev.sinew.io.fbx.writing;

import dev.sinew.io.fbx.container.Node;
import dev.sinew.io.fbx.container.Numbers;
import dev.sinew.mesh.MeshPart;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Matrix4f;

/**
 * Puts a mesh's skin and bind pose into a new file. Importers take a skinned mesh to have been bound where its node
 * stands, which glTF leaves open. So the points move to that node's space, and the bind pose to the skeleton's place.
 */
final class SkinWriter {
    private final MeshGroup group;
    private final Skin skin;
    private final NodeWriter nodes;
    private final NodeWriter.Holder holder;

    /** From the skin's space to the scene, such that its highest joint was bound where it rests. */
    private final Matrix4d bound;

    SkinWriter(MeshGroup group, Skin skin, NodeWriter nodes, NodeWriter.Holder holder) {
        this.group = group;
        this.skin = skin;
        this.nodes = nodes;
        this.holder = holder;
        int highest = IntStream.range(0, skin.size())
                .boxed()
                .min(Comparator.comparingInt(skin::joint))
                .orElse(0);
        Matrix4d place = nodes.world(skin.joint(highest)).mul(inverseBind(highest));
        bound = place.invertAffine(new Matrix4d()).isFinite() ? place : new Matrix4d();
    }

    /** From the parts' points to the geometry's. */
    Matrix4d toGeometry() {
        return holder.world().invertAffine(new Matrix4d()).mul(bound);
    }

    void add(Draft draft, long geometry) {
        long deformer = draft.add(
                "Deformer",
                Records.name("", "Deformer"),
                "Skin",
                Node.of("Version", 101),
                Node.of("Link_DeformAcuracy", 50.0));
        draft.connect(deformer, geometry);
        List<IntStream.Builder> points =
                Stream.generate(IntStream::builder).limit(skin.size()).toList();
        List<DoubleStream.Builder> weights =
                Stream.generate(DoubleStream::builder).limit(skin.size()).toList();
        collect(points, weights);
        List<Node> pose = new ArrayList<>(List.of(
                Node.of("Type", "BindPose"),
                Node.of("Version", 100),
                Node.of("NbPoseNodes", skin.size() + 1),
                poseNode(holder.id(), holder.world())));
        Matrix4d fromGeometry = toGeometry().invertAffine();
        for (int i = 0; i < skin.size(); i++) {
            Matrix4d bone = new Matrix4d(bound).mul(inverseBind(i).invertAffine());
            bone = bone.isFinite() ? bone : nodes.world(skin.joint(i));
            long cluster = draft.add(
                    "Deformer",
                    Records.name(group.mesh().skeleton().name(skin.joint(i)), "SubDeformer"),
                    "Cluster",
                    Node.of("Version", 100),
                    Node.of("UserData", "", ""),
                    Node.of("Indexes", Numbers.of(points.get(i).build().toArray())),
                    Node.of("Weights", Numbers.of(weights.get(i).build().toArray())),
                    Records.matrix("Transform", inverseBind(i).mul(fromGeometry)),
                    Records.matrix("TransformLink", bone));
            draft.connect(cluster, deformer);
            draft.connect(nodes.id(skin.joint(i)), cluster);
            pose.add(poseNode(nodes.id(skin.joint(i)), bone));
        }
        draft.add("Pose", Records.name("BindPose", "Pose"), "BindPose", pose.toArray(Node[]::new));
    }

    /** Sorts the weights by the skin's joints. */
    private void collect(List<IntStream.Builder> points, List<DoubleStream.Builder> weights) {
        int point = 0;
        for (MeshGroup.Member member : group.members()) {
            MeshPart part = member.part();
            for (int vertex = part.firstVertex(); vertex < part.firstVertex() + part.vertexCount(); vertex++, point++) {
                for (int influence = 0; influence < group.mesh().influenceCount(vertex); influence++) {
                    points.get(part.skinJoint(vertex, influence)).add(point);
                    weights.get(part.skinJoint(vertex, influence))
                            .add(group.mesh().weight(vertex, influence));
                }
            }
        }
    }

    private Matrix4d inverseBind(int index) {
        return new Matrix4d(skin.inverseBind(index, new Matrix4f()));
    }

    private static Node poseNode(long node, Matrix4d world) {
        return Node.of("PoseNode").with(Node.of("Node", node), Records.matrix("Matrix", world));
    }
}
