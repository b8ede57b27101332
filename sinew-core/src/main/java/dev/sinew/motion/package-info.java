/** Work on whole clips: playing one through a rig, and baking the result. */
@NullMarked
package dev.sinew.motion;

import org.jspecify.annotations.NullMarked;
