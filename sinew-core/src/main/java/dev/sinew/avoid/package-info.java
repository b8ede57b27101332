/** The component that keeps limbs out of the body, out of each other and out of the floor. */
@NullMarked
package dev.sinew.avoid;

import org.jspecify.annotations.NullMarked;
