/** An FBX file as a tree of named records, from binary or text and to binary. It knows nothing of scenes. */
@NullMarked
package dev.sinew.io.fbx.container;

import org.jspecify.annotations.NullMarked;
