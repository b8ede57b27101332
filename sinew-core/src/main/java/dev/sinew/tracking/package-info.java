/** Posing a whole body from a headset, hand controllers and body trackers. */
@NullMarked
package dev.sinew.tracking;

import org.jspecify.annotations.NullMarked;
