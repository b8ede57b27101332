/** glTF, GLB and VRM. Writing edits the JSON tree that was read, so what Sinew does not know survives. Not API. */
@NullMarked
package dev.sinew.io.gltf;

import org.jspecify.annotations.NullMarked;
