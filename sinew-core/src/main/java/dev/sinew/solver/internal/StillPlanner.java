package dev.sinew.solver.internal;

/** A component that can come to give the joints that it moves the same local rotations in every frame. */
public interface StillPlanner extends Planner {
    /**
     * Whether it will do what its last solve did for as long as it is steady. Its status then stays as it is too,
     * unless a later component turns one of those joints.
     */
    boolean isStill();

    @Override
    default boolean plansFromPose() {
        return false;
    }
}
