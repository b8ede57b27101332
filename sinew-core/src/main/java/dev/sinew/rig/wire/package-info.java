/**
 * The bytes of a snapshot, whose layout docs/multiplayer.md gives: the encoding of single values, the walk over a rig
 * that writes and reads them, and the hash by which two rigs know that they have one definition. {@link
 * dev.sinew.rig.Snapshots} is the public face. Stored snapshots must go on opening, so the layout only grows.
 */
@Internal
@NullMarked
package dev.sinew.rig.wire;

import dev.sinew.Internal;
import org.jspecify.annotations.NullMarked;
