/** FBX takes: curves, their tangents and layers, and how they become clips. */
@NullMarked
package dev.sinew.io.fbx.animation;

import org.jspecify.annotations.NullMarked;
