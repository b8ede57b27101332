package dev.sinew.ground;

import dev.sinew.InputException;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Terrain as heights along Y on a square grid, on layer 0. Each cell is two triangles, split along the diagonal from
 * its corner (x, z) to (x + 1, z + 1). There is no ground outside the grid. Rays find it from either side, and its
 * normals point up. Immutable, so threads can share it.
 */
public final class HeightfieldGround implements Ground {
    /** How near to a cell, in cells, a ray must pass for its triangles to be tried. */
    private static final double NEAR = 1e-6;

    private final Vector3f corner;
    private final double spacing;
    private final double perSpacing;
    private final float[][] rows;
    private final int cellsX;
    private final int cellsZ;
    private final float lowest;
    private final float highest;

    /**
     * Copies the heights. The point {@code rows[z][x]} is at origin + (x × spacing, height, z × spacing).
     *
     * @param origin in world space
     * @param spacing between neighbouring heights, in world units
     * @param rows at least two rows, of the same length and at least two heights
     */
    public HeightfieldGround(Vector3fc origin, float spacing, float[][] rows) {
        if (!origin.isFinite()) {
            throw new InputException("a heightfield's origin must be finite");
        }
        if (!(spacing > 0 && Float.isFinite(spacing))) {
            throw new InputException("a heightfield's spacing is " + spacing + "; it must be finite and above 0");
        }
        if (rows.length < 2 || rows[0].length < 2) {
            throw new InputException("a heightfield needs at least two rows of two heights");
        }
        corner = new Vector3f(origin);
        this.spacing = spacing;
        perSpacing = 1.0 / spacing;
        this.rows = new float[rows.length][];
        cellsX = rows[0].length - 1;
        cellsZ = rows.length - 1;
        float low = rows[0][0], high = low;
        for (int z = 0; z < rows.length; z++) {
            this.rows[z] = checkedCopy(rows[z], z, cellsX + 1);
            for (float height : this.rows[z]) {
                low = Math.min(low, height);
                high = Math.max(high, height);
            }
        }
        lowest = low;
        highest = high;
    }

    /** Visits the cells under the ray, nearest first: each column along X, and in it each cell along Z. */
    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        if (!Rays.isCast(origin, direction, maxDistance, layers)) {
            return false;
        }
        double x0 = (double) corner.x - origin.x(), y0 = (double) corner.y - origin.y();
        double z0 = (double) corner.z - origin.z();
        double dx = direction.x(), dz = direction.z();
        if (dx == 0 && dz == 0) {
            double across = -x0 * perSpacing, along = -z0 * perSpacing;
            if (isClearOfEdges(across, along)) {
                return hitsVertically(across, along, y0, direction.y(), maxDistance, dest);
            }
        }
        double perX = 1 / dx, perY = 1.0 / direction.y(), perZ = 1 / dz;
        double reach = Rays.reach(maxDistance);
        double start = Rays.enter(0, y0 + lowest, y0 + highest, perY);
        start = Rays.enter(Rays.enter(start, x0, x0 + cellsX * spacing, perX), z0, z0 + cellsZ * spacing, perZ);
        double end = Rays.leave(reach * (1 + Rays.MARGIN), y0 + lowest, y0 + highest, perY);
        end = Rays.leave(Rays.leave(end, x0, x0 + cellsX * spacing, perX), z0, z0 + cellsZ * spacing, perZ);
        if (start > end) {
            return false;
        }
        int stepX = dx < 0 ? -1 : 1, stepZ = dz < 0 ? -1 : 1;
        int pastX = cell(end * dx - x0, stepX, cellsX) + stepX;
        for (int x = cell(start * dx - x0, -stepX, cellsX); x != pastX; x += stepX) {
            double left = x0 + x * spacing, right = x0 + (x + 1) * spacing;
            double from = Rays.enter(start, left, right, perX), to = Rays.leave(end, left, right, perX);
            if (from > to) {
                continue;
            }
            int pastZ = cell(to * dz - z0, stepZ, cellsZ) + stepZ;
            for (int z = cell(from * dz - z0, -stepZ, cellsZ); z != pastZ; z += stepZ) {
                if (hitsCell(x, z, x0, y0, z0, direction, reach, dest)) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public void raycastAll(RayBundle rays, int layers) {
        Vector3fc direction = rays.direction();
        boolean downward = direction.x() == 0 && direction.y() < 0 && direction.z() == 0 && (layers & 1) != 0;
        for (int ray = 0; ray < rays.size(); ray++) {
            double across = (rays.originX(ray) - (double) corner.x) * perSpacing;
            double along = (rays.originZ(ray) - (double) corner.z) * perSpacing;
            if (!(downward && isClearOfEdges(across, along) && answersDownward(across, along, rays, ray))) {
                rays.castAlone(ray, this, layers);
            }
        }
    }

    /** False for a ray that does not start clearly above the ground. */
    private boolean answersDownward(double across, double along, RayBundle rays, int ray) {
        int x = (int) across, z = (int) along;
        double u = across - x, v = along - z, riseX = riseX(x, z, u > v), riseZ = riseZ(x, z, u > v);
        double y0 = (double) corner.y - rays.originY(ray);
        float distance = (float) -(y0 + rows[z][x] + u * riseX + v * riseZ);
        if (!(distance > 0 && Float.isFinite(distance))) {
            return false;
        }
        rays.hit(ray, distance, (float) (-riseX * perSpacing), 1, (float) (-riseZ * perSpacing));
        return true;
    }

    /** Over a cell's width, in the triangle on the side of its back edge or in the other. */
    private double riseX(int x, int z, boolean back) {
        float[] row = rows[back ? z : z + 1];
        return (double) row[x + 1] - row[x];
    }

    private double riseZ(int x, int z, boolean back) {
        int column = back ? x + 1 : x;
        return (double) rows[z + 1][column] - rows[z][column];
    }

    /** Whether a place, in cells, is well within one triangle. On an edge, only the watertight test will do. */
    private boolean isClearOfEdges(double across, double along) {
        double u = across - (int) across, v = along - (int) along;
        return across < cellsX
                && along < cellsZ
                && u > NEAR
                && u < 1 - NEAR
                && v > NEAR
                && v < 1 - NEAR
                && Math.abs(u - v) > NEAR;
    }

    /** Feet ask straight down, where the triangle needs no search. */
    private boolean hitsVertically(
            double across, double along, double y0, float dy, float maxDistance, GroundHit dest) {
        int x = (int) across, z = (int) along;
        double u = across - x, v = along - z, riseX = riseX(x, z, u > v), riseZ = riseZ(x, z, u > v);
        double height = y0 + rows[z][x], distance = (height + u * riseX + v * riseZ) / dy;
        // A ray that starts on the surface finds it, whichever way rounding falls.
        if (distance < -Rays.MARGIN * (Math.abs(height) + Math.abs(riseX) + Math.abs(riseZ))
                || (float) distance > maxDistance) {
            return false;
        }
        Rays.record(Math.max(0, distance), -riseX, spacing, -riseZ, dest);
        return true;
    }

    /** The cell at a distance from the grid's corner; on a border, the one to the side that {@code lean} gives. */
    private int cell(double distance, int lean, int cells) {
        return Math.max(0, Math.min(cells - 1, (int) (distance / spacing + lean * NEAR)));
    }

    /** (x0, y0, z0) is the grid's corner as seen from the ray's origin. */
    private boolean hitsCell(
            int x, int z, double x0, double y0, double z0, Vector3fc direction, double reach, GroundHit dest) {
        double left = x0 + x * spacing, right = x0 + (x + 1) * spacing;
        double back = z0 + z * spacing, front = z0 + (z + 1) * spacing;
        double backLeft = y0 + rows[z][x], backRight = y0 + rows[z][x + 1];
        double frontLeft = y0 + rows[z + 1][x], frontRight = y0 + rows[z + 1][x + 1];
        double first =
                Rays.toTriangle(direction, left, backLeft, back, right, backRight, back, right, frontRight, front);
        double second =
                Rays.toTriangle(direction, left, backLeft, back, left, frontLeft, front, right, frontRight, front);
        if (Math.min(first, second) > reach) {
            return false;
        }
        if (first <= second) {
            Rays.record(first, backLeft - backRight, spacing, backRight - frontRight, dest);
        } else {
            Rays.record(second, frontLeft - frontRight, spacing, backLeft - frontLeft, dest);
        }
        return true;
    }

    private static float[] checkedCopy(float[] row, int z, int length) {
        if (row.length != length) {
            throw new InputException(
                    "row " + z + " of the heightfield has " + row.length + " heights, but row 0 has " + length);
        }
        for (int x = 0; x < length; x++) {
            if (!Float.isFinite(row[x])) {
                throw new InputException(
                        "height " + x + " in row " + z + " of the heightfield is " + row[x] + "; it must be finite");
            }
        }
        return row.clone();
    }
}
