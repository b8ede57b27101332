/**
 * The component that sets feet down on the ground and plants them there, and the points of a {@link
 * dev.sinew.feet.Sole}.
 */
@NullMarked
package dev.sinew.feet;

import org.jspecify.annotations.NullMarked;
