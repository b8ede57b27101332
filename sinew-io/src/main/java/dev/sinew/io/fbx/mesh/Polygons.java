package dev.sinew.io.fbx.mesh;

import dev.sinew.InputException;
import dev.sinew.io.fbx.container.Node;
import java.util.Arrays;

/** A geometry's control points and polygons. A corner is one polygon's use of a point. */
final class Polygons {
    /** x, y, z in the file's space. */
    final double[] points;

    final int[] pointOfCorner;

    /** Polygon {@code p} has the corners from {@code starts[p]} up to {@code starts[p + 1]}. */
    final int[] starts;

    Polygons(Node geometry) {
        points = geometry.array("Vertices").doubles();
        pointOfCorner = geometry.array("PolygonVertexIndex").ints();
        int[] found = new int[pointOfCorner.length + 1];
        int count = 0;
        for (int corner = 0; corner < pointOfCorner.length; corner++) {
            // A polygon's last index has its bits flipped.
            if (pointOfCorner[corner] < 0 || corner == pointOfCorner.length - 1) {
                found[++count] = corner + 1;
            }
            pointOfCorner[corner] = Math.max(pointOfCorner[corner], ~pointOfCorner[corner]);
            if (pointOfCorner[corner] >= pointCount()) {
                throw new InputException(
                        "index " + pointOfCorner[corner] + " is outside the " + pointCount() + " vertices");
            }
        }
        starts = Arrays.copyOf(found, count + 1);
    }

    int pointCount() {
        return points.length / 3;
    }

    int count() {
        return starts.length - 1;
    }

    double coordinate(int corner, int axis) {
        return points[3 * pointOfCorner[corner] + axis];
    }
}
