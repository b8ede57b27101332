/** Reading and writing characters, motion and rig files. */
@NullMarked
package dev.sinew.io;

import org.jspecify.annotations.NullMarked;
