/**
 * Autodesk's FBX, versions 7.0 to 7.7. The sub-packages build on each other: {@code container} has the tree of
 * records, {@code scene} the objects and their transforms, {@code animation} the takes, {@code mesh} the skin, and
 * {@code writing} the way back. The rules are in docs/fbx.md. Not part of the API.
 */
@NullMarked
package dev.sinew.io.fbx;

import org.jspecify.annotations.NullMarked;
