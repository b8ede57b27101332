/**
 * Moves motion from one character to another: frame by frame with {@link dev.sinew.retarget.Retargeter}, or a clip at
 * a time with {@link dev.sinew.retarget.ClipRetargeter}.
 */
@NullMarked
package dev.sinew.retarget;

import org.jspecify.annotations.NullMarked;
