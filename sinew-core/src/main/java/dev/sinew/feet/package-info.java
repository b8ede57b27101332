/**
 * The components that fit steps to the character's velocity and plant feet on the ground, and the points of a {@link
 * dev.sinew.feet.Sole}.
 */
@NullMarked
package dev.sinew.feet;

import org.jspecify.annotations.NullMarked;
