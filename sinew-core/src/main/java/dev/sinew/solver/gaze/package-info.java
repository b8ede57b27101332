/**
 * Pointing a bone at a goal: the cone and the joint limits of {@link dev.sinew.solver.LookAtSolver}, and the solver
 * that aims a ray which starts away from the joint, as a muzzle does.
 */
@Internal
@NullMarked
package dev.sinew.solver.gaze;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
