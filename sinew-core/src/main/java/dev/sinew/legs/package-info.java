/** Any number of legs, from a humanoid or found on a creature: their joints, their soles, a solver for each, and the
 * one rule for lowering a body until they reach. */
@Internal
@NullMarked
package dev.sinew.legs;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
