/**
 * Motion that is made, not played. A {@link dev.sinew.procedural.Stepper} steps feet under a body that something else
 * moves, a {@link dev.sinew.procedural.Walker} carries and poses the whole body on them, and a {@link
 * dev.sinew.procedural.Dancer} sways one whose feet stay. {@link dev.sinew.procedural.Generator} records clips of them.
 */
@NullMarked
package dev.sinew.procedural;

import org.jspecify.annotations.NullMarked;
