/** Keyed animation: a {@link dev.sinew.clip.Clip} is a {@link dev.sinew.clip.Curve} for each animated property of a joint. */
@NullMarked
package dev.sinew.clip;

import org.jspecify.annotations.NullMarked;
