package dev.sinew.ground;

import org.joml.Vector3fc;

/** Rays against triangles and boxes. Coordinates are doubles, measured from the ray's origin. */
final class Rays {
    static final double MISS = Double.POSITIVE_INFINITY;
    /** Far above a double's rounding and far below a float's. */
    static final double MARGIN = 1e-10;

    private Rays() {}

    /** Whether a ray can find anything on layer 0. */
    static boolean isCast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers) {
        return (layers & 1) != 0
                && maxDistance >= 0
                && origin.isFinite()
                && direction.isFinite()
                && direction.lengthSquared() > 0;
    }

    /** The longest distance that rounds to a float within {@code maxDistance}. */
    static double reach(float maxDistance) {
        float finite = Math.min(maxDistance, Float.MAX_VALUE);
        return Math.nextDown(finite + 0.5 * Math.ulp(finite));
    }

    /**
     * The later of {@code after} and when the ray enters the slab from {@code low} to {@code high}. A ray that runs in
     * a face of the slab gives NaN, which the comparison ignores.
     *
     * @param inverse one over the direction's component across the slab
     */
    static double enter(double after, double low, double high, double inverse) {
        double distance = (inverse < 0 ? high : low) * inverse;
        return distance > after ? distance : after;
    }

    /** The earlier of {@code before} and when the ray leaves the slab, put off a little so that a graze counts. */
    static double leave(double before, double low, double high, double inverse) {
        double distance = (inverse < 0 ? low : high) * inverse * (1 + MARGIN);
        return distance < before ? distance : before;
    }

    /** The distance along the ray to either side of the triangle a, b, c, or {@link #MISS}. */
    static double toTriangle(
            Vector3fc direction,
            double ax,
            double ay,
            double az,
            double bx,
            double by,
            double bz,
            double cx,
            double cy,
            double cz) {
        float x = direction.x(), y = direction.y(), z = direction.z();
        if (Math.abs(y) >= Math.abs(x) && Math.abs(y) >= Math.abs(z)) {
            return alongZ(z, x, y, az, ax, ay, bz, bx, by, cz, cx, cy);
        }
        return Math.abs(x) >= Math.abs(z)
                ? alongZ(y, z, x, ay, az, ax, by, bz, bx, cy, cz, cx)
                : alongZ(x, y, z, ax, ay, az, bx, by, bz, cx, cy, cz);
    }

    /**
     * Woop, Benthin and Wald's watertight test, for a ray that runs mostly along Z. Each corner is sheared onto a plane
     * where the ray is the point (0, 0). A corner lands on the same spot for every triangle that has it, and rounding
     * cannot turn an edge's sign, so no ray slips between neighbours.
     */
    private static double alongZ(
            double x,
            double y,
            double z,
            double ax,
            double ay,
            double az,
            double bx,
            double by,
            double bz,
            double cx,
            double cy,
            double cz) {
        double au = ax * z - az * x, av = ay * z - az * y;
        double bu = bx * z - bz * x, bv = by * z - bz * y;
        double cu = cx * z - cz * x, cv = cy * z - cz * y;
        double a = bu * cv - bv * cu, b = cu * av - cv * au, c = au * bv - av * bu;
        if ((a < 0 || b < 0 || c < 0) && (a > 0 || b > 0 || c > 0)) {
            return MISS;
        }
        double distance = (a * az + b * bz + c * cz) / ((a + b + c) * z);
        // A ray that starts on the surface finds it, whichever way rounding falls.
        return distance >= -MARGIN * (Math.abs(az) + Math.abs(bz) + Math.abs(cz)) ? Math.max(0, distance) : MISS;
    }

    /** Records a hit with a normal of any size that a double holds. */
    static void record(double distance, double x, double y, double z, GroundHit dest) {
        double scale = 1 / Math.sqrt(x * x + y * y + z * z);
        dest.setUnit((float) distance, (float) (x * scale), (float) (y * scale), (float) (z * scale));
    }
}
