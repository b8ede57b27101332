/** Lines that show what a rig is doing. Internal to the editor. */
@NullMarked
package dev.sinew.editor.guide;

import org.jspecify.annotations.NullMarked;
