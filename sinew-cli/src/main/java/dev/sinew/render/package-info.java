/**
 * Pictures of a bake, drawn in software, with no display, graphics card or installed font. {@link
 * dev.sinew.render.Film} is the way in.
 */
@NullMarked
package dev.sinew.render;

import org.jspecify.annotations.NullMarked;
