package dev.sinew.io.fbx.container;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes strings of a file's bytes, and shares the short ones: most of a file's are a few dozen words, repeated. */
final class Strings {
    private static final int SLOTS = 512, LONGEST_SHARED = 32;

    private final @Nullable String[] recent = new String[SLOTS];
    private final int[] starts = new int[SLOTS];

    /** A character for each byte. It must be the same array each time. */
    String of(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length == 0) {
            return "";
        }
        if (length > LONGEST_SHARED) {
            return new String(bytes, from, length, StandardCharsets.ISO_8859_1);
        }
        int slot = (((length * 31 + bytes[from]) * 31 + bytes[from + length / 2]) * 31 + bytes[to - 1]) & (SLOTS - 1);
        String known = recent[slot];
        if (known == null || !Arrays.equals(bytes, from, to, bytes, starts[slot], starts[slot] + known.length())) {
            known = new String(bytes, from, length, StandardCharsets.ISO_8859_1);
            recent[slot] = known;
            starts[slot] = from;
        }
        return known;
    }
}
