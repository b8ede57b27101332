/** Fingers: {@link dev.sinew.hand.HandPose} curls them, takes ready-made shapes, and wraps them round a solid. */
@NullMarked
package dev.sinew.hand;

import org.jspecify.annotations.NullMarked;
