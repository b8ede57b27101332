package dev.sinew.solver.internal;

import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** A component whose work ends in two-bone solves. */
public interface LimbPlanner extends Planner {
    /** What is left to do to each limb. Positions and rotations are in model space. */
    interface Jobs {
        /** Stands for {@link TwoBoneSolver#apply}, by a solver that has this softness. */
        void bend(int limb, Vector3fc goal, @Nullable Vector3fc pole, float softness);

        /** After any bend, turns the tip {@code weight} of the way to a rotation. */
        void turnTip(int limb, Quaternionfc rotation, float weight);
    }

    /** How many limbs it has jobs for, with its present settings; 0 if it has to be solved as usual. */
    int limbs();

    /** The limb's joints and natural bend. Characters may share it, so it is only to be read. */
    TwoBoneSolver solver(int limb);

    /** Does the solve up to the limbs, and returns what the solve would. If that is false, it has set no job. */
    boolean plan(Pose pose, float dt, Jobs jobs);
}
