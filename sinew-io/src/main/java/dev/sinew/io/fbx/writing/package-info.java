/** Writes FBX: edits the records of a file that was read, or makes those of a new one. */
@NullMarked
package dev.sinew.io.fbx.writing;

import org.jspecify.annotations.NullMarked;
