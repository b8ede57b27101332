/**
 * Makes the mannequin and the demo's scene as GLB files. Not part of the API. All is in metres and degrees, with Y up,
 * the figure facing +Z and its left at +X. Paired parts are described for the left side and mirrored.
 */
@NullMarked
package dev.sinew.io.mannequin;

import org.jspecify.annotations.NullMarked;
