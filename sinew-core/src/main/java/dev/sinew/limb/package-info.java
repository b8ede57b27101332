/** The component that holds a hand or foot on a target. */
@NullMarked
package dev.sinew.limb;

import org.jspecify.annotations.NullMarked;
