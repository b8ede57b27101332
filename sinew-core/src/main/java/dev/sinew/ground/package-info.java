/** What feet stand on. An engine implements {@link dev.sinew.ground.Ground} over its physics, or uses one from here. */
@NullMarked
package dev.sinew.ground;

import org.jspecify.annotations.NullMarked;
