package dev.sinew.crowd.lanes;

import dev.sinew.crowd.block.Block;
import dev.sinew.crowd.simd.Window;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Rows through which scalar code and programs hand each other values, and single lanes of them. */
final class Table {
    /** Floats in a row: one for each character of a block. */
    static final int ROW = Block.SIZE;

    final Window window;
    private final float[] values;

    Table(int rows) {
        window = new Window(rows * ROW);
        values = window.array;
    }

    void clear(int row) {
        Arrays.fill(values, row * ROW, (row + 1) * ROW, 0);
    }

    /** Sets so many rows to another table's. */
    void copy(int row, Table from, int fromRow, int rows) {
        System.arraycopy(from.values, fromRow * ROW, values, row * ROW, rows * ROW);
    }

    /** The lanes whose flag is set. */
    int flags(int row) {
        int lanes = 0;
        for (int lane = 0; lane < ROW; lane++) {
            lanes |= flag(row, lane) ? 1 << lane : 0;
        }
        return lanes;
    }

    /** Sets the flag in these lanes, and clears it in the others. */
    void setFlags(int row, int lanes) {
        Arrays.fill(values, row * ROW, (row + 1) * ROW, 1);
        for (int left = ~lanes; left != 0; left &= left - 1) {
            set(row, Integer.numberOfTrailingZeros(left), 0);
        }
    }

    float get(int row, int lane) {
        return values[row * ROW + lane];
    }

    boolean flag(int row, int lane) {
        return get(row, lane) > 0;
    }

    Vector3f get(int row, int lane, Vector3f dest) {
        return dest.set(get(row, lane), get(row + 1, lane), get(row + 2, lane));
    }

    Quaternionf get(int row, int lane, Quaternionf dest) {
        return dest.set(get(row, lane), get(row + 1, lane), get(row + 2, lane), get(row + 3, lane));
    }

    void set(int row, int lane, float value) {
        values[row * ROW + lane] = value;
    }

    void set(int row, int lane, boolean flag) {
        set(row, lane, flag ? 1 : 0);
    }

    void set(int row, int lane, Vector3fc value) {
        set(row, lane, value.x(), value.y(), value.z());
    }

    void set(int row, int lane, float x, float y, float z) {
        set(row, lane, x);
        set(row + 1, lane, y);
        set(row + 2, lane, z);
    }

    void set(int row, int lane, Quaternionfc value) {
        set(row, lane, value.x());
        set(row + 1, lane, value.y());
        set(row + 2, lane, value.z());
        set(row + 3, lane, value.w());
    }
}
