package dev.sinew.body;

import dev.sinew.solver.internal.SymmetricSystem;
import java.util.Arrays;

/**
 * One linear step of pull: the x that minimises |x|² + Σ d² / compliance, where d is how far a row times x lies
 * outside that row's range. The answer is unique, so it changes smoothly as rows become active and inactive.
 *
 * <p>A row has nine columns that all share, and three for the one group above the spine that it depends on.
 */
final class ConstraintSystem {
    private static final int SHARED = 9, COLUMNS = 12;
    /** The most changes of the active set in one step. */
    private static final int MAX_PIVOTS = 24;
    /** The first changes of the active set, in which all wrong rows change at once. */
    private static final int BLOCK_PIVOTS = 3;

    /** The answer, an entry for each of the {@link TrunkDofs#COUNT}. */
    final float[] step = new float[TrunkDofs.COUNT];

    private final float[][] rows;
    /** Where a row's last three columns lie among the degrees of freedom. */
    private final int[] groupDof;

    private final float[] low, high, compliance;
    /** 1 if the row is active at its low end, -1 at its high end, and 0 if it is slack. */
    private final int[] activeEnd;

    private final int[] active;
    private final double[] matrix, forces;
    private int count, activeCount;

    ConstraintSystem(int most) {
        rows = new float[most][COLUMNS];
        groupDof = new int[most];
        low = new float[most];
        high = new float[most];
        compliance = new float[most];
        activeEnd = new int[most];
        active = new int[most];
        matrix = new double[most * most];
        forces = new double[most];
    }

    void clear() {
        count = 0;
    }

    /** Adds a row, whose columns are then to be put in {@link #lastRow}. */
    void add(float from, float to, float rowCompliance) {
        low[count] = from;
        high[count] = to;
        compliance[count] = rowCompliance;
        activeEnd[count] = from > -1e-3f ? 1 : to < 1e-3f ? -1 : 0;
        count++;
    }

    float[] lastRow(int ownGroup) {
        groupDof[count - 1] = 3 * ownGroup + 3;
        return rows[count - 1];
    }

    /** Works out {@link #step}, and returns the sum of the forces that the rows exert. */
    float solve() {
        for (int pivot = 0; pivot < MAX_PIVOTS; pivot++) {
            solveActive();
            // Changing all wrong rows at once is quick but can cycle; changing only the first cannot.
            if (!updateActiveSet(pivot < BLOCK_PIVOTS)) {
                break;
            }
        }
        float sum = 0;
        for (int i = 0; i < activeCount; i++) {
            sum += Math.abs((float) forces[i]) * (low[active[i]] == high[active[i]] ? 0 : 1);
        }
        return sum;
    }

    /** With J the active rows and C their compliances: (J Jᵀ + C) f = bounds, and x = Jᵀ f. */
    private void solveActive() {
        int size = 0;
        for (int row = 0; row < count; row++) {
            if (activeEnd[row] != 0) {
                active[size++] = row;
            }
        }
        activeCount = size;
        for (int i = 0; i < size; i++) {
            int row = active[i];
            for (int k = 0; k <= i; k++) {
                matrix[i * size + k] = dot(row, active[k]);
            }
            matrix[i * size + i] += compliance[row];
            forces[i] = activeEnd[row] > 0 ? low[row] : high[row];
        }
        SymmetricSystem.solve(matrix, size, forces);
        Arrays.fill(step, 0);
        for (int i = 0; i < size; i++) {
            float[] row = rows[active[i]];
            float force = (float) forces[i];
            for (int column = 0; column < SHARED; column++) {
                step[column] += force * row[column];
            }
            int own = groupDof[active[i]];
            step[own] += force * row[9];
            step[own + 1] += force * row[10];
            step[own + 2] += force * row[11];
        }
    }

    private boolean updateActiveSet(boolean all) {
        boolean changed = false;
        for (int row = 0, i = 0; row < count && (all || !changed); row++) {
            int was = activeEnd[row];
            if (was == 0) {
                float value = timesStep(row);
                activeEnd[row] = value < low[row] - 1e-6f ? 1 : value > high[row] + 1e-6f ? -1 : 0;
            } else if (forces[i++] * was < 0 && low[row] != high[row]) {
                activeEnd[row] = 0;
            }
            changed |= activeEnd[row] != was;
        }
        return changed;
    }

    private float dot(int first, int second) {
        float[] a = rows[first], b = rows[second];
        float sum = (a[0] * b[0] + a[1] * b[1] + a[2] * b[2])
                + (a[3] * b[3] + a[4] * b[4] + a[5] * b[5])
                + (a[6] * b[6] + a[7] * b[7] + a[8] * b[8]);
        return groupDof[first] == groupDof[second] ? sum + (a[9] * b[9] + a[10] * b[10] + a[11] * b[11]) : sum;
    }

    private float timesStep(int index) {
        float[] row = rows[index];
        int own = groupDof[index];
        float sum = row[9] * step[own] + row[10] * step[own + 1] + row[11] * step[own + 2];
        for (int column = 0; column < SHARED; column++) {
            sum += row[column] * step[column];
        }
        return sum;
    }
}
