/**
 * Which joint is which part of a body, and how that body stands and bends.
 *
 * <p>The thresholds and scores of the searches are heuristics with no derivation. Each says what it tells apart, and the
 * tests on the sample characters hold them.
 */
@NullMarked
package dev.sinew.humanoid;

import org.jspecify.annotations.NullMarked;
