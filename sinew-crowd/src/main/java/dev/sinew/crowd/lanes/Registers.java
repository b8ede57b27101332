package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.ROW;

import dev.sinew.crowd.lanes.Rows.Quat;
import dev.sinew.crowd.lanes.Rows.Vec;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * The rows that one stage's programs work in, and single lanes of them. All limbs share one set, so that
 * few rows have to stay in the cache.
 */
final class Registers {
    float[] values = new float[64 * ROW];

    private final Map<Float, Integer> constants = new HashMap<>();
    private int used;

    /** {@code count} new rows in a run. */
    int temporary(int count) {
        int first = used;
        used += count * ROW;
        if (used > values.length) {
            values = Arrays.copyOf(values, 2 * used);
        }
        return first;
    }

    int constant(float value) {
        return constants.computeIfAbsent(value, key -> {
            int row = temporary(1);
            fill(row, value);
            return row;
        });
    }

    void fill(int row, float value) {
        Arrays.fill(values, row, row + ROW, value);
    }

    Vec vector() {
        return Vec.at(temporary(3));
    }

    Quat rotation() {
        return Quat.at(temporary(4));
    }

    void fill(Vec rows, Vector3fc value) {
        fill(rows.x(), value.x());
        fill(rows.y(), value.y());
        fill(rows.z(), value.z());
    }

    boolean flag(int row, int lane) {
        return values[row + lane] > 0;
    }

    void set(int row, int lane, boolean flag) {
        values[row + lane] = flag ? 1 : 0;
    }

    void set(Vec rows, int lane, Vector3fc value) {
        values[rows.x() + lane] = value.x();
        values[rows.y() + lane] = value.y();
        values[rows.z() + lane] = value.z();
    }

    void set(Quat rows, int lane, Quaternionfc value) {
        values[rows.x() + lane] = value.x();
        values[rows.y() + lane] = value.y();
        values[rows.z() + lane] = value.z();
        values[rows.w() + lane] = value.w();
    }

    Vector3f get(Vec rows, int lane, Vector3f dest) {
        return dest.set(values[rows.x() + lane], values[rows.y() + lane], values[rows.z() + lane]);
    }

    Quaternionf get(Quat rows, int lane, Quaternionf dest) {
        return dest.set(
                values[rows.x() + lane], values[rows.y() + lane], values[rows.z() + lane], values[rows.w() + lane]);
    }
}
