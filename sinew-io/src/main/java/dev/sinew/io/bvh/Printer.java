package dev.sinew.io.bvh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sinew.InputException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Prints words and numbers as bytes, a space between each and the next on its line. */
final class Printer {
    private static final int MOST_BYTES = 1 << 30;
    private static final int MOST_BUFFERED = 1 << 24;
    private static final int ANGLE_DECIMALS = 4;
    /** Deeper joints are indented no further, or a long chain's text would grow with the square of its length. */
    private static final int DEEPEST_INDENT = 32;

    private static final long[] TENS =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private final int lengthDecimals;
    private final byte[] digits = new byte[24];
    private byte[] bytes;
    private int size;
    private boolean lineStarted;

    private Printer(int capacity, int lengthDecimals) {
        bytes = new byte[capacity];
        this.lengthDecimals = lengthDecimals;
    }

    /**
     * All that {@code document} prints. A long one is printed twice, first only to measure it, so that its bytes are
     * never held twice.
     *
     * @param bodySize lengths are rounded at a hundred-millionth of this
     */
    static byte[] print(float bodySize, Consumer<Printer> document) {
        int decimals = (int) Math.max(0, Math.min(TENS.length - 1, Math.ceil(8 - Math.log10(bodySize))));
        Printer first = new Printer(1 << 12, decimals);
        document.accept(first);
        if (first.size <= first.bytes.length) {
            return Arrays.copyOf(first.bytes, first.size);
        }
        Printer second = new Printer(first.size, decimals);
        document.accept(second);
        return second.bytes;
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
        if (size > MOST_BYTES) {
            throw new InputException(
                    "the clip takes over 1 GiB as BVH. Use a shorter clip or a lower frame rate, or write glTF.");
        }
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
        if (size == bytes.length && size < MOST_BUFFERED) {
            bytes = Arrays.copyOf(bytes, 2 * size);
        }
        if (size < bytes.length) {
            bytes[size] = (byte) b;
        }
        size++;
    }
}
