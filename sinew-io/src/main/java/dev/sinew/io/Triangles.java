package dev.sinew.io;

/** A scene's triangles, in its own space and units. The arrays are the caller's to keep. */
public final class Triangles {
    private final float[] positions;
    private final int[] indices;

    Triangles(float[] positions, int[] indices) {
        this.positions = positions;
        this.indices = indices;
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
