/** The component that has a body recoil and react to hits. */
@NullMarked
package dev.sinew.impulse;

import org.jspecify.annotations.NullMarked;
