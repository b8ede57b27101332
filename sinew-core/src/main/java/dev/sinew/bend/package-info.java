/** Bending a spine, neck or tail by the angle between a base and a target. */
@NullMarked
package dev.sinew.bend;

import org.jspecify.annotations.NullMarked;
