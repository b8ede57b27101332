/** Sinew for libGDX. Start with {@link dev.sinew.gdx.IkController}, or {@link dev.sinew.gdx.Cutout} for 2D. */
@NullMarked
package dev.sinew.gdx;

import org.jspecify.annotations.NullMarked;
