package dev.sinew.io.bvh;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** The bytes of a text by position. Of a file only a part is held, since its text is larger than its keys. */
final class Window {
    private static final int SIZE = 1 << 16;
    /** Kept from before the byte that is asked for, as a reader steps back over a word. */
    private static final int BEHIND = 1 << 10;

    final int length;
    private final @Nullable FileChannel file;
    private final byte[] part;
    private int start;
    private int held;

    Window(byte[] whole) {
        length = whole.length;
        file = null;
        part = whole;
        held = length;
    }

    Window(FileChannel file, int length) {
        this.length = length;
        this.file = file;
        part = new byte[SIZE];
    }

    /** The byte, from 0 to 255; past the end, a line feed. */
    int at(int position) {
        int index = position - start;
        return index >= 0 && index < held ? part[index] & 0xFF : moveTo(position);
    }

    byte[] copy(int from, int to) {
        byte[] bytes = new byte[to - from];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) at(from + i);
        }
        return bytes;
    }

    private int moveTo(int position) {
        if (file == null || position >= length) {
            return '\n';
        }
        start = Math.max(0, position - BEHIND);
        held = Math.min(SIZE, length - start);
        try {
            for (ByteBuffer left = ByteBuffer.wrap(part, 0, held); left.hasRemaining(); ) {
                if (file.read(left, (long) start + left.position()) < 0) {
                    throw new IOException("it changed while it was being read");
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return part[position - start] & 0xFF;
    }
}
