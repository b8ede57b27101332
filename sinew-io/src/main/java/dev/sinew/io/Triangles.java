package dev.sinew.io;

import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Pose;

/** A scene's triangles, in its own space and units. The arrays are the caller's to keep. */
public final class Triangles {
    private final float[] positions;
    private final int[] indices;

    Triangles(SkinnedMesh mesh, Pose pose) {
        positions = mesh.positions(pose, new float[3 * mesh.vertexCount()]);
        indices = mesh.triangles(pose);
    }

    /** x, y, z for each vertex. */
    public float[] positions() {
        return positions;
    }

    /** Three vertices for each triangle, counter-clockwise from the front. */
    public int[] indices() {
        return indices;
    }
}
