package dev.sinew.shape.parts;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import org.joml.Vector3f;

/**
 * The radius of a {@link Capsule} in each direction, as a table. A <i>row</i> goes from the pole at the capsule's start
 * over its cap, along its shaft and over the other cap to the pole at its end. A <i>column</i> goes round the shaft,
 * from the front toward the body's left or, on a limb, the way that the front turns about the shaft. Immutable.
 */
public final class Profile {
    /** Steps from a pole to the shaft, and along the shaft. */
    public static final int CAP_STEPS = 4, SHAFT_STEPS = 3;

    public static final int ROWS = 2 * CAP_STEPS + SHAFT_STEPS + 1, COLUMNS = 16;

    /** In radians: of a row on a cap, and of a column. */
    public static final float ROW_ANGLE = Trig.PI / 2 / CAP_STEPS, COLUMN_ANGLE = 2 * Trig.PI / COLUMNS;

    /** Rows and columns at which {@link #largest} tells directions apart: three bands of rows, and eight sectors. */
    private static final int[] BANDS = {0, CAP_STEPS, CAP_STEPS + SHAFT_STEPS, ROWS - 1};

    private static final int SECTORS = 8, SECTOR_COLUMNS = COLUMNS / SECTORS;

    /** No radius is larger. */
    public final float largest;

    private final float[] largestBySector;

    private final float[] radii;

    /** The control points of a quadratic B-spline, whose slope is continuous, so that what slides on it does not jerk. */
    private final float[] controls;

    /** From the radii, row by row. */
    public Profile(float[] radii) {
        this.radii = radii.clone();
        controls = radii.clone();
        // A spline falls short of its control points; adding the shortfall once takes it nearly through the radii.
        float[] corrected = Filters.of(
                radii.length,
                i -> Math.max(
                        radii[i] / 2, 2 * radii[i] - at(Math.floorDiv(i, COLUMNS), i % COLUMNS, new Vector3f()).x));
        System.arraycopy(corrected, 0, controls, 0, controls.length);
        largest = Filters.quantile(controls, 1);
        largestBySector = Filters.of(SECTORS * (BANDS.length - 1), i -> largestIn(i / SECTORS, i % SECTORS));
    }

    private float largestIn(int band, int sector) {
        float most = 0;
        Vector3f sample = new Vector3f();
        for (int halves = 2 * BANDS[band]; halves <= 2 * BANDS[band + 1]; halves++) {
            for (int step = 0; step <= 2 * SECTOR_COLUMNS; step++) {
                most = Math.max(most, at(halves / 2f, sector * SECTOR_COLUMNS + step / 2f, sample).x);
            }
        }
        return most;
    }

    /** About the largest radius near a direction, with no trigonometry. {@code beyond} is how far past the shaft's ends. */
    public float largest(float side, float beyond, float front) {
        int quadrant = side >= 0 ? (front >= 0 ? 0 : 1) : (front < 0 ? 2 : 3);
        boolean second = (Math.abs(side) > Math.abs(front)) == (quadrant % 2 == 0);
        return largestBySector[(beyond < 0 ? 0 : beyond == 0 ? 1 : 2) * SECTORS + 2 * quadrant + (second ? 1 : 0)];
    }

    /** An elliptical section with these half axes, which grow by {@code taper} from start to end, and round caps. */
    public static Profile elliptical(float side, float front, float taper) {
        return new Profile(Filters.of(ROWS * COLUMNS, i -> {
            int row = i / COLUMNS;
            float angle = i % COLUMNS * COLUMN_ANGLE, out = Trig.cos(latitude(row));
            float x = out * Trig.sin(angle) / side, z = out * Trig.cos(angle) / front;
            float y = Trig.sin(latitude(row)) / Math.min(side, front);
            return Scalars.lerp(1, taper, alongShaft(row)) / Vector3f.length(x, y, z);
        }));
    }

    /** The share of the shaft at which a row's rays start. */
    public static float alongShaft(float row) {
        return Scalars.clamp((row - CAP_STEPS) / SHAFT_STEPS, 0, 1);
    }

    /** How far a row's rays tilt toward the end, from -π/2 to π/2. */
    public static float latitude(float row) {
        return (row - Scalars.clamp(row, CAP_STEPS, CAP_STEPS + SHAFT_STEPS)) * ROW_ANGLE;
    }

    /** The row of a point that is so far along a shaft from its start, and so far out from its line. */
    public static float row(float along, float out, float length) {
        if (along < 0) {
            return CAP_STEPS + Trig.atan2(along, out) / ROW_ANGLE;
        }
        return along < length
                ? CAP_STEPS + SHAFT_STEPS * along / length
                : CAP_STEPS + SHAFT_STEPS + Trig.atan2(along - length, out) / ROW_ANGLE;
    }

    /** The column of a point that is so far to the side and to the front, from -8 to 8. */
    public static float column(float side, float front) {
        return Trig.atan2(side, front) / COLUMN_ANGLE;
    }

    public float radius(int row, int column) {
        return radii[row * COLUMNS + column];
    }

    /** Gives the radius as x, and its change for each row and column as y and z. */
    public Vector3f at(float row, float column, Vector3f dest) {
        int nearestRow = Math.round(row), nearestColumn = Math.round(column);
        float v = row - nearestRow, u = column - nearestColumn;
        dest.zero();
        for (int i = -1; i <= 1; i++) {
            int r = nearestRow + i, c = nearestColumn;
            if (r < 0 || r >= ROWS) {
                // Over a pole, the rows go on down the far side.
                r = r < 0 ? 1 : ROWS - 2;
                c += COLUMNS / 2;
            }
            float before = control(r, c - 1), middle = control(r, c), after = control(r, c + 1);
            float value = weight(-1, u) * before + weight(0, u) * middle + weight(1, u) * after;
            float slope = slope(-1, u) * before + slope(0, u) * middle + slope(1, u) * after;
            dest.add(weight(i, v) * value, slope(i, v) * value, weight(i, v) * slope);
        }
        return dest;
    }

    private float control(int row, int column) {
        return controls[row * COLUMNS + (column & (COLUMNS - 1))];
    }

    private static float weight(int neighbour, float t) {
        return neighbour == 0 ? 0.75f - t * t : (0.5f + neighbour * t) * (0.5f + neighbour * t) / 2;
    }

    private static float slope(int neighbour, float t) {
        return neighbour == 0 ? -2 * t : neighbour * 0.5f + t;
    }
}
