package dev.sinew.io.format;

import dev.sinew.internal.SizeLimit;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** A file's content, which can be written without being held in one array. */
public interface Encoded {
    void writeTo(OutputStream out) throws IOException;

    default byte[] toArray() {
        Chunks all = new Chunks();
        try {
            writeTo(new OutputStream() {
                @Override
                public void write(int b) {
                    all.add(new byte[] {(byte) b});
                }

                @Override
                public void write(byte[] bytes, int from, int length) {
                    SizeLimit.checkMemory((long) all.size() + length, "the file");
                    all.add(Arrays.copyOfRange(bytes, from, from + length));
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return all.toArray();
    }
}
