/**
 * A {@link dev.sinew.rig.Rig} runs {@link dev.sinew.rig.Component}s over an animated pose, toward {@link
 * dev.sinew.rig.Target}s. It is built in code, or made from a shared {@link dev.sinew.rig.RigDefinition}.
 *
 * <p>A component states each of its {@link dev.sinew.rig.Settings} once. Reading and writing rig files, their schema
 * and the inspector all work from that statement, so a new kind of component changes nothing here.
 *
 * <p>The classes here that are not public run in a frame. Reading and writing rig files is in {@code rig.definition},
 * and the bytes of a snapshot are in {@code rig.wire}; neither is API.
 */
@NullMarked
package dev.sinew.rig;

import org.jspecify.annotations.NullMarked;
