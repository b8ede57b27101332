/** Components that turn a bone toward a target. */
@NullMarked
package dev.sinew.gaze;

import org.jspecify.annotations.NullMarked;
