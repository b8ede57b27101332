package dev.sinew.motion;

import dev.sinew.legs.Legs;
import dev.sinew.mesh.SkinnedMesh;
import dev.sinew.skeleton.Skeleton;
import java.util.BitSet;
import org.joml.Vector3fc;

/** Measures how deep some vertices of a mesh go under a level floor. Immutable. */
final class MeshDepth {
    /** A depth under this, in leg lengths, is rounding. */
    private static final float NOTHING = 1e-4f;

    private final SkinnedMesh mesh;
    private final int[] vertices;
    private final Vector3fc up;
    private final float leg;

    MeshDepth(Legs legs, SkinnedMesh mesh, BitSet vertices) {
        this.mesh = mesh;
        this.vertices = vertices.stream().toArray();
        up = legs.axes.up();
        leg = legs.length;
    }

    boolean isEmpty() {
        return vertices.length == 0;
    }

    /** Adds the deepest vertex's depth in leg lengths, given the posed mesh and the floor's height in model units. */
    void measure(float[] positions, float floor, int frame, Measurement.Builder dest) {
        float lowest = floor - NOTHING * leg;
        int deepest = -1;
        for (int vertex : vertices) {
            float height = up.dot(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
            if (height < lowest) {
                lowest = height;
                deepest = vertex;
            }
        }
        if (deepest < 0) {
            dest.add(frame, Skeleton.NONE, 0);
        } else {
            dest.add(frame, mesh.mainJoint(deepest), (floor - lowest) / leg);
        }
    }
}
