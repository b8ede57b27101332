package dev.sinew.io.format;

import dev.sinew.internal.SizeLimit;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Bytes that grow at the end with no copying, up to the size of the largest model file. */
public final class Chunks implements Encoded {
    private final List<byte[]> parts = new ArrayList<>();
    private int size;

    /** Keeps {@code part} itself, which must not change afterwards. */
    public Chunks add(byte[] part) {
        SizeLimit.MODEL_BYTES.check((long) size + part.length);
        parts.add(part);
        size += part.length;
        return this;
    }

    public Chunks add(Chunks other) {
        other.parts.forEach(this::add);
        return this;
    }

    public int size() {
        return size;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        for (byte[] part : parts) {
            out.write(part);
        }
    }

    @Override
    public byte[] toArray() {
        ByteBuffer all = ByteBuffer.allocate(size);
        parts.forEach(all::put);
        return all.array();
    }
}
