package dev.sinew.render;

import java.util.Arrays;
import org.joml.Matrix4fc;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector4f;

/** For each pixel, the nearest triangle of some {@link Shapes} and the place on it. */
final class Raster {
    final Shapes shapes;
    final int width;
    final int height;
    /** In scene units; infinite where nothing is drawn. */
    final float[] depths;

    private final int[] triangles;
    private final float[] seconds;
    private final float[] thirds;

    /** {@code projection} takes a point to (column × w, row × w, depth, w). */
    Raster(Shapes shapes, Matrix4fc projection, int width, int height) {
        this.shapes = shapes;
        this.width = width;
        this.height = height;
        depths = new float[width * height];
        triangles = new int[depths.length];
        seconds = new float[depths.length];
        thirds = new float[depths.length];
        Arrays.fill(depths, Float.POSITIVE_INFINITY);
        Vector4f[] corners = {new Vector4f(), new Vector4f(), new Vector4f()};
        Vector3f point = new Vector3f();
        for (int triangle = 0; triangle < shapes.count(); triangle++) {
            for (int i = 0; i < 3; i++) {
                corners[i]
                        .set(shapes.corner(triangle, i, Shapes.POSITION, point), 1)
                        .mul(projection);
            }
            fill(triangle, corners[0], corners[1], corners[2]);
        }
    }

    boolean covers(int pixel) {
        return depths[pixel] < Float.POSITIVE_INFINITY;
    }

    Vector3f colour(int pixel, Vector3f dest) {
        return shapes.colour(triangles[pixel], seconds[pixel], thirds[pixel], dest);
    }

    Vector3f attribute(int pixel, int attribute, Vector3f dest) {
        return shapes.blend(triangles[pixel], seconds[pixel], thirds[pixel], attribute, dest);
    }

    /**
     * Works in homogeneous coordinates: the inverse of the corners' (x, y, w) matrix takes a pixel to weights that are
     * right in perspective, and all positive only in front of the eye, so nothing needs clipping.
     */
    private void fill(int triangle, Vector4f a, Vector4f b, Vector4f c) {
        int left = 0, right = width - 1, top = 0, bottom = height - 1;
        if (a.w > 0 && b.w > 0 && c.w > 0) {
            left = Math.max(left, (int) least(a.x / a.w, b.x / b.w, c.x / c.w));
            right = Math.min(right, (int) most(a.x / a.w, b.x / b.w, c.x / c.w));
            top = Math.max(top, (int) least(a.y / a.w, b.y / b.w, c.y / c.w));
            bottom = Math.min(bottom, (int) most(a.y / a.w, b.y / b.w, c.y / c.w));
        } else if (!(most(a.w, b.w, c.w) > 0) || isBesideTheView(a, b, c)) {
            return;
        }
        Vector3d edgeA = edge(b, c), edgeB = edge(c, a), edgeC = edge(a, b);
        double scale = 1 / edgeA.dot(a.x, a.y, a.w);
        if (!Double.isFinite(scale)) {
            return;
        }
        for (int row = top; row <= bottom; row++) {
            for (int column = left; column <= right; column++) {
                double first = scale * (edgeA.x * (column + 0.5) + edgeA.y * (row + 0.5) + edgeA.z);
                double second = scale * (edgeB.x * (column + 0.5) + edgeB.y * (row + 0.5) + edgeB.z);
                double third = scale * (edgeC.x * (column + 0.5) + edgeC.y * (row + 0.5) + edgeC.z);
                if (first < 0 || second < 0 || third < 0) {
                    continue;
                }
                double w = 1 / (first + second + third);
                float depth = (float) (w * (first * a.z + second * b.z + third * c.z));
                int pixel = row * width + column;
                if (depth < depths[pixel] && !shapes.isHole(triangle, (float) (w * second), (float) (w * third))) {
                    depths[pixel] = depth;
                    triangles[pixel] = triangle;
                    seconds[pixel] = (float) (w * second);
                    thirds[pixel] = (float) (w * third);
                }
            }
        }
    }

    private boolean isBesideTheView(Vector4f a, Vector4f b, Vector4f c) {
        return most(a.x, b.x, c.x) < 0
                || most(a.y, b.y, c.y) < 0
                || least(a.x - width * a.w, b.x - width * b.w, c.x - width * c.w) > 0
                || least(a.y - height * a.w, b.y - height * b.w, c.y - height * c.w) > 0;
    }

    private static Vector3d edge(Vector4f from, Vector4f to) {
        return new Vector3d(from.x, from.y, from.w).cross(to.x, to.y, to.w);
    }

    private static float least(float a, float b, float c) {
        return Math.min(a, Math.min(b, c));
    }

    private static float most(float a, float b, float c) {
        return Math.max(a, Math.max(b, c));
    }
}
