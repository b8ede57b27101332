/**
 * Live motion capture over the VMC protocol, which is OSC over UDP in Unity's axes. A {@link
 * dev.sinew.io.live.LiveSession} receives, calibrates, solves and records, and a {@link dev.sinew.io.live.VmcSender}
 * sends.
 */
@NullMarked
package dev.sinew.io.live;

import org.jspecify.annotations.NullMarked;
