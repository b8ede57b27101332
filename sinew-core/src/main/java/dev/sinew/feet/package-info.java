/** The component that sets feet down on the ground. */
@NullMarked
package dev.sinew.feet;

import org.jspecify.annotations.NullMarked;
