/** Lines that show what a rig is doing. Internal to the editor. */
@Internal
@NullMarked
package dev.sinew.editor.guide;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
