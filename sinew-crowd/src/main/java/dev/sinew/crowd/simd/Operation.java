package dev.sinew.crowd.simd;

import java.util.List;

/**
 * One operation on a vector of lanes.
 *
 * @param inputs the places, in the same list, of the operations whose results it takes
 * @param window which window a load, a broadcast or a store uses
 * @param number the offset in that window, or the bits of a constant
 */
record Operation(Kind kind, List<Integer> inputs, int window, int number) {
    enum Kind {
        CONSTANT,
        LOAD,
        /** One float, for all lanes. */
        BROADCAST,
        STORE,
        ADD,
        SUB,
        MUL,
        DIV,
        SQRT,
        ABS,
        IF_LESS
    }

    /** Whether any step can do it again for itself, rather than be handed its result. */
    boolean isLeaf() {
        return inputs.isEmpty();
    }

    Operation taking(List<Integer> others) {
        return new Operation(kind, others, window, number);
    }
}
