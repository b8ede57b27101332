/**
 * The Biovision Hierarchy format: a tree of named offsets, then a row of channel values for each frame. The rules for
 * reading and writing it are in docs/formats.md. Not part of the API.
 */
@NullMarked
package dev.sinew.io.bvh;

import org.jspecify.annotations.NullMarked;
