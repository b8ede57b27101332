/**
 * Steps feet under a body that something else moves, for the walker and for tracking. {@link
 * dev.sinew.legs.stepping.StepPlanner} keeps the gait's time, picks footholds and swings the feet to them.
 */
@Internal
@NullMarked
package dev.sinew.legs.stepping;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
