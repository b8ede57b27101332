package dev.sinew.io.stored;

import java.util.List;
import java.util.Map;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

/** Something in motion, as a program would drive it, whose state can be saved. A frame's input follows from its number. */
interface Scene {
    float DT = 1 / 60f;

    /** Where a joint or a foot is, and how it is turned. */
    record Transform(Vector3fc position, Quaternionfc rotation) {}

    /** Makes this frame's one-off calls, such as starting a fade. Whoever restores a later state misses them. */
    default void cue(int frame) {}

    /** Advances by one frame, and returns the result by name. */
    Map<String, Transform> play(int frame);

    byte[] save();

    /** Returns a line for each thing that was lost. */
    List<String> restore(byte[] saved);
}
