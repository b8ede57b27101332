package dev.sinew.shape.fit;

import dev.sinew.clip.sampled.Filters;
import dev.sinew.math.Scalars;
import dev.sinew.shape.parts.Profile;
import java.util.Arrays;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Measures the outer surface of a cloud round a shaft. */
final class ProfileFit {
    /** Each cell of the profile is looked at in so many parts each way. Their median leaves out spikes and straps. */
    private static final int PARTS = 3;

    /** No radius is more than this many times the usual one: what reaches further is a horn or a coat's tail. */
    private static final float FARTHEST = 3.5f;

    private static final int ROWS = Profile.ROWS, COLUMNS = Profile.COLUMNS;

    private ProfileFit() {}

    /**
     * @param openStart with {@code openEnd}, whether the body goes on there, so that the cap is only rounded off
     */
    static Profile of(
            PartsBuilder parts, Cloud cloud, Vector3fc start, Vector3fc end, boolean openStart, boolean openEnd) {
        float[] outermost = outermost(parts, cloud, start, end);
        float[] radii = Filters.of(ROWS * COLUMNS, cell -> {
            float latitude = Profile.latitude(Math.floorDiv(cell, COLUMNS));
            return (openStart && latitude < 0) || (openEnd && latitude > 0)
                    ? Float.NaN
                    : Filters.median(Arrays.copyOfRange(outermost, cell * PARTS * PARTS, (cell + 1) * PARTS * PARTS));
        });
        float farthest = FARTHEST * Filters.median(radii);
        float[] filled = filled(Filters.of(radii.length, i -> Math.min(radii[i], farthest)));
        close(filled, 0, Profile.CAP_STEPS, openStart);
        close(filled, ROWS - 1, ROWS - 1 - Profile.CAP_STEPS, openEnd);
        return new Profile(filled);
    }

    /** For each part of each cell, how far its farthest point is from the shaft; NaN if it has none. */
    private static float[] outermost(PartsBuilder parts, Cloud cloud, Vector3fc start, Vector3fc end) {
        float length = start.distance(end);
        Vector3f axis = end.sub(start, new Vector3f()).div(length), front = parts.front(start, end);
        Vector3f side = axis.cross(front, new Vector3f()).mul(parts.handedness), offset = new Vector3f();
        float[] outermost = new float[ROWS * COLUMNS * PARTS * PARTS];
        Arrays.fill(outermost, Float.NaN);
        for (Vector3f point : cloud.points()) {
            float x = point.sub(start, offset).dot(side), y = offset.dot(axis), z = offset.dot(front);
            int row = (int) ((Profile.row(y, Vector3f.length(x, 0, z), length) + 0.5f) * PARTS);
            int column = (int) ((Profile.column(x, z) + 0.5f + COLUMNS) * PARTS) % (COLUMNS * PARTS);
            int at = ((row / PARTS * COLUMNS + column / PARTS) * PARTS + row % PARTS) * PARTS + column % PARTS;
            float distance = Vector3f.length(x, y - Scalars.clamp(y, 0, length), z);
            outermost[at] = outermost[at] > distance ? outermost[at] : distance;
        }
        return outermost;
    }

    /** With each hole given the median of its neighbours, from the rim inward. */
    private static float[] filled(float[] radii) {
        float[] filled = radii;
        for (int round = 0; round < ROWS + COLUMNS; round++) {
            float[] last = filled;
            filled =
                    Filters.of(radii.length, i -> Float.isNaN(last[i]) ? Filters.median(neighbours(last, i)) : last[i]);
        }
        return filled;
    }

    private static float[] neighbours(float[] radii, int cell) {
        int first = cell - cell % COLUMNS;
        return new float[] {
            radii[first + (cell + 1) % COLUMNS],
            radii[first + (cell + COLUMNS - 1) % COLUMNS],
            cell < COLUMNS ? Float.NaN : radii[cell - COLUMNS],
            cell + COLUMNS < radii.length ? radii[cell + COLUMNS] : Float.NaN
        };
    }

    /** Gives a pole one radius and, if the cap is open, rounds it off from its rim to the rim's least radius. */
    private static void close(float[] radii, int pole, int rim, boolean open) {
        int row = open ? rim : pole;
        float top = Filters.quantile(Arrays.copyOfRange(radii, row * COLUMNS, (row + 1) * COLUMNS), open ? 0 : 0.5f);
        for (int step = 0; step < (open ? Profile.CAP_STEPS : 1); step++) {
            int at = (pole + step * Integer.signum(rim - pole)) * COLUMNS;
            float share = Scalars.smoothstep(0, Profile.CAP_STEPS, step);
            for (int column = 0; column < COLUMNS; column++) {
                radii[at + column] = Scalars.lerp(top, radii[rim * COLUMNS + column], share * share);
            }
        }
    }
}
