/** Hands that reach for things, hold them and let go. A {@link dev.sinew.interaction.Grip} says where and how. */
@NullMarked
package dev.sinew.interaction;

import org.jspecify.annotations.NullMarked;
