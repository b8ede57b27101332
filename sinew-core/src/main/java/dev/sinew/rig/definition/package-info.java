/**
 * How a rig stands in a rig file: reading and writing each of its parts as plain maps and lists, the kinds of component
 * that a file can name, and the JSON Schema. {@link dev.sinew.rig.RigDefinition} is the public face. Nothing here runs
 * in a frame, and turning text into plain data is the job of sinew-io.
 */
@Internal
@NullMarked
package dev.sinew.rig.definition;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
