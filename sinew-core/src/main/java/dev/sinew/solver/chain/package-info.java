/**
 * The stages of {@link dev.sinew.solver.ChainSolver}. A chain of joints is read into a {@link
 * dev.sinew.solver.chain.Linkage} of rigid links. {@link dev.sinew.solver.chain.ChainSearch} drives that to the goal by
 * damped least squares, CCD or FABRIK, with restarts, and the result is written back to the pose.
 */
@Internal
@NullMarked
package dev.sinew.solver.chain;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
