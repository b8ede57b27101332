/** Helpers for error messages. Not API. */
@NullMarked
package dev.sinew.internal;

import org.jspecify.annotations.NullMarked;
