package dev.sinew.ground;

import static dev.sinew.ground.BoxTree.TRIANGLE;

import dev.sinew.InputException;
import java.util.Arrays;
import org.joml.Vector3fc;

/**
 * Any triangles, on layer 0, under a bounding-volume tree. Winding does not matter: a ray finds either side, and the
 * normal faces the ray. No ray slips between triangles that share an edge or a corner. Immutable, so threads can share
 * it.
 */
public final class MeshGround implements Ground {
    private final BoxTree tree;

    /**
     * Copies the triangles, leaving out those with no area.
     *
     * @param positions x, y, z of each vertex, in world space
     * @param indices three vertices for each triangle
     */
    public MeshGround(float[] positions, int[] indices) {
        if (positions.length % 3 != 0 || indices.length % 3 != 0) {
            throw new InputException("a mesh has " + positions.length + " coordinates and " + indices.length
                    + " indices; each must be a multiple of 3");
        }
        float[] corners = new float[3 * indices.length];
        int size = 0;
        for (int first = 0; first < indices.length; first += 3) {
            for (int corner = 0; corner < 3; corner++) {
                copyVertex(positions, indices[first + corner], first / 3, corners, size + 3 * corner);
            }
            if (normal(corners, size, 0) != 0 || normal(corners, size, 1) != 0 || normal(corners, size, 2) != 0) {
                size += TRIANGLE;
            }
        }
        tree = new BoxTree(Arrays.copyOf(corners, size));
    }

    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        if (!Rays.isCast(origin, direction, maxDistance, layers)) {
            return false;
        }
        double perX = 1.0 / direction.x(), perY = 1.0 / direction.y(), perZ = 1.0 / direction.z();
        double nearest = Rays.reach(maxDistance);
        int found = -1;
        int node = BoxTree.ROOT;
        while (node != BoxTree.DONE) {
            boolean touched = tree.touches(node, origin, nearest, perX, perY, perZ);
            if (touched && !tree.isLeaf(node)) {
                node = tree.nearChild(node, direction);
                continue;
            }
            for (int triangle = tree.start(node); touched && triangle < tree.end(node); triangle++) {
                double distance = distance(triangle * TRIANGLE, origin, direction);
                if (distance <= nearest) {
                    nearest = distance;
                    found = triangle;
                }
            }
            node = tree.after(node, direction);
        }
        if (found >= 0) {
            record(found * TRIANGLE, nearest, direction, dest);
        }
        return found >= 0;
    }

    private double distance(int at, Vector3fc origin, Vector3fc direction) {
        float[] t = tree.triangles;
        double x = origin.x(), y = origin.y(), z = origin.z();
        return Rays.toTriangle(
                direction,
                t[at] - x,
                t[at + 1] - y,
                t[at + 2] - z,
                t[at + 3] - x,
                t[at + 4] - y,
                t[at + 5] - z,
                t[at + 6] - x,
                t[at + 7] - y,
                t[at + 8] - z);
    }

    private void record(int at, double distance, Vector3fc direction, GroundHit dest) {
        float[] t = tree.triangles;
        double x = normal(t, at, 0), y = normal(t, at, 1), z = normal(t, at, 2);
        int side = x * direction.x() + y * direction.y() + z * direction.z() > 0 ? -1 : 1;
        Rays.record(distance, side * x, side * y, side * z, dest);
    }

    /** One component of the cross product of the triangle's two edges from its first corner. */
    private static double normal(float[] t, int at, int axis) {
        int u = at + (axis + 1) % 3, v = at + (axis + 2) % 3;
        return ((double) t[u + 3] - t[u]) * ((double) t[v + 6] - t[v])
                - ((double) t[v + 3] - t[v]) * ((double) t[u + 6] - t[u]);
    }

    private static void copyVertex(float[] positions, int vertex, int triangle, float[] dest, int at) {
        if (vertex < 0 || vertex >= positions.length / 3) {
            throw new InputException("triangle " + triangle + " of the mesh uses vertex " + vertex + ", but there are "
                    + positions.length / 3 + " vertices");
        }
        for (int axis = 0; axis < 3; axis++) {
            dest[at + axis] = positions[3 * vertex + axis];
            if (!Float.isFinite(dest[at + axis])) {
                throw new InputException("vertex " + vertex + " of the mesh has the coordinate " + dest[at + axis]
                        + "; it must be finite");
            }
        }
    }
}
