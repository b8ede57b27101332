/**
 * What several solvers share, and the interfaces through which a crowd takes over their work.
 */
@Internal
@NullMarked
package dev.sinew.solver.internal;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
