package dev.sinew.solver.internal;

import dev.sinew.skeleton.Pose;
import dev.sinew.solver.LookAtSolver;
import org.joml.Vector3f;

/** A component whose work ends in {@link LookAtSolver#apply}. Unless it plans from the pose, its goal is its one target. */
public interface GazePlanner extends Planner {
    /** What steers the gaze from frame to frame. */
    interface Memory extends LookAtSolver.Steering {
        /** Starts a frame of {@code dt} seconds, which settles at once if it is {@code fresh}. */
        void frame(float dt, boolean fresh);
    }

    /** False if, with its present settings, it has to be solved as usual. */
    boolean canPlan();

    /** The joints and axes. Characters may share it, so it is only to be read. */
    LookAtSolver solver();

    Memory steering();

    /** The solver's {@link LookAtSolver#maxAngle}, as of the last plan. */
    float maxAngle();

    /** Does the solve up to the turning, and returns what the solve would. {@code goal} is set in model space. */
    boolean plan(Pose pose, float dt, Vector3f goal);

    /** Takes the angle between the gaze and the goal in the finished pose. */
    void measured(float error);
}
