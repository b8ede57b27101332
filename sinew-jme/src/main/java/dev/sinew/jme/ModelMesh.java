package dev.sinew.jme;

import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.effect.ParticleEmitter;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A model's visible meshes as Sinew's one mesh, from which the body's shape is fitted. It notes the meshes at once, and
 * copies their vertices only when asked.
 */
final class ModelMesh {
    private final List<Part> parts = new ArrayList<>();

    /** Moved by the skin if it has one, and else by the joint. */
    private record Part(
            String name, Mesh mesh, int joint, @Nullable Skin skin) {}

    ModelMesh(ModelTree tree) {
        collect(tree, tree.model, Skeleton.NONE, null);
    }

    SkinnedMesh read(Skeleton skeleton) {
        SkinnedMesh.Builder builder = SkinnedMesh.builder(skeleton);
        for (Part part : parts) {
            Mesh mesh = part.mesh();
            // Skinning on the CPU overwrites the positions.
            float[] points = Triangles.floats(
                    mesh,
                    mesh.getBuffer(VertexBuffer.Type.BindPosePosition) != null
                            ? VertexBuffer.Type.BindPosePosition
                            : VertexBuffer.Type.Position);
            if (part.skin() == null) {
                builder.addRigid(part.name(), points, Triangles.corners(mesh), part.joint());
            } else {
                IndexBuffer bones = IndexBuffer.wrapIndexBuffer(
                        mesh.getBuffer(VertexBuffer.Type.BoneIndex).getData());
                float[] weights = Triangles.floats(mesh, VertexBuffer.Type.BoneWeight);
                int[] joints = new int[weights.length];
                Arrays.setAll(joints, bones::get);
                builder.addSkinned(part.name(), points, Triangles.corners(mesh), part.skin(), joints, weights);
            }
        }
        return builder.build();
    }

    private void collect(ModelTree tree, Spatial spatial, int above, @Nullable Skin skinAbove) {
        Joint bone = ModelTree.boneOf(spatial);
        int own = tree.joint(bone != null ? bone : spatial), joint = own == Skeleton.NONE ? above : own;
        boolean addedLater = own == Skeleton.NONE
                && spatial != tree.model
                && !spatial.getLocalTransform().isIdentity();
        if (addedLater || (spatial != tree.model && spatial.getLocalCullHint() == Spatial.CullHint.Always)) {
            return;
        }
        SkinningControl control = spatial.getControl(SkinningControl.class);
        Skin skin = bone != null ? null : skinAbove;
        if (control != null) {
            skin = tree.skins.contains(control) && ModelTree.isBound(control) ? tree.toSkin(control) : null;
        }
        if (spatial instanceof Geometry geometry
                && !(spatial instanceof ParticleEmitter)
                && Triangles.in(geometry.getMesh())) {
            Mesh mesh = geometry.getMesh();
            String name = String.valueOf(spatial.getName());
            if (!mesh.isAnimated() && joint != Skeleton.NONE) {
                parts.add(new Part(name, mesh, joint, null));
            } else if (skin != null
                    && mesh.getBuffer(VertexBuffer.Type.BoneIndex) != null
                    && mesh.getBuffer(VertexBuffer.Type.BoneWeight) != null) {
                parts.add(new Part(name, mesh, joint, skin));
            }
        }
        for (Spatial child : ModelTree.children(spatial)) {
            collect(tree, child, joint, skin);
        }
    }
}
