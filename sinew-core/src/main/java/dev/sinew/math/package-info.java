/**
 * What JOML lacks, or does not do with the same bits on every JVM: trigonometry, rotations that are safe for zero and
 * opposite vectors, and smoothing. Nothing here allocates, and {@code dest} may be one of the inputs.
 */
@NullMarked
package dev.sinew.math;

import org.jspecify.annotations.NullMarked;
