package dev.sinew.crowd.simd;

/** A run of operations, as a method that {@link StepWriter} wrote. */
abstract class Step {
    /** Works on one vector of lanes, from {@code lane} on. */
    abstract void run(Window[] windows, int lane);
}
