/** Sinew for jMonkeyEngine. Start with {@link dev.sinew.jme.IkControl}. */
@NullMarked
package dev.sinew.jme;

import org.jspecify.annotations.NullMarked;
