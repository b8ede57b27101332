/** The solids that a body's shape is made of. Each is fixed to the joint of a slot, and given in that joint's space. */
@Internal
@NullMarked
package dev.sinew.shape.parts;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
