/** A clip as evenly spaced poses, with the filters that work on them and the way back to keys. */
@Internal
@NullMarked
package dev.sinew.clip.sampled;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
