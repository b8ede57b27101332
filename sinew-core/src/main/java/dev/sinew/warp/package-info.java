/** The component that bends a clip's travel so that a hand or foot arrives at a given point. */
@NullMarked
package dev.sinew.warp;

import org.jspecify.annotations.NullMarked;
