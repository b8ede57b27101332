/**
 * Arithmetic on <em>rows</em> of floats, compiled to calls of the Vector API. Not part of the API.
 *
 * <p>Vector code is fast only as straight lines of a bounded length: the JIT boxes vectors that pass through helpers or
 * records, and gives up on long methods. Written by hand, a solver would be pages of such lines. So a {@link
 * dev.sinew.crowd.simd.Program} is stated with vectors and quaternions, cut into steps of the right length, and each step is
 * written as a class.
 */
@NullMarked
package dev.sinew.crowd.simd;

import org.jspecify.annotations.NullMarked;
