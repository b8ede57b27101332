/** Makes a body's shape from its mesh or, with none, from its joints. */
@Internal
@NullMarked
package dev.sinew.shape.fit;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
