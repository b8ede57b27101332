/**
 * A block whose characters lie side by side in SIMD lanes. Not part of the API, and loaded only if the Vector API is there.
 *
 * <p>A <em>row</em> is one float for each character of a block. Kernels do the arithmetic of the single path in its order,
 * so the bits agree; a character that leaves the usual path, as on degenerate geometry, takes that step on the single path.
 */
@NullMarked
package dev.sinew.crowd.lanes;

import org.jspecify.annotations.NullMarked;
