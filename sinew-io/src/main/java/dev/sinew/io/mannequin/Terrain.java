package dev.sinew.io.mannequin;

import static dev.sinew.io.mannequin.Puppet.wave;

import dev.sinew.math.Scalars;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.joml.Vector3f;

/** The demo's ground: one grid of heights, as a mesh and as a rig file's heightfield. */
final class Terrain {
    private static final float SPACING = 0.25f;
    private static final float FIRST_X = -2;
    private static final float FIRST_Z = -1.5f;
    private static final int COLUMNS = 17;
    private static final int ROWS = 53;

    /** Whole millimetres, so that the rig file can state them exactly. */
    private final int[][] heights = new int[ROWS][COLUMNS];

    Terrain() {
        Random random = new Random(1);
        for (int row = 0; row < ROWS; row++) {
            for (int column = 0; column < COLUMNS; column++) {
                float x = FIRST_X + column * SPACING;
                float z = FIRST_Z + row * SPACING;
                float hills = 0.17f * (1 - wave(z / 5.2f + 0.05f * x));
                float camber = 0.13f * wave(x / 3.2f - 0.25f) * wave(z / 4.3f - 0.1f);
                float bumps = 0.035f * wave(z / 1.5f + 0.3f * x) * wave(x / 1.3f + 0.1f);
                heights[row][column] =
                        Math.round(1000 * (hills + camber + bumps + 0.024f * (random.nextFloat() - 0.5f)));
            }
        }
    }

    /** Split as a heightfield is. It has no normals, which glTF draws as facets. */
    Mesh mesh() {
        Mesh mesh = new Mesh();
        Mesh.Part part = mesh.part(Finish.GROUND);
        Random random = new Random(2);
        for (int row = 0; row < ROWS; row++) {
            for (int column = 0; column < COLUMNS; column++) {
                float height = heights[row][column] / 1000f;
                int here = part.points.size();
                part.points.add(new Vector3f(FIRST_X + column * SPACING, height, FIRST_Z + row * SPACING));
                part.colours.add(new Vector3f(0.09f, 0.19f, 0.08f)
                        .lerp(new Vector3f(0.40f, 0.37f, 0.18f), Scalars.smoothstep(-0.1f, 0.45f, height))
                        .mul(0.9f + 0.2f * random.nextFloat()));
                if (row + 1 < ROWS && column + 1 < COLUMNS) {
                    int opposite = here + COLUMNS + 1;
                    part.corners.addAll(List.of(here, here + COLUMNS, opposite, here, opposite, here + 1));
                }
            }
        }
        return mesh;
    }

    /** The value of a rig file's {@code heightfield}. */
    String json() {
        StringJoiner rows = new StringJoiner(",\n");
        for (int[] row : heights) {
            StringJoiner line = new StringJoiner(", ", "        [", "]");
            for (int height : row) {
                line.add(BigDecimal.valueOf(height, 3).toPlainString());
            }
            rows.add(line.toString());
        }
        return "{\n      \"origin\": [%s, 0, %s],\n      \"spacing\": %s,\n      \"rows\": [\n%s\n      ]\n    }"
                .formatted(FIRST_X, FIRST_Z, SPACING, rows);
    }
}
