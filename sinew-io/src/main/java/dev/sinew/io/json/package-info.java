/** The text of rig files. Not part of the API. */
@NullMarked
package dev.sinew.io.json;

import org.jspecify.annotations.NullMarked;
