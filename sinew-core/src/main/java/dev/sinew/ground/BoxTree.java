package dev.sinew.ground;

import java.util.Arrays;
import org.joml.Vector3fc;

/**
 * A balanced tree of boxes over triangles, which it sorts leaf by leaf. Node 1 is the root and node n has the children
 * 2n and 2n + 1, so a walk needs no stack.
 */
final class BoxTree {
    /** Floats for each triangle: x, y, z of its three corners. */
    static final int TRIANGLE = 9;

    static final int ROOT = 1;
    /** Where a walk ends. */
    static final int DONE = 0;

    /** More triangles in a leaf make a smaller tree, but more tests for each ray. */
    private static final int MOST_IN_LEAF = 4;

    /** In the order of the leaves. */
    final float[] triangles;

    private final int count;
    private final int leaves;
    /** For each node, its lowest x, y, z and then its highest. */
    private final float[] boxes;
    /** For each inner node, the axis along which its children are ordered. */
    private final byte[] axes;

    BoxTree(float[] unsorted) {
        count = unsorted.length / TRIANGLE;
        leaves = Math.max(1, Integer.highestOneBit(Math.max(0, count - 1) / MOST_IN_LEAF) * 2);
        boxes = new float[2 * leaves * 6];
        axes = new byte[leaves];
        // The low half of each entry is a triangle; the high half is what it is being sorted by.
        long[] order = new long[count];
        Arrays.setAll(order, triangle -> triangle);
        for (int node = ROOT; node < 2 * leaves; node++) {
            enclose(node, order, unsorted);
            if (!isLeaf(node)) {
                split(node, order, unsorted);
            }
        }
        triangles = new float[unsorted.length];
        for (int i = 0; i < count; i++) {
            System.arraycopy(unsorted, (int) order[i] * TRIANGLE, triangles, i * TRIANGLE, TRIANGLE);
        }
    }

    boolean isLeaf(int node) {
        return node >= leaves;
    }

    /** The node's first triangle. */
    int start(int node) {
        return boundary(node, 0);
    }

    /** One past the node's last triangle. */
    int end(int node) {
        return boundary(node, 1);
    }

    /** The child that a ray in this direction comes to first. */
    int nearChild(int node, Vector3fc direction) {
        return 2 * node + (direction.get(axes[node]) < 0 ? 1 : 0);
    }

    /** Where a walk goes when it is done with this node and all below it. */
    int after(int node, Vector3fc direction) {
        int done = node;
        while (done != ROOT && done != nearChild(done / 2, direction)) {
            done /= 2;
        }
        return done == ROOT ? DONE : done ^ 1;
    }

    /** Whether a ray touches the node's box within {@code reach}; the last three are one over its direction. */
    boolean touches(int node, Vector3fc origin, double reach, double perX, double perY, double perZ) {
        double start = 0, end = reach * (1 + Rays.MARGIN);
        for (int axis = 0; axis < 3; axis++) {
            double from = origin.get(axis), inverse = axis == 0 ? perX : axis == 1 ? perY : perZ;
            double low = boxes[6 * node + axis] - from, high = boxes[6 * node + 3 + axis] - from;
            start = Rays.enter(start, low, high, inverse);
            end = Rays.leave(end, low, high, inverse);
        }
        return start <= end;
    }

    /** The nodes of one level share the triangles out evenly. */
    private int boundary(int node, int side) {
        int level = Integer.highestOneBit(node);
        return (int) (((long) (node - level + side) * count) >> Integer.numberOfTrailingZeros(level));
    }

    private void enclose(int node, long[] order, float[] corners) {
        Arrays.fill(boxes, 6 * node, 6 * node + 3, Float.POSITIVE_INFINITY);
        Arrays.fill(boxes, 6 * node + 3, 6 * node + 6, Float.NEGATIVE_INFINITY);
        for (int i = start(node), end = end(node); i < end; i++) {
            for (int part = 0; part < TRIANGLE; part++) {
                float value = corners[(int) order[i] * TRIANGLE + part];
                int low = 6 * node + part % 3;
                boxes[low] = Math.min(boxes[low], value);
                boxes[low + 3] = Math.max(boxes[low + 3], value);
            }
        }
    }

    /** Sorts along the axis on which the centres spread most; the box's longest may be so for one huge floor alone. */
    private void split(int node, long[] order, float[] corners) {
        int start = start(node), end = end(node);
        float widest = -1;
        for (int axis = 0; axis < 3; axis++) {
            float low = Float.POSITIVE_INFINITY, high = Float.NEGATIVE_INFINITY;
            for (int i = start; i < end; i++) {
                float centre = centre(corners, (int) order[i], axis);
                low = Math.min(low, centre);
                high = Math.max(high, centre);
            }
            if (high - low > widest) {
                widest = high - low;
                axes[node] = (byte) axis;
            }
        }
        for (int i = start; i < end; i++) {
            int bits = Float.floatToIntBits(centre(corners, (int) order[i], axes[node]));
            long rank = bits < 0 ? bits ^ Integer.MAX_VALUE : bits;
            order[i] = rank << Integer.SIZE | (int) order[i];
        }
        Arrays.sort(order, start, end);
    }

    private static float centre(float[] corners, int triangle, int axis) {
        int at = triangle * TRIANGLE + axis;
        return corners[at] / 3 + corners[at + 3] / 3 + corners[at + 6] / 3;
    }
}
