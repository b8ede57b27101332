/** The component that swings hair, tails and capes: one simulation, with the forces of a VRM or of the animation. */
@NullMarked
package dev.sinew.spring;

import org.jspecify.annotations.NullMarked;
