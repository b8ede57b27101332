/** The objects of an FBX file, their properties and connections, and the transforms of its nodes. */
@NullMarked
package dev.sinew.io.fbx.scene;

import org.jspecify.annotations.NullMarked;
