package dev.sinew.gdx;

import com.badlogic.gdx.graphics.g3d.model.MeshPart;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodePart;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.ArrayMap;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix4f;
import org.jspecify.annotations.Nullable;

/**
 * An instance's enabled parts as Sinew's one mesh, from which the body's shape is fitted. It notes the parts at once, and
 * copies their vertices only when asked.
 */
final class InstanceMesh {
    private final List<Part> parts = new ArrayList<>();

    /** Moved by the skin if it has one, and else by the joint. */
    private record Part(
            MeshPart triangles, int joint, @Nullable Skin skin) {}

    /** @param nodes by joint */
    InstanceMesh(List<Node> nodes) {
        for (int joint = 0; joint < nodes.size(); joint++) {
            for (NodePart part : nodes.get(joint).parts) {
                if (part.enabled && part.meshPart != null && part.meshPart.mesh != null) {
                    parts.add(new Part(part.meshPart, joint, skin(part.invBoneBindTransforms, nodes)));
                }
            }
        }
    }

    SkinnedMesh read(Skeleton skeleton) {
        SkinnedMesh.Builder builder = SkinnedMesh.builder(skeleton);
        for (Part part : parts) {
            PartTriangles read = new PartTriangles(part.triangles());
            String name = skeleton.name(part.joint());
            if (part.skin() == null) {
                builder.addRigid(name, read.positions(), read.corners, part.joint());
            } else {
                builder.addSkinned(name, read.positions(), read.corners, part.skin(), read.bones(), read.weights());
            }
        }
        return builder.build();
    }

    private static @Nullable Skin skin(@Nullable ArrayMap<Node, Matrix4> bones, List<Node> nodes) {
        if (bones == null || bones.isEmpty()) {
            return null;
        }
        return new Skin(
                IntStream.range(0, bones.size)
                        .map(i -> nodes.indexOf(bones.getKeyAt(i)))
                        .toArray(),
                IntStream.range(0, bones.size)
                        .mapToObj(i -> Convert.toJoml(bones.getValueAt(i), new Matrix4f()))
                        .toList());
    }
}
