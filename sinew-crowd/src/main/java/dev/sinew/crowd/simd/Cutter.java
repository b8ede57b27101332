package dev.sinew.crowd.simd;

import dev.sinew.crowd.simd.Operation.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Cuts a program into steps. A result that a later step needs goes through a spare row, which is then used again. */
final class Cutter {
    /** Arithmetic operations in a step. With their loads and stores, JDK 17 compiles this many every time. */
    private static final int MOST = 100;

    final List<List<Operation>> steps = new ArrayList<>();
    int spareRows;

    private final List<Operation> program;
    private final int spareWindow;
    private final int rowLength;
    private final int[] stepOf;
    private final int[] lastStep;
    private final int[] spareRow;
    private final Deque<Integer> freeRows = new ArrayDeque<>();

    private List<Operation> step = new ArrayList<>();
    /** From places in the program to places in the step. */
    private final Map<Integer, Integer> placed = new HashMap<>();

    Cutter(List<Operation> program, int spareWindow, int rowLength) {
        this.program = program;
        this.spareWindow = spareWindow;
        this.rowLength = rowLength;
        stepOf = new int[program.size()];
        lastStep = new int[program.size()];
        spareRow = new int[program.size()];
        shareOut();
        for (int i = 0; i < program.size(); i++) {
            if (stepOf[i] > steps.size()) {
                endStep();
            }
            if (!program.get(i).isLeaf()) {
                place(i);
            }
        }
        endStep();
    }

    /** Makes the steps equally long. */
    private void shareOut() {
        int total = (int) program.stream().filter(Cutter::isArithmetic).count();
        int count = (total + MOST - 1) / MOST, done = 0;
        for (int i = 0; i < program.size(); i++) {
            done += isArithmetic(program.get(i)) ? 1 : 0;
            stepOf[i] = done == 0 ? 0 : (done - 1) * count / total;
            for (int input : program.get(i).inputs()) {
                lastStep[input] = stepOf[i];
            }
        }
    }

    private static boolean isArithmetic(Operation operation) {
        return !operation.isLeaf() && operation.kind() != Kind.STORE;
    }

    private void place(int i) {
        Operation operation = program.get(i);
        int result = append(
                operation.taking(operation.inputs().stream().map(this::fetch).toList()));
        placed.put(i, result);
        if (lastStep[i] > stepOf[i]) {
            spareRow[i] = freeRows.isEmpty() ? spareRows++ : freeRows.pop();
            append(new Operation(Kind.STORE, List.of(result), spareWindow, spareRow[i] * rowLength));
        }
    }

    private int fetch(int input) {
        return placed.computeIfAbsent(input, i -> {
            if (program.get(i).isLeaf()) {
                return append(program.get(i));
            }
            if (lastStep[i] == steps.size()) {
                freeRows.push(spareRow[i]);
            }
            return append(new Operation(Kind.LOAD, List.of(), spareWindow, spareRow[i] * rowLength));
        });
    }

    private int append(Operation operation) {
        step.add(operation);
        return step.size() - 1;
    }

    private void endStep() {
        steps.add(step);
        step = new ArrayList<>();
        placed.clear();
    }
}
