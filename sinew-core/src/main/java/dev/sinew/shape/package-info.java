/** The shape of a humanoid's body, which keeps limbs out of it and feet on the floor. */
@NullMarked
package dev.sinew.shape;

import org.jspecify.annotations.NullMarked;
