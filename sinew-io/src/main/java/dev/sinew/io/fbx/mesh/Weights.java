package dev.sinew.io.fbx.mesh;

import dev.sinew.io.fbx.container.MemoryBudget;
import dev.sinew.io.fbx.scene.Element;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.List;

/** The joints that move each control point of a skinned mesh. A point that no bone moves follows the mesh's node. */
final class Weights {
    final Skin skin;

    /** Entries for each point. */
    private final int width;

    private final int[] joints;
    private final float[] weights;

    Weights(Placement placement, int pointCount, MemoryBudget memory) {
        List<int[]> points = new ArrayList<>();
        List<float[]> shares = new ArrayList<>();
        int[] counts = new int[pointCount];
        int most = 1;
        for (Element cluster : placement.clusters) {
            memory.spend((long) Long.BYTES * cluster.node().array("Indexes").count());
            int[] own = cluster.node().array("Indexes").ints();
            float[] share = cluster.node().array("Weights").floats();
            if (own.length != share.length) {
                throw cluster.error("it has " + own.length + " indices and " + share.length + " weights");
            }
            for (int i = 0; i < own.length; i++) {
                if (!Float.isFinite(share[i])) {
                    throw cluster.error("weight " + i + " is " + share[i]);
                }
                // Exporters leave weights behind for points that were deleted.
                share[i] = own[i] >= 0 && own[i] < pointCount ? share[i] : 0;
                most = share[i] > 0 ? Math.max(most, ++counts[own[i]]) : most;
            }
            points.add(own);
            shares.add(share);
        }
        width = most;
        memory.spend((long) Long.BYTES * width * pointCount);
        joints = new int[width * pointCount];
        weights = new float[joints.length];
        int[] skinIndices = placement.skinIndices();
        boolean anyLoose = false;
        for (int point = 0; point < pointCount; point++) {
            if (counts[point] == 0) {
                joints[width * point] = skinIndices[points.size()];
                anyLoose = true;
            }
        }
        for (int cluster = 0; cluster < points.size(); cluster++) {
            int[] own = points.get(cluster);
            float[] share = shares.get(cluster);
            for (int i = 0; i < own.length; i++) {
                if (share[i] > 0) {
                    int at = width * own[i] + --counts[own[i]];
                    joints[at] = skinIndices[cluster];
                    weights[at] = share[i];
                }
            }
        }
        skin = placement.skin(anyLoose);
    }

    /** Adds a part whose vertices are these control points. */
    void addPart(
            SkinnedMesh.Builder mesh,
            String name,
            int[] controlPoints,
            float[] positions,
            int[] triangles,
            MemoryBudget memory) {
        memory.spend(2L * Long.BYTES * width * controlPoints.length);
        int[] ownJoints = new int[width * controlPoints.length];
        float[] ownWeights = new float[ownJoints.length];
        for (int vertex = 0; vertex < controlPoints.length; vertex++) {
            System.arraycopy(joints, width * controlPoints[vertex], ownJoints, width * vertex, width);
            System.arraycopy(weights, width * controlPoints[vertex], ownWeights, width * vertex, width);
        }
        mesh.addSkinned(name, positions, triangles, skin, ownJoints, ownWeights);
    }
}
