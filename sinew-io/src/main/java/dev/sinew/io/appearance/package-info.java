/**
 * What a mesh has beside its points, triangles and weights, in no file format: it is how one format's reader hands a
 * character to another's writer, or to the renderer. Nothing here is changed once it is made. Not part of the API.
 */
@Internal
@NullMarked
package dev.sinew.io.appearance;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
