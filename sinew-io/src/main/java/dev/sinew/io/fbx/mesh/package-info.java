/** FBX meshes: polygons, skins, blend shapes, materials and textures. */
@NullMarked
package dev.sinew.io.fbx.mesh;

import org.jspecify.annotations.NullMarked;
