/** What every reader of outside data shares. Not part of the API. */
@NullMarked
package dev.sinew.input;

import org.jspecify.annotations.NullMarked;
