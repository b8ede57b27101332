package dev.sinew.solver.internal;

import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionfc;

/**
 * A component whose one limb follows its first target, with its second as the pole. It plans without the pose, and while
 * it is steady its jobs follow from those two and from the settings here.
 */
public interface ReachPlanner extends LimbPlanner {
    float softness();

    /** How far the tip takes the goal's rotation; NaN for as far as the goal has one. */
    float turnWeight();

    /** The tip's rotation relative to the goal's. */
    Quaternionfc tipOffset();

    /** Takes the tip's distance from the goal and the limb's length in the finished pose, and {@link TwoBoneSolver#reach}. */
    void measured(float error, float length, float reach);
}
