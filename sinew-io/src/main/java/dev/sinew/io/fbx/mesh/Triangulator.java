package dev.sinew.io.fbx.mesh;

/** Cuts polygons into triangles by clipping ears, so that a concave one keeps its outline. */
final class Triangulator {
    /** Clipping takes up to the cube of the corners. Past this many tests for each corner, the rest becomes a fan. */
    private static final int TESTS_PER_CORNER = 5_000;

    private final Polygons polygons;
    private double[] x = {}, y = {};
    private int[] next = {};
    private long testsLeft;

    Triangulator(Polygons polygons) {
        this.polygons = polygons;
    }

    /** Puts three corners for each of the polygon's triangles at {@code at}, and returns where they end. */
    int triangulate(int polygon, int[] dest, int at) {
        int first = polygons.starts[polygon], count = polygons.starts[polygon + 1] - first;
        if (count < 3) {
            return at;
        }
        flatten(first, count);
        testsLeft = (long) TESTS_PER_CORNER * count;
        int a = 0;
        for (int left = count, passed = 0; left >= 3; ) {
            int b = next[a], c = next[b];
            // A polygon that crosses itself may have no ear.
            if (left == 3 || passed == left || testsLeft < 0 || isEar(a, b, c)) {
                dest[at++] = first + a;
                dest[at++] = first + b;
                dest[at++] = first + c;
                next[a] = c;
                left--;
                passed = 0;
            } else {
                a = b;
                passed++;
            }
        }
        return at;
    }

    /** Drops the axis that the polygon faces most, such that it runs counter-clockwise. */
    private void flatten(int first, int count) {
        if (count > next.length) {
            x = new double[count];
            y = new double[count];
            next = new int[count];
        }
        int facing = 0;
        double largest = 0;
        for (int axis = 0; axis < 3 && count > 3; axis++) {
            double area = 0;
            for (int i = 0; i < count; i++) {
                int from = first + i, to = first + (i + 1) % count, u = (axis + 1) % 3, v = (axis + 2) % 3;
                area += (polygons.coordinate(from, u) - polygons.coordinate(to, u))
                        * (polygons.coordinate(from, v) + polygons.coordinate(to, v));
            }
            if (Math.abs(area) > Math.abs(largest)) {
                largest = area;
                facing = axis;
            }
        }
        for (int i = 0; i < count; i++) {
            x[i] = polygons.coordinate(first + i, (facing + 1) % 3);
            y[i] = polygons.coordinate(first + i, (facing + 2) % 3) * Math.signum(largest);
            next[i] = (i + 1) % count;
        }
    }

    private boolean isEar(int a, int b, int c) {
        testsLeft--;
        if (!(area(a, b, c) > 0)) {
            return false;
        }
        for (int p = next[c]; p != a; p = next[p], testsLeft--) {
            boolean inside = area(a, b, p) >= 0 && area(b, c, p) >= 0 && area(c, a, p) >= 0;
            if (inside && !coincide(p, a) && !coincide(p, b) && !coincide(p, c)) {
                return false;
            }
        }
        return true;
    }

    private boolean coincide(int a, int b) {
        return x[a] == x[b] && y[a] == y[b];
    }

    private double area(int a, int b, int c) {
        return (x[b] - x[a]) * (y[c] - y[a]) - (y[b] - y[a]) * (x[c] - x[a]);
    }
}
