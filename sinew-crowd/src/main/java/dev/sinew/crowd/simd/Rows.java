package dev.sinew.crowd.simd;

import dev.sinew.crowd.simd.Operation.Kind;

/**
 * A program's view of a {@link Window}: row 0 is at its start. A row is read when its value is used, so store to one only
 * after the last use of what it held.
 */
public final class Rows {
    private final Program program;
    private final int window;
    private final int length;
    private final Kind reading;

    Rows(Program program, int window, int length, Kind reading) {
        this.program = program;
        this.window = window;
        this.length = length;
        this.reading = reading;
    }

    public Value value(int row) {
        return program.leaf(reading, window, row * length);
    }

    public Vec vector(int row) {
        return new Vec(value(row), value(row + 1), value(row + 2));
    }

    public Quat rotation(int row) {
        return new Quat(vector(row), value(row + 3));
    }

    public void store(int row, Value value) {
        program.store(window, row * length, value);
    }

    public void store(int row, Vec vector) {
        store(row, vector.x());
        store(row + 1, vector.y());
        store(row + 2, vector.z());
    }

    public void store(int row, Quat rotation) {
        store(row, new Vec(rotation.x(), rotation.y(), rotation.z()));
        store(row + 3, rotation.w());
    }
}
