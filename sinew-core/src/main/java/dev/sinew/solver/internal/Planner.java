package dev.sinew.solver.internal;

/** The side of a component that works out its goals and leaves the solving to code that does many at once: a crowd. */
public interface Planner {
    /** Whether planning reads and moves the pose. If so, the component measures its own result too. */
    boolean plansFromPose();
}
