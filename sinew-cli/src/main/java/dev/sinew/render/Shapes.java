package dev.sinew.render;

import dev.sinew.io.Meshes;
import dev.sinew.io.Triangles;
import java.util.Arrays;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** A growing list of triangles in scene space. Each corner has a position, a normal and a linear colour. */
final class Shapes {
    static final int POSITION = 0;
    static final int NORMAL = 3;
    static final int COLOUR = 6;
    private static final int CORNER = 9;
    private static final int SIDES = 12;
    private static final int BALL_RINGS = 8;
    /** Past this many triangles, rods go without their round ends, which are six sevenths of their memory. */
    private static final int MOST_ROUNDED = 100_000;
    /** Keeps white, which textured materials have, from vanishing into the background. */
    private static final float BRIGHTEST = 0.75f;

    private float[] data = new float[1 << 14];
    private int size;

    int count() {
        return size / (3 * CORNER);
    }

    Vector3f corner(int triangle, int corner, int attribute, Vector3f dest) {
        int at = (3 * triangle + corner) * CORNER + attribute;
        return dest.set(data[at], data[at + 1], data[at + 2]);
    }

    /** An attribute inside a triangle, where the second and third corners have these weights. */
    Vector3f blend(int triangle, float second, float third, int attribute, Vector3f dest) {
        int a = 3 * triangle * CORNER + attribute, b = a + CORNER, c = b + CORNER;
        float first = 1 - second - third;
        return dest.set(
                first * data[a] + second * data[b] + third * data[c],
                first * data[a + 1] + second * data[b + 1] + third * data[c + 1],
                first * data[a + 2] + second * data[b + 2] + third * data[c + 2]);
    }

    void facet(Vector3fc a, Vector3fc b, Vector3fc c, Vector3fc colour) {
        Vector3f normal = normal(a, b, c);
        add(a, normal, colour);
        add(b, normal, colour);
        add(c, normal, colour);
    }

    void ball(Vector3fc centre, float radius, Vector3fc colour) {
        Vector3f[][] normals = new Vector3f[BALL_RINGS + 1][SIDES];
        Vector3f[][] points = new Vector3f[BALL_RINGS + 1][SIDES];
        for (int ring = 0; ring <= BALL_RINGS; ring++) {
            double tilt = Math.PI * ring / BALL_RINGS;
            for (int side = 0; side < SIDES; side++) {
                normals[ring][side] = around(new Vector3f(1, 0, 0), new Vector3f(0, 0, 1), side)
                        .mul((float) Math.sin(tilt))
                        .add(0, (float) Math.cos(tilt), 0);
                points[ring][side] = new Vector3f(centre).fma(radius, normals[ring][side]);
            }
        }
        skin(points, normals, colour, colour);
    }

    /** A tapered rod with round ends, and a stripe on its {@code front} that shows how it is twisted. */
    void bone(Vector3fc from, Vector3fc to, Vector3fc front, float radius, Vector3fc colour, Vector3fc stripe) {
        Vector3f along = to.sub(from, new Vector3f());
        if (!(along.length() > 1e-3f * radius)) {
            return;
        }
        Vector3f side = along.normalize().cross(front, new Vector3f());
        if (!(side.length() > 1e-4f * front.length())) {
            side = perpendicular(along);
        }
        Vector3f ahead = side.normalize().cross(along, new Vector3f());
        Vector3f[][] normals = new Vector3f[8][SIDES];
        Vector3f[][] points = new Vector3f[8][SIDES];
        for (int ring = 0; ring < 8; ring++) {
            boolean atStart = ring < 4;
            double tilt = Math.PI / 6 * (atStart ? ring : ring - 1);
            for (int i = 0; i < SIDES; i++) {
                normals[ring][i] =
                        around(ahead, side, i).mul((float) Math.sin(tilt)).fma((float) -Math.cos(tilt), along);
                points[ring][i] =
                        new Vector3f(atStart ? from : to).fma(radius * (atStart ? 1 : 0.7f), normals[ring][i]);
            }
        }
        int cap = count() < MOST_ROUNDED ? 0 : 3;
        skin(Arrays.copyOfRange(points, cap, 8 - cap), Arrays.copyOfRange(normals, cap, 8 - cap), colour, stripe);
    }

    void meshes(Meshes meshes, Triangles posed) {
        float[] xyz = posed.positions();
        int[] indices = posed.indices();
        Vector3f[] points = new Vector3f[xyz.length / 3], normals = new Vector3f[xyz.length / 3];
        Arrays.setAll(points, i -> new Vector3f(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]));
        Arrays.setAll(normals, i -> new Vector3f());
        Vector3f[] facets = new Vector3f[indices.length / 3];
        Arrays.setAll(
                facets, i -> normal(points[indices[3 * i]], points[indices[3 * i + 1]], points[indices[3 * i + 2]]));
        for (int i = 0; i < indices.length; i++) {
            normals[indices[i]].add(facets[i / 3]);
        }
        Vector3f colour = new Vector3f(), brightest = new Vector3f(BRIGHTEST);
        for (int i = 0; i < indices.length; i++) {
            int vertex = indices[i];
            add(
                    points[vertex],
                    meshes.isSmooth(vertex) ? unit(normals[vertex]) : facets[i / 3],
                    meshes.colour(vertex, colour).min(brightest));
        }
    }

    /** Some unit vector at right angles to a unit vector. */
    static Vector3f perpendicular(Vector3fc direction) {
        return new Vector3f()
                .setComponent(direction.minComponent(), 1)
                .cross(direction)
                .normalize();
    }

    /** Joins rings of points. The first face of each ring is the stripe. */
    private void skin(Vector3f[][] points, Vector3f[][] normals, Vector3fc colour, Vector3fc stripe) {
        int[][] corners = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
        for (int ring = 0; ring + 1 < points.length; ring++) {
            for (int side = 0; side < SIDES; side++) {
                for (int[] step : corners) {
                    int r = ring + step[0], s = (side + step[1]) % SIDES;
                    add(points[r][s], normals[r][s], side == 0 ? stripe : colour);
                }
            }
        }
    }

    private static Vector3f around(Vector3fc ahead, Vector3fc side, int step) {
        double angle = 2 * Math.PI * (step - 0.5) / SIDES;
        return ahead.mul((float) Math.cos(angle), new Vector3f()).fma((float) Math.sin(angle), side);
    }

    private static Vector3f normal(Vector3fc a, Vector3fc b, Vector3fc c) {
        return unit(b.sub(a, new Vector3f()).cross(c.sub(a, new Vector3f())));
    }

    private static Vector3f unit(Vector3f vector) {
        return vector.lengthSquared() > 0 ? vector.normalize() : vector;
    }

    private void add(Vector3fc position, Vector3fc normal, Vector3fc colour) {
        if (size + CORNER > data.length) {
            data = Arrays.copyOf(data, 2 * data.length);
        }
        put(position);
        put(normal);
        put(colour);
    }

    private void put(Vector3fc value) {
        data[size++] = value.x();
        data[size++] = value.y();
        data[size++] = value.z();
    }
}
