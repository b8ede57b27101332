package dev.sinew.crowd.simd;

import jdk.incubator.vector.FloatVector;

/** A run of operations, as a method that {@link StepWriter} wrote. */
abstract class Step {
    /**
     * A vector is cast to this before it is stored or compared. Once a JVM has used vectors of two widths, as it has on a CPU with
     * AVX-512, JDK 17 cannot tell the width from its profile, and would box the vector.
     */
    static final Class<?> VECTOR_CLASS = FloatVector.SPECIES_PREFERRED.vectorType();

    /** Works on one vector of lanes, from {@code lane} on. */
    abstract void run(Window[] windows, int lane);
}
