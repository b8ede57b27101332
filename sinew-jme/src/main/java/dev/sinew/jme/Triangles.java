package dev.sinew.jme;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import com.jme3.util.BufferUtils;
import java.util.Arrays;

/** Copies triangles out of the engine's meshes. */
final class Triangles {
    private Triangles() {}

    /** False for points and lines. */
    static boolean in(Mesh mesh) {
        return switch (mesh.getMode()) {
            case Triangles, TriangleStrip, TriangleFan -> mesh.getBuffer(VertexBuffer.Type.Position) != null;
            default -> false;
        };
    }

    static float[] floats(Mesh mesh, VertexBuffer.Type type) {
        return BufferUtils.getFloatArray(mesh.getFloatBuffer(type).duplicate());
    }

    static int[] corners(Mesh mesh) {
        IndexBuffer corners = mesh.getIndicesAsList();
        int[] indices = new int[corners.size() / 3 * 3];
        Arrays.setAll(indices, corners::get);
        return indices;
    }
}
