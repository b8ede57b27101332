package dev.sinew.io.fbx.container;

import dev.sinew.InputException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The words, strings and numbers of a text file. */
final class TextCursor {
    static final int END = -1;

    /** A long holds any number of this many digits. */
    private static final int SAFE_DIGITS = 18;

    /** Those that a double holds exactly. */
    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, 22)
            .mapToDouble(power -> Math.pow(10, power))
            .toArray();

    private static final Pattern NOT_FINITE = Pattern.compile("[-+]?([01]\\.#.*|nan.*|inf(inity)?)");

    private final byte[] bytes;
    private final Strings strings = new Strings();
    int at;

    /** The last number read, and whether it was written as an integer. */
    double real;

    long integer;
    boolean isInteger;

    TextCursor(byte[] bytes) {
        this.bytes = bytes;
    }

    int remaining() {
        return bytes.length - at;
    }

    /** The next byte that is not space or comment, which is not consumed; or {@link #END}. */
    int peek() {
        for (; at < bytes.length; at++) {
            int next = bytes[at] & 0xFF;
            if (next == ';') {
                skipLine();
                at--;
            } else if (next > ' ') {
                return next;
            }
        }
        return END;
    }

    boolean accept(char symbol) {
        boolean found = peek() == symbol;
        at += found ? 1 : 0;
        return found;
    }

    /** Stops at the line's end. */
    void skipLine() {
        while (at < bytes.length && bytes[at] != '\n' && bytes[at] != '\r') {
            at++;
        }
    }

    /** Whether a record's name and its colon are next. */
    boolean atName() {
        peek();
        int end = wordEnd();
        return end > at && end < bytes.length && bytes[end] == ':';
    }

    String word() {
        int from = at;
        at = wordEnd();
        return strings.of(bytes, from, at);
    }

    private int wordEnd() {
        int end = at;
        while (end < bytes.length && !endsWord(bytes[end])) {
            end++;
        }
        return end;
    }

    private static boolean endsWord(byte next) {
        return (next & 0xFF) <= ' '
                || next == ','
                || next == ':'
                || next == '{'
                || next == '}'
                || next == ';'
                || next == '"';
    }

    /** From the opening quote. The result is as {@link Node} keeps strings, in UTF-8. */
    String string() {
        int from = at + 1, end = from;
        boolean plain = true;
        for (; end < bytes.length && bytes[end] != '"'; end++) {
            plain &= bytes[end] > 0 && bytes[end] != '&';
        }
        if (end == bytes.length) {
            throw error("the file is cut short: a quote is not closed");
        }
        at = end + 1;
        String text = strings.of(bytes, from, end);
        return plain
                ? text
                : Node.encode(Node.decode(text))
                        .replace("&quot;", "\"")
                        .replace("&cr;", "\r")
                        .replace("&lf;", "\n");
    }

    /** Reads a number into the fields; false, with nothing consumed, if the next word is none. */
    boolean number() {
        byte[] text = bytes;
        int i = at, digits = 0, decimals = 0;
        boolean negative = i < text.length && text[i] == '-';
        i += negative ? 1 : 0;
        long mantissa = 0;
        for (; i < text.length && text[i] >= '0' && text[i] <= '9'; i++, digits++) {
            mantissa = 10 * mantissa + text[i] - '0';
        }
        isInteger = i == text.length || text[i] != '.';
        if (!isInteger) {
            for (i++; i < text.length && text[i] >= '0' && text[i] <= '9'; i++, digits++, decimals++) {
                mantissa = 10 * mantissa + text[i] - '0';
            }
        }
        if (digits == 0 || digits > SAFE_DIGITS || (i < text.length && !endsWord(text[i]))) {
            return unusualNumber();
        }
        at = i;
        integer = negative ? -mantissa : mantissa;
        real = integer / POWERS_OF_TEN[decimals];
        return true;
    }

    /** One with an exponent or many digits, or what C libraries print for one that is not finite. */
    private boolean unusualNumber() {
        int end = wordEnd();
        String word = new String(bytes, at, end - at, StandardCharsets.ISO_8859_1).toLowerCase(Locale.ROOT);
        isInteger = false;
        if (NOT_FINITE.matcher(word).matches()) {
            real = Double.NaN;
        } else if (word.isEmpty() || Character.isLetter(word.charAt(0))) {
            return false;
        } else {
            try {
                real = Double.parseDouble(word);
                if (word.indexOf('.') < 0 && word.indexOf('e') < 0 && Math.abs(real) <= Long.MAX_VALUE) {
                    integer = new BigInteger(word).longValue();
                    isInteger = true;
                }
            } catch (NumberFormatException e) {
                return false;
            }
        }
        at = end;
        return true;
    }

    InputException error(String cause) {
        return new InputException(cause + ". " + Container.MEND).at(place());
    }

    /** The line that the cursor is on. */
    String place() {
        int line = 1;
        for (int i = 0; i < Math.min(at, bytes.length - 1); i++) {
            line += bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n') ? 1 : 0;
        }
        return "line " + line;
    }
}
