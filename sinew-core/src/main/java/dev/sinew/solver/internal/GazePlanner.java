package dev.sinew.solver.internal;

import dev.sinew.skeleton.Pose;
import dev.sinew.solver.LookAtSolver;
import org.joml.Vector3f;

/** A component whose work ends in {@link LookAtSolver#apply}. */
public interface GazePlanner extends Planner {
    /** False if, with its present settings, it has to be solved as usual. */
    boolean canPlan();

    LookAtSolver solver();

    LookAtSolver.Steering steering();

    /** Does the solve up to the turning, and returns what the solve would. {@code goal} is set in model space. */
    boolean plan(Pose pose, float dt, Vector3f goal);

    /** Takes the angle between the gaze and the goal in the finished pose. */
    void measured(float error);
}
