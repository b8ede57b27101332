package dev.sinew.io.mannequin;

import dev.sinew.math.Trig;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A closed, smooth piece of a mesh: rings of points between two poles. */
final class Surface {
    private final List<Vector3f> points;
    private final int sides;

    /** {@code points} are a pole, rings of {@code sides} points each, and the other pole. */
    Surface(List<Vector3f> points, int sides) {
        this.points = points;
        this.sides = sides;
    }

    static Surface ball(Vector3fc centre, float radius, int sides) {
        return ellipsoid(centre, new Vector3f(radius), sides);
    }

    static Surface ellipsoid(Vector3fc centre, Vector3fc radii, int sides) {
        int bands = sides * 5 / 8;
        List<Vector3f> points = new ArrayList<>();
        points.add(new Vector3f(0, -1, 0));
        for (int ring = 1; ring < bands; ring++) {
            float rise = Trig.PI * ring / bands;
            for (int i = 0; i < sides; i++) {
                float turn = 2 * Trig.PI * i / sides;
                points.add(new Vector3f(Trig.cos(turn), 0, Trig.sin(turn))
                        .mul(Trig.sin(rise))
                        .sub(0, Trig.cos(rise), 0));
            }
        }
        points.add(new Vector3f(0, 1, 0));
        return new Surface(points, sides).map(point -> point.mul(radii).add(centre));
    }

    /** With each point moved; {@code move} is given a copy that it may change. */
    Surface map(UnaryOperator<Vector3f> move) {
        return new Surface(points.stream().map(Vector3f::new).map(move).toList(), sides);
    }

    List<Vector3f> points() {
        return points;
    }

    /** Indices of points, anticlockwise as seen from outside, even after mirroring. */
    List<int[]> triangles() {
        List<int[]> triangles = new ArrayList<>();
        int last = points.size() - 1;
        for (int i = 0; i < sides; i++) {
            int a = 1 + i;
            int b = 1 + (i + 1) % sides;
            triangles.add(new int[] {0, b, a});
            for (; a + sides < last; a += sides, b += sides) {
                triangles.add(new int[] {a, b, b + sides});
                triangles.add(new int[] {a, b + sides, a + sides});
            }
            triangles.add(new int[] {a, b, last});
        }
        float volume = 0;
        for (int[] triangle : triangles) {
            volume += areaNormal(triangle).dot(new Vector3f(points.get(triangle[0])).sub(points.get(0)));
        }
        if (volume < 0) {
            triangles.replaceAll(triangle -> new int[] {triangle[0], triangle[2], triangle[1]});
        }
        return triangles;
    }

    /** A unit normal for each point. */
    List<Vector3f> normals() {
        List<Vector3f> normals = points.stream().map(point -> new Vector3f()).toList();
        for (int[] triangle : triangles()) {
            Vector3f normal = areaNormal(triangle);
            for (int corner : triangle) {
                normals.get(corner).add(normal);
            }
        }
        normals.forEach(Vector3f::normalize);
        return normals;
    }

    private Vector3f areaNormal(int[] triangle) {
        Vector3f first = points.get(triangle[0]);
        return new Vector3f(points.get(triangle[1])).sub(first).cross(new Vector3f(points.get(triangle[2])).sub(first));
    }
}
