package dev.sinew.solver.internal;

import java.util.Arrays;

/**
 * Solves small positive definite systems. A matrix is its lower triangle, in rows {@code side} apart, and is used up.
 * The answer replaces the right-hand side, and is zero if rounding has left the matrix singular.
 */
public final class SymmetricSystem {
    private SymmetricSystem() {}

    /** The first three rows, by cofactors. */
    public static void solveThree(double[] m, int side, double[] x) {
        double a = m[0], b = m[side], c = m[side + 1], d = m[2 * side], e = m[2 * side + 1], f = m[2 * side + 2];
        double xx = c * f - e * e, xy = d * e - b * f, xz = b * e - c * d;
        double yy = a * f - d * d, yz = b * d - a * e, zz = a * c - b * b;
        double determinant = a * xx + b * xy + d * xz;
        double scale = determinant > 1e-200 ? 1 / determinant : 0;
        double u = x[0], v = x[1], w = x[2];
        x[0] = (xx * u + xy * v + xz * w) * scale;
        x[1] = (xy * u + yy * v + yz * w) * scale;
        x[2] = (xz * u + yz * v + zz * w) * scale;
    }

    /** All {@code side} rows, by elimination. */
    public static void solve(double[] m, int side, double[] x) {
        for (int pivot = 0; pivot < side; pivot++) {
            double diagonal = m[pivot * side + pivot];
            if (!(diagonal > 0)) {
                Arrays.fill(x, 0);
                return;
            }
            for (int row = pivot + 1; row < side; row++) {
                double factor = m[row * side + pivot] / diagonal;
                for (int i = pivot + 1; i <= row; i++) {
                    m[row * side + i] -= factor * m[i * side + pivot];
                }
                x[row] -= factor * x[pivot];
            }
        }
        for (int row = side - 1; row >= 0; row--) {
            for (int i = row + 1; i < side; i++) {
                x[row] -= m[i * side + row] * x[i];
            }
            x[row] /= m[row * side + row];
        }
    }
}
