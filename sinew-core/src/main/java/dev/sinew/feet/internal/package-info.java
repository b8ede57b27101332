/** The measure of sliding. Not API. */
@NullMarked
package dev.sinew.feet.internal;

import org.jspecify.annotations.NullMarked;
