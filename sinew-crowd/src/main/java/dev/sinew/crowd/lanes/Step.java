package dev.sinew.crowd.lanes;

/**
 * One small loop of vector operations. A large vector method is compiled only sometimes, or with its vectors boxed, and
 * the JIT makes large methods by inlining. So steps are run from this one call site, which sees too many kinds to inline.
 */
interface Step {
    void run();

    static void take(Step step) {
        step.run();
    }
}
