package dev.sinew.mesh;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import org.joml.Matrix4f;
import org.joml.Vector3f;

/**
 * Triangles that a skeleton moves, in named parts. Vertices are numbered through all the parts, and each has at least
 * one influence: a joint of the skeleton, with a weight. It is immutable, so characters and threads can share it.
 */
public final class SkinnedMesh {
    /** A lesser weight is what an exporter's rounding leaves: under a quarter of the step of 8-bit weights. */
    private static final float LEAST_WEIGHT = 1e-3f;

    private final Skeleton skeleton;
    private final List<MeshPart> parts;
    private final MeshPart[] partOfVertex;
    private final BitSet holdsSkin = new BitSet();

    private SkinnedMesh(Skeleton skeleton, List<MeshPart> parts, int vertexCount) {
        this.skeleton = skeleton;
        this.parts = parts;
        partOfVertex = new MeshPart[vertexCount];
        for (MeshPart part : parts) {
            Arrays.fill(partOfVertex, part.firstVertex(), part.firstVertex() + part.vertexCount(), part);
        }
        for (int vertex = 0; vertex < vertexCount; vertex++) {
            for (int i = 0; i < influenceCount(vertex) && weight(vertex, i) >= LEAST_WEIGHT; i++) {
                holdsSkin.set(joint(vertex, i));
            }
        }
    }

    /** Starts a mesh that is skinned to this skeleton, with no parts. */
    public static Builder builder(Skeleton skeleton) {
        return new Builder(skeleton);
    }

    public Skeleton skeleton() {
        return skeleton;
    }

    /** In the order of their vertices. */
    public List<MeshPart> parts() {
        return parts;
    }

    /** 0 for a model that has no mesh. */
    public int vertexCount() {
        return partOfVertex.length;
    }

    /** Where one vertex is in a pose, in model space. It allocates nothing. */
    public Vector3f position(int vertex, Pose pose, Vector3f dest) {
        checkFits(pose);
        return partOfVertex[vertex].position(vertex, pose, dest);
    }

    /**
     * Where every vertex is in a pose, in model space. It allocates only the skinning matrices.
     *
     * @param dest gets x, y and z for each vertex
     */
    public float[] positions(Pose pose, float[] dest) {
        if (dest.length < 3 * vertexCount()) {
            throw new InputException("dest holds " + dest.length + " floats; the mesh needs " + 3 * vertexCount());
        }
        forEachPart(pose, (part, matrices) -> part.putPositions(matrices, dest));
        return dest;
    }

    /** Three vertices for each triangle, part by part and counter-clockwise from the front at rest, in a new array. */
    public int[] triangles() {
        return triangles(new Pose(skeleton));
    }

    /** The same in a pose, which differs only where the pose mirrors a joint. */
    public int[] triangles(Pose pose) {
        int[] corners = new int[parts.stream().mapToInt(MeshPart::cornerCount).sum()];
        int[] filled = {0};
        forEachPart(pose, (part, matrices) -> {
            part.putTriangles(matrices, corners, filled[0]);
            filled[0] += part.cornerCount();
        });
        return corners;
    }

    /** How many joints move the vertex; at least 1. Its influences are numbered from 0, heaviest first. */
    public int influenceCount(int vertex) {
        return partOfVertex[vertex].influenceCount(vertex);
    }

    /** The skeleton's joint for one of a vertex's influences. */
    public int joint(int vertex, int influence) {
        MeshPart part = partOfVertex[vertex];
        return part.skin().joint(part.skinJoint(vertex, influence));
    }

    /** The weight of one of a vertex's influences. Together they make 1. */
    public float weight(int vertex, int influence) {
        return partOfVertex[vertex].weight(vertex, influence);
    }

    /** The joint with the most weight on the vertex. */
    public int mainJoint(int vertex) {
        return joint(vertex, 0);
    }

    /** Whether the joint itself carries a rigid part, or has a thousandth or more of some vertex's weight. */
    @Internal
    public boolean holdsSkin(int joint) {
        return holdsSkin.get(joint);
    }

    /** Gives each part its skinning matrices. Neighbours that have one skin share them. */
    private void forEachPart(Pose pose, BiConsumer<MeshPart, float[]> action) {
        checkFits(pose);
        float[] matrices = new float[0];
        for (int i = 0; i < parts.size(); i++) {
            Skin skin = parts.get(i).skin();
            if (i == 0 || !skin.equals(parts.get(i - 1).skin())) {
                matrices = skin.matrices(pose, new float[16 * skin.size()]);
            }
            action.accept(parts.get(i), matrices);
        }
    }

    private void checkFits(Pose pose) {
        if (pose.skeleton().jointCount() != skeleton.jointCount()) {
            throw new InputException("the pose has " + pose.skeleton().jointCount()
                    + " joints, and the mesh's skeleton " + skeleton.jointCount());
        }
    }

    /**
     * Collects parts, and copies their arrays. Points are x, y and z for each vertex. Triangles are three of the part's
     * own vertices each, counter-clockwise from the front. A part that is not sound is an {@link InputException}.
     */
    public static final class Builder {
        private final Skeleton skeleton;
        private final List<MeshPart> parts = new ArrayList<>();
        private int vertexCount;

        private Builder(Skeleton skeleton) {
            this.skeleton = skeleton;
        }

        /** Adds a part that is fixed to a joint, with its points in that joint's space. */
        public Builder addRigid(String name, float[] points, int[] triangles, int joint) {
            Skin skin = new Skin(new int[] {joint}, List.of(new Matrix4f()));
            try {
                check(points, triangles, skin);
                return add(name, points, triangles, skin, Influences.rigid(points.length / 3), true);
            } catch (InputException e) {
                throw e.at("part \"" + name + "\"");
            }
        }

        /**
         * Adds a part that a skin moves, with its points in the space that the skin was bound in.
         *
         * @param joints the same number for each vertex, as the skin numbers them
         * @param weights one for each of those, 0 or more. They are scaled here to make 1, and a vertex whose weights
         *     are all 0 follows its first joint
         */
        public Builder addSkinned(
                String name, float[] points, int[] triangles, Skin skin, int[] joints, float[] weights) {
            try {
                check(points, triangles, skin);
                Influences influences = Influences.of(points.length / 3, skin.size(), joints, weights);
                return add(name, points, triangles, skin, influences, false);
            } catch (InputException e) {
                throw e.at("part \"" + name + "\"");
            }
        }

        /** Makes the mesh from the parts added so far. */
        public SkinnedMesh build() {
            return new SkinnedMesh(skeleton, List.copyOf(parts), vertexCount);
        }

        private Builder add(
                String name, float[] points, int[] triangles, Skin skin, Influences influences, boolean rigid) {
            parts.add(new MeshPart(name, vertexCount, points.clone(), triangles.clone(), skin, influences, rigid));
            vertexCount += points.length / 3;
            return this;
        }

        private void check(float[] points, int[] triangles, Skin skin) {
            if (points.length % 3 != 0 || triangles.length % 3 != 0) {
                throw new InputException("it has " + points.length + " coordinates and " + triangles.length
                        + " corners. Both come in threes");
            }
            for (int i = 0; i < points.length; i++) {
                if (!Float.isFinite(points[i])) {
                    throw new InputException("vertex " + i / 3 + " has the value " + points[i]);
                }
            }
            for (int corner : triangles) {
                if (corner < 0 || corner >= points.length / 3) {
                    throw new InputException("index " + corner + " is outside the " + points.length / 3 + " vertices");
                }
            }
            Matrix4f inverseBind = new Matrix4f();
            for (int i = 0; i < skin.size(); i++) {
                if (skin.joint(i) < 0 || skin.joint(i) >= skeleton.jointCount()) {
                    throw new InputException(
                            "the skeleton has no joint " + skin.joint(i) + " among its " + skeleton.jointCount());
                }
                if (!skin.inverseBind(i, inverseBind).isFinite()) {
                    throw new InputException(
                            "the inverse bind matrix of " + skeleton.describe(skin.joint(i)) + " is not finite");
                }
            }
        }
    }
}
