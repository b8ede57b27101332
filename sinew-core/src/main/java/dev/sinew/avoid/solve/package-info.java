/** Avoidance itself, which the component and the retargeter share. All is in model space, and nothing allocates after
 * set-up. */
@Internal
@NullMarked
package dev.sinew.avoid.solve;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
