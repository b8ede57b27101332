package dev.sinew.crowd.simd;

import dev.sinew.crowd.simd.Operation.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import jdk.incubator.vector.FloatVector;

/** The same arithmetic for many lanes, from rows to rows. It has scratch, so it belongs to one thread at a time. */
public final class Program {
    /** How many floats the CPU's vectors hold. */
    public static final int WIDTH = FloatVector.SPECIES_PREFERRED.length();

    private final int lanes;
    private final Window[] windows;
    private final Step[] steps;

    // While it is being stated.
    private final List<Window> opened = new ArrayList<>();
    private final List<Operation> operations = new ArrayList<>();
    private final Map<Operation, Value> leaves = new HashMap<>();

    /**
     * Compiles what {@code statement} does with the program's rows and values.
     *
     * @param lanes the floats in a row, a multiple of {@link #WIDTH}
     */
    public Program(int lanes, Consumer<Program> statement) {
        this.lanes = lanes;
        statement.accept(this);
        Cutter cut = new Cutter(operations, opened.size(), lanes);
        opened.add(new Window(cut.spareRows * lanes));
        windows = opened.toArray(Window[]::new);
        steps = cut.steps.stream().map(StepWriter::stepOf).toArray(Step[]::new);
        operations.clear();
        leaves.clear();
    }

    public void run() {
        for (Step step : steps) {
            for (int lane = 0; lane < lanes; lane += WIDTH) {
                step.run(windows, lane);
            }
        }
    }

    /** The window as rows with a float for each lane. */
    public Rows rows(Window window) {
        opened.add(window);
        return new Rows(this, opened.size() - 1, lanes, Kind.LOAD);
    }

    /** The window as rows of one float, which all lanes share. They are for reading. */
    public Rows shared(Window window) {
        opened.add(window);
        return new Rows(this, opened.size() - 1, 1, Kind.BROADCAST);
    }

    public Value constant(float value) {
        return leaf(Kind.CONSTANT, 0, Float.floatToRawIntBits(value));
    }

    Value leaf(Kind kind, int window, int number) {
        return leaves.computeIfAbsent(new Operation(kind, List.of(), window, number), this::append);
    }

    Value add(Kind kind, Value... inputs) {
        return append(new Operation(
                kind, Arrays.stream(inputs).map(input -> input.place).toList(), 0, 0));
    }

    void store(int window, int offset, Value value) {
        append(new Operation(Kind.STORE, List.of(value.place), window, offset));
    }

    private Value append(Operation operation) {
        operations.add(operation);
        return new Value(this, operations.size() - 1);
    }
}
