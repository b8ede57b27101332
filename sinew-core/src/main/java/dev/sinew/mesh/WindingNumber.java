package dev.sinew.mesh;

import dev.sinew.Internal;
import dev.sinew.math.Trig;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The generalised winding number of points against posed triangles: the solid angle that they cover, over 4π. It is 1
 * inside a closed surface and 0 outside, and stays near those where the surface has holes or loose layers.
 *
 * <p>The triangles are in a balanced tree, and a node that is far from the point counts as one small flat patch (Barill
 * and others, "Fast winding numbers for soups and clouds", 2018). The tree is sorted once, and refitted to each pose.
 * Immutable, so long as the caller leaves the positions alone.
 */
@Internal
public final class WindingNumber {
    private static final int MOST_IN_LEAF = 4;
    /** A node is far beyond this many of its radii. The result is then within about 0.03 of the exact sum. */
    private static final float FAR = 2;
    /** Node n has the children 2n and 2n + 1. */
    private static final int ROOT = 1;
    /** A node's floats: its centre of area, the sum of its triangles' normals times their areas, and so on. */
    private static final int CENTRE = 0, NORMAL = 3, AREA = 6, RADIUS = 7, NODE = 8;

    /** Three vertices for each triangle, leaf by leaf. */
    private final int[] corners;

    private final float[] positions;
    private final int leaves;
    private final float[] nodes;

    private WindingNumber(int[] corners, float[] positions) {
        this.corners = corners;
        this.positions = positions;
        leaves = leavesFor(corners.length / 3);
        nodes = new float[2 * leaves * NODE];
        for (int node = 2 * leaves - 1; node >= ROOT; node--) {
            if (node >= leaves) {
                fitLeaf(node);
            } else {
                fitParent(node);
            }
        }
    }

    /**
     * Sorts triangles into a tree, in a typical pose.
     *
     * @param triangles three vertices each, counter-clockwise from outside
     * @param positions x, y and z for each vertex; kept, not copied
     */
    public static WindingNumber of(int[] triangles, float[] positions) {
        int count = triangles.length / 3;
        Vector3f[] centres = new Vector3f[count];
        Arrays.setAll(
                centres,
                i -> vertex(positions, triangles[3 * i], new Vector3f())
                        .add(vertex(positions, triangles[3 * i + 1], new Vector3f()))
                        .add(vertex(positions, triangles[3 * i + 2], new Vector3f())));
        Integer[] order = IntStream.range(0, count).boxed().toArray(Integer[]::new);
        for (int node = ROOT; node < leavesFor(count); node++) {
            int from = boundary(node, 0, count), to = boundary(node, 1, count);
            Vector3f low = new Vector3f(Float.MAX_VALUE), high = new Vector3f(-Float.MAX_VALUE);
            for (int i = from; i < to; i++) {
                low.min(centres[order[i]]);
                high.max(centres[order[i]]);
            }
            int axis = high.sub(low).maxComponent();
            Arrays.sort(order, from, to, Comparator.comparingDouble(triangle -> centres[triangle].get(axis)));
        }
        int[] corners = new int[3 * count];
        Arrays.setAll(corners, i -> triangles[3 * order[i / 3] + i % 3]);
        return new WindingNumber(corners, positions);
    }

    /** The same triangles with their vertices elsewhere, in time that is linear in their number. */
    public WindingNumber posed(float[] positions) {
        return new WindingNumber(corners, positions);
    }

    /** Negative inside a surface that is inside out, and 2 where two solids overlap. It allocates nothing. */
    public float at(Vector3fc point) {
        return solidAngle(ROOT, point.x(), point.y(), point.z()) / (4 * Trig.PI);
    }

    private float solidAngle(int node, float x, float y, float z) {
        int at = node * NODE;
        float dx = nodes[at + CENTRE] - x, dy = nodes[at + CENTRE + 1] - y, dz = nodes[at + CENTRE + 2] - z;
        float distance = Vector3f.length(dx, dy, dz);
        if (distance > FAR * nodes[at + RADIUS]) {
            float facing = dx * nodes[at + NORMAL] + dy * nodes[at + NORMAL + 1] + dz * nodes[at + NORMAL + 2];
            return facing / (distance * distance * distance);
        }
        if (node < leaves) {
            return solidAngle(2 * node, x, y, z) + solidAngle(2 * node + 1, x, y, z);
        }
        float sum = 0;
        for (int i = firstCorner(node, 0), end = firstCorner(node, 1); i < end; i += 3) {
            sum += triangleAngle(3 * corners[i], 3 * corners[i + 1], 3 * corners[i + 2], x, y, z);
        }
        return sum;
    }

    /** Van Oosterom and Strackee's formula, with a, b and c from the point to the corners. */
    private float triangleAngle(int a, int b, int c, float x, float y, float z) {
        float ax = positions[a] - x, ay = positions[a + 1] - y, az = positions[a + 2] - z;
        float bx = positions[b] - x, by = positions[b + 1] - y, bz = positions[b + 2] - z;
        float cx = positions[c] - x, cy = positions[c + 1] - y, cz = positions[c + 2] - z;
        float toA = Vector3f.length(ax, ay, az), toB = Vector3f.length(bx, by, bz), toC = Vector3f.length(cx, cy, cz);
        float triple = ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx);
        float ab = ax * bx + ay * by + az * bz, bc = bx * cx + by * cy + bz * cz, ca = cx * ax + cy * ay + cz * az;
        return 2 * Trig.atan2(triple, toA * toB * toC + ab * toC + bc * toA + ca * toB);
    }

    private void fitLeaf(int node) {
        int from = firstCorner(node, 0), to = firstCorner(node, 1);
        if (from == to) {
            return;
        }
        Vector3f a = new Vector3f(), b = new Vector3f(), c = new Vector3f();
        Vector3f centre = vertex(positions, corners[from], new Vector3f()), normal = new Vector3f();
        float area = 0, radius = 0;
        for (int i = from; i < to; i += 3) {
            vertex(positions, corners[i], a);
            vertex(positions, corners[i + 1], b).sub(a);
            vertex(positions, corners[i + 2], c).sub(a);
            a.fma(1 / 3f, b).fma(1 / 3f, c);
            normal.add(b.cross(c).mul(0.5f));
            float own = b.length();
            area += own;
            centre.lerp(a, area > 0 ? own / area : 0);
        }
        for (int i = from; i < to; i++) {
            radius = Math.max(radius, vertex(positions, corners[i], a).distance(centre));
        }
        for (int axis = 0; axis < 3; axis++) {
            nodes[node * NODE + CENTRE + axis] = centre.get(axis);
            nodes[node * NODE + NORMAL + axis] = normal.get(axis);
        }
        nodes[node * NODE + AREA] = area;
        nodes[node * NODE + RADIUS] = radius;
    }

    private void fitParent(int node) {
        int at = node * NODE, left = 2 * at, right = left + NODE;
        float area = nodes[left + AREA] + nodes[right + AREA], share = area > 0 ? nodes[right + AREA] / area : 0;
        float apartSquared = 0;
        for (int axis = 0; axis < 3; axis++) {
            float step = nodes[right + CENTRE + axis] - nodes[left + CENTRE + axis];
            apartSquared += step * step;
            nodes[at + CENTRE + axis] = nodes[left + CENTRE + axis] + share * step;
            nodes[at + NORMAL + axis] = nodes[left + NORMAL + axis] + nodes[right + NORMAL + axis];
        }
        float apart = (float) Math.sqrt(apartSquared);
        nodes[at + AREA] = area;
        nodes[at + RADIUS] =
                Math.max(nodes[left + RADIUS] + share * apart, nodes[right + RADIUS] + (1 - share) * apart);
    }

    /** Where the corners of a node start or, with {@code next} 1, those of its neighbour. */
    private int firstCorner(int node, int next) {
        return 3 * boundary(node, next, corners.length / 3);
    }

    /** The nodes of one level have equal shares of the triangles. */
    private static int boundary(int node, int next, int triangles) {
        int inLevel = Integer.highestOneBit(node);
        return (int) ((long) (node - inLevel + next) * triangles / inLevel);
    }

    private static int leavesFor(int triangles) {
        int leaves = 1;
        while (leaves * MOST_IN_LEAF < triangles) {
            leaves *= 2;
        }
        return leaves;
    }

    private static Vector3f vertex(float[] positions, int vertex, Vector3f dest) {
        return dest.set(positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]);
    }
}
