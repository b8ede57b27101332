/**
 * The stages of {@link dev.sinew.solver.TwoBoneSolver}: measuring the two bones, choosing the hinge of a nearly
 * straight limb, the closed-form solve in 3D and in a plane, and bringing the result within joint limits.
 */
@Internal
@NullMarked
package dev.sinew.solver.limb;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
