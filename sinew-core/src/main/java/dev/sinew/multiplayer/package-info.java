/** Keeps copies of a rig in step on several machines, over any transport. */
@NullMarked
package dev.sinew.multiplayer;

import org.jspecify.annotations.NullMarked;
