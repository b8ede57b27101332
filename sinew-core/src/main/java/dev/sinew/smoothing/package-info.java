/** What everything that depends on time is built from: one spring, one fade and one fixed-step clock. */
@Internal
@NullMarked
package dev.sinew.smoothing;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
