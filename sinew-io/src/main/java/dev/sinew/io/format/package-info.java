/** What the file formats share. Not part of the API. */
@NullMarked
package dev.sinew.io.format;

import org.jspecify.annotations.NullMarked;
