/** Which joint is which part of a body, and how that body stands and bends. */
@NullMarked
package dev.sinew.humanoid;

import org.jspecify.annotations.NullMarked;
