package dev.sinew.io.bvh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.format.Encoded;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Prints words and numbers as bytes, a space between each and the next on its line. */
final class Printer {
    private static final int BUFFERED = 1 << 16;
    private static final int ANGLE_DECIMALS = 4;
    /** Deeper joints are indented no further, or a long chain's text would grow with the square of its length. */
    private static final int DEEPEST_INDENT = 32;

    private static final long[] TENS =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private final int lengthDecimals;
    private final byte[] digits = new byte[24];
    private final byte[] buffer = new byte[BUFFERED];
    private final OutputStream out;
    private int size;
    private long flushed;
    private boolean lineStarted;

    private Printer(OutputStream out, int lengthDecimals) {
        this.out = out;
        this.lengthDecimals = lengthDecimals;
    }

    /**
     * All that {@code document} prints, which it does anew each time that the result is written.
     *
     * @param bodySize lengths are rounded at a hundred-millionth of this
     */
    static Encoded print(float bodySize, Consumer<Printer> document) {
        int decimals = (int) Math.max(0, Math.min(TENS.length - 1, Math.ceil(8 - Math.log10(bodySize))));
        return out -> {
            Printer printer = new Printer(out, decimals);
            try {
                document.accept(printer);
                printer.flush();
            } catch (UncheckedIOException e) {
                throw Objects.requireNonNull(e.getCause());
            }
        };
    }

    /** Refuses a text of at least this many bytes, if Sinew could not read it back. */
    static void checkSize(long bytes) {
        if (bytes > SizeLimit.MODEL_BYTES.most()) {
            throw new InputException(
                    "as BVH the clip takes " + SizeLimit.MODEL_BYTES.refusal(SizeLimit.MODEL_BYTES.most() + 1L)
                            + ". Use a shorter clip or a lower frame rate, or write glTF.");
        }
    }

    Printer indent(int depth) {
        for (int i = 0; i < Math.min(depth, DEEPEST_INDENT); i++) {
            put('\t');
        }
        return this;
    }

    Printer word(String word) {
        separate();
        for (byte b : word.getBytes(UTF_8)) {
            put(b);
        }
        return this;
    }

    void endLine() {
        put('\n');
        lineStarted = false;
    }

    /** With every digit that tells it from the next double, and no exponent. */
    Printer exact(double value) {
        return word(BigDecimal.valueOf(value).stripTrailingZeros().toPlainString());
    }

    Printer angle(double degrees) {
        return fixed(Math.round(degrees * TENS[ANGLE_DECIMALS]), ANGLE_DECIMALS);
    }

    /** With the fewest decimals that read back as the same float, or as many as the body's size calls for. */
    Printer length(float value) {
        if (Math.abs(value) >= TENS[TENS.length - 1]) {
            return exact(value);
        }
        int decimals = 0;
        long scaled = Math.round((double) value);
        while (decimals < lengthDecimals && (float) ((double) scaled / TENS[decimals]) != value) {
            decimals++;
            scaled = Math.round((double) value * TENS[decimals]);
        }
        return fixed(scaled, decimals);
    }

    /** Prints {@code scaled} over ten to the power {@code decimals}, with no trailing zeros. */
    private Printer fixed(long scaled, int decimals) {
        separate();
        if (scaled < 0) {
            put('-');
        }
        int count = 0;
        long left = Math.abs(scaled);
        for (int place = 0; left > 0 || place <= decimals; place++, left /= 10) {
            if (place == decimals && count > 0) {
                digits[count++] = '.';
            }
            if (place >= decimals || count > 0 || left % 10 != 0) {
                digits[count++] = (byte) ('0' + left % 10);
            }
        }
        while (count > 0) {
            put(digits[--count]);
        }
        return this;
    }

    private void separate() {
        if (lineStarted) {
            put(' ');
        }
        lineStarted = true;
    }

    private void put(int b) {
        if (size == buffer.length) {
            flush();
        }
        buffer[size++] = (byte) b;
    }

    private void flush() {
        flushed += size;
        checkSize(flushed);
        try {
            out.write(buffer, 0, size);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        size = 0;
    }
}
