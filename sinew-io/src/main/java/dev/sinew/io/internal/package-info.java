/** What the command line and the editor share. Not API. */
@NullMarked
package dev.sinew.io.internal;

import org.jspecify.annotations.NullMarked;
