/** Parts of a limb that the full body uses too. Not API. */
@NullMarked
package dev.sinew.limb.internal;

import org.jspecify.annotations.NullMarked;
