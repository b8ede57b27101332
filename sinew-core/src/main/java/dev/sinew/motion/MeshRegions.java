package dev.sinew.motion;

import dev.sinew.legs.Legs;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import java.util.Arrays;
import java.util.BitSet;

/** Sorts a mesh's vertices into parts of the body, each by the joint that moves it most. Every set is a new one. */
final class MeshRegions {
    final SkinnedMesh mesh;
    private final Legs legs;

    MeshRegions(Legs legs, SkinnedMesh mesh) {
        this.legs = legs;
        this.mesh = mesh;
    }

    /** The vertices of these joints, and of all below them. */
    BitSet under(int... tops) {
        Skeleton skeleton = mesh.skeleton();
        BitSet joints = new BitSet(), vertices = new BitSet();
        Arrays.stream(tops).filter(top -> top != Skeleton.NONE).forEach(joints::set);
        for (int joint = 0; joint < skeleton.jointCount(); joint++) {
            if (skeleton.parent(joint) != Skeleton.NONE && joints.get(skeleton.parent(joint))) {
                joints.set(joint);
            }
        }
        for (int vertex = 0; vertex < mesh.vertexCount(); vertex++) {
            vertices.set(vertex, joints.get(mesh.mainJoint(vertex)));
        }
        return vertices;
    }

    BitSet feet() {
        return under(legs.stream().mapToInt(leg -> leg.foot).toArray());
    }

    /** All but scenery, which is the rigid parts that the body does not carry. */
    BitSet character() {
        BitSet vertices = under(legs.root);
        vertices.or(feet());
        mesh.parts().stream()
                .filter(part -> !part.isRigid())
                .forEach(part -> vertices.set(part.firstVertex(), part.firstVertex() + part.vertexCount()));
        return vertices;
    }
}
