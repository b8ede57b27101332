/** A {@link dev.sinew.crowd.Crowd} updates many characters of one skeleton together. */
@NullMarked
package dev.sinew.crowd;

import org.jspecify.annotations.NullMarked;
