package dev.sinew.render;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A growing list of triangles in scene space. Each corner has a position, a normal, a linear colour and perhaps a place in a texture. */
final class Shapes {
    static final int POSITION = 0;
    static final int NORMAL = 3;
    static final int COLOUR = 6;
    private static final int UV = 9;
    private static final int CORNER = 11;
    private static final int SIDES = 12;
    private static final int BALL_RINGS = 8;
    /** Past this many triangles, rods go without their round ends, which are six sevenths of their memory. */
    private static final int MOST_ROUNDED = 100_000;

    private float[] data = new float[1 << 14];
    /** By triangle, as far as the last that has one. */
    private final List<@Nullable Bitmap> bitmaps = new ArrayList<>();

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
        return dest.set(
                blend(triangle, second, third, attribute),
                blend(triangle, second, third, attribute + 1),
                blend(triangle, second, third, attribute + 2));
    }

    private float blend(int triangle, float second, float third, int offset) {
        int at = 3 * triangle * CORNER + offset;
        return (1 - second - third) * data[at] + second * data[at + CORNER] + third * data[at + 2 * CORNER];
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

    /** Gives the corner that was added last its place in a texture. */
    void texture(Bitmap bitmap, float u, float v) {
        data[size - CORNER + UV] = u;
        data[size - CORNER + UV + 1] = v;
        int triangle = (size - 1) / (3 * CORNER);
        while (bitmaps.size() <= triangle) {
            bitmaps.add(null);
        }
        bitmaps.set(triangle, bitmap);
    }

    /** The colour at a place in a triangle, with its texture. */
    Vector3f colour(int triangle, float second, float third, Vector3f dest) {
        blend(triangle, second, third, COLOUR, dest);
        Bitmap bitmap = bitmap(triangle);
        return bitmap == null
                ? dest
                : bitmap.tint(blend(triangle, second, third, UV), blend(triangle, second, third, UV + 1), dest);
    }

    /** Whether the triangle's texture cuts it away at this place. */
    boolean isHole(int triangle, float second, float third) {
        Bitmap bitmap = bitmap(triangle);
        return bitmap != null
                && bitmap.isHole(blend(triangle, second, third, UV), blend(triangle, second, third, UV + 1));
    }

    /** Moves, turns and evenly scales all that has been added. */
    void transform(Matrix4fc matrix) {
        Vector3f v = new Vector3f();
        for (int triangle = 0; triangle < count(); triangle++) {
            for (int i = 0; i < 3; i++) {
                int at = (3 * triangle + i) * CORNER;
                put(at + POSITION, matrix.transformPosition(corner(triangle, i, POSITION, v)));
                put(at + NORMAL, unit(matrix.transformDirection(corner(triangle, i, NORMAL, v))));
            }
        }
    }

    private @Nullable Bitmap bitmap(int triangle) {
        return triangle < bitmaps.size() ? bitmaps.get(triangle) : null;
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

    static Vector3f normal(Vector3fc a, Vector3fc b, Vector3fc c) {
        return unit(b.sub(a, new Vector3f()).cross(c.sub(a, new Vector3f())));
    }

    static Vector3f unit(Vector3f vector) {
        return vector.lengthSquared() > 0 ? vector.normalize() : vector;
    }

    /** Adds a corner; every three make a triangle. */
    void add(Vector3fc position, Vector3fc normal, Vector3fc colour) {
        if (size + CORNER > data.length) {
            data = Arrays.copyOf(data, 2 * data.length);
        }
        put(size + POSITION, position);
        put(size + NORMAL, normal);
        put(size + COLOUR, colour);
        size += CORNER;
    }

    private void put(int at, Vector3fc value) {
        data[at] = value.x();
        data[at + 1] = value.y();
        data[at + 2] = value.z();
    }
}
