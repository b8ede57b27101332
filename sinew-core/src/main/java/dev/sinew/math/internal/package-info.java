/** Smoothing, Euler angles and saved state. Not API. */
@NullMarked
package dev.sinew.math.internal;

import org.jspecify.annotations.NullMarked;
