/**
 * The component that sets feet down on the ground and plants them there, with what others need to know of feet: the
 * points of a {@link dev.sinew.feet.Sole} and the measure of {@link dev.sinew.feet.internal.Sliding}.
 */
@NullMarked
package dev.sinew.feet;

import org.jspecify.annotations.NullMarked;
