/** The scenes to start from. Internal to the editor. */
@NullMarked
package dev.sinew.editor.scene;

import org.jspecify.annotations.NullMarked;
