/** A character's skin, in no file format. A file's reader or an engine's adapter builds it, and characters share it. */
@NullMarked
package dev.sinew.mesh;

import org.jspecify.annotations.NullMarked;
