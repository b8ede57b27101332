/** The scenes to start from. Internal to the editor. */
@Internal
@NullMarked
package dev.sinew.editor.scene;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
