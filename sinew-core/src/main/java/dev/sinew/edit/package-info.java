/** Edits whole clips: trims, smooths, mirrors, loops, places and reduces them. Start at {@link dev.sinew.edit.ClipEditor}. */
@NullMarked
package dev.sinew.edit;

import org.jspecify.annotations.NullMarked;
