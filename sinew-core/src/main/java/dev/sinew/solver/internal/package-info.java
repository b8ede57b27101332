/** Parts of solvers that components use. Not API. */
@NullMarked
package dev.sinew.solver.internal;

import org.jspecify.annotations.NullMarked;
