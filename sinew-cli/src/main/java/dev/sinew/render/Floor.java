package dev.sinew.render;

import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Draws any {@link Ground} by probing it, as tiles that are fixed in the scene, so that sliding shows. */
final class Floor {
    /** Probes from the middle to the edge of what is seen. */
    private static final int PROBES = 36;

    private static final int PROBES_A_TILE = 4;

    private final Ground ground;
    private final Vector3fc up;
    private final Vector3fc down;
    private final Vector3fc east;
    private final Vector3fc north;
    private final float size;

    /** {@code size} is the character's, in scene units. */
    Floor(Ground ground, Vector3fc up, float size) {
        this.ground = ground;
        this.up = up;
        this.size = size;
        down = up.negate(new Vector3f());
        east = Shapes.perpendicular(up);
        north = up.cross(east, new Vector3f());
    }

    /** The ground below a point or, failing that, above it. */
    @Nullable
    Vector3f under(Vector3fc point) {
        GroundHit hit = new GroundHit();
        for (float above : new float[] {0.3f * size, 4 * size}) {
            Vector3f origin = new Vector3f(point).fma(above, up);
            if (ground.raycast(origin, down, 100 * size, Ground.ALL_LAYERS, hit)) {
                return origin.fma(hit.distance(), down);
            }
        }
        return null;
    }

    void draw(Vector3fc centre, float reach, Shapes shapes) {
        float step = reach / PROBES;
        long firstRow = Math.round((double) centre.dot(north) / step) - PROBES;
        long firstColumn = Math.round((double) centre.dot(east) / step) - PROBES;
        @Nullable Vector3f[][] points = new Vector3f[2 * PROBES + 1][2 * PROBES + 1];
        Vector3fc[] colours = {Palette.linear(Palette.LIGHT_TILE), Palette.linear(Palette.DARK_TILE)};
        for (int row = 0; row < points.length; row++) {
            for (int column = 0; column < points.length; column++) {
                Vector3f here = under(new Vector3f()
                        .fma(centre.dot(up), up)
                        .fma((firstRow + row) * step, north)
                        .fma((firstColumn + column) * step, east));
                points[row][column] = here;
                if (row == 0 || column == 0) {
                    continue;
                }
                Vector3f west = points[row][column - 1], south = points[row - 1][column];
                Vector3f opposite = points[row - 1][column - 1];
                if (here != null && west != null && south != null && opposite != null) {
                    long tile = Math.floorDiv(firstRow + row, PROBES_A_TILE)
                            + Math.floorDiv(firstColumn + column, PROBES_A_TILE);
                    shapes.facet(opposite, south, here, colours[Math.floorMod(tile, 2)]);
                    shapes.facet(opposite, here, west, colours[Math.floorMod(tile, 2)]);
                }
            }
        }
    }
}
