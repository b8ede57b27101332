/** What the tests of several modules share. */
@NullMarked
package dev.sinew.testing;

import org.jspecify.annotations.NullMarked;
