package dev.sinew.io.bvh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.format.Text;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** A place in BVH text, moving over words, numbers and lines. It works on the bytes, as files can be huge. */
final class Cursor {
    private static final int LONGEST_QUOTE = 40;
    private static final int EXACT_DIGITS = 18;
    private static final Pattern NAN = Pattern.compile("(?i)[-+]?(nan(\\(\\w*\\))?|1\\.#(ind|[qs]nan)0*)");
    /** The powers of ten that a double holds exactly. */
    private static final double[] TENS =
            DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

    private final Window text;
    private int at;

    Cursor(byte[] bytes) {
        this(new Window(Text.narrow(bytes)));
    }

    Cursor(Window text) {
        this.text = text;
    }

    int position() {
        return at;
    }

    void moveTo(int position) {
        at = position;
    }

    int bytesLeft() {
        return text.length - at;
    }

    /** Moves to the next word of this line; false if there is none. */
    boolean moreOnLine() {
        for (int width = blankWidth(at); width > 0; width = blankWidth(at)) {
            at += width;
        }
        if (peek(at) == '#' || (peek(at) == '/' && peek(at + 1) == '/')) {
            skipLine();
        }
        return !endsLine(at);
    }

    /** Moves to the next word of any line; false if there is none. */
    boolean more() {
        while (!moreOnLine()) {
            if (at == text.length) {
                return false;
            }
            at++;
        }
        return true;
    }

    void skipLine() {
        while (!endsLine(at)) {
            at++;
        }
    }

    /** Takes the next word if it is this one, in any case. */
    boolean accept(String word) {
        more();
        int end = at + word.length();
        for (int i = at; i < end; i++) {
            if (Character.toUpperCase(peek(i)) != Character.toUpperCase(word.charAt(i - at))) {
                return false;
            }
        }
        if (Character.isLetter(word.charAt(0)) && !endsWord(end) && peek(end) != ':') {
            return false;
        }
        at = end;
        return true;
    }

    void expect(String word) {
        if (!accept(word)) {
            throw unexpected("\"" + word + "\"");
        }
    }

    /** Takes the rest of the line, up to a comment or an opening brace that is not inside a word. */
    String name() {
        int start = at;
        boolean begun = false;
        while (!endsLine(at) && !(peek(at) == '{' && endsWord(at + 1)) && !(begun && commentFollows())) {
            begun |= peek(at) > ' ';
            if (++at - start > SizeLimit.WORD_BYTES.most()) {
                throw error(SizeLimit.WORD_BYTES.refusal(at - start));
            }
        }
        return Text.decode(text.copy(start, at)).strip();
    }

    /** A number sign before a digit is no comment here, for names such as "Box #2". */
    private boolean commentFollows() {
        return peek(at) <= ' '
                && (peek(at + 1) == '#' ? !isDigit(peek(at + 2)) : peek(at + 1) == '/' && peek(at + 2) == '/');
    }

    /** Takes the next word, on any line, which must be a number. */
    double requireNumber(String what) {
        double value = more() ? number() : Double.NaN;
        if (Double.isNaN(value)) {
            throw unexpected(what);
        }
        return value;
    }

    /** Takes the word here if it is a number that a float can hold; else stays and gives NaN. */
    double number() {
        int i = peek(at) == '-' || peek(at) == '+' ? at + 1 : at;
        long mantissa = 0;
        int digits = 0;
        int point = -1;
        for (; ; i++) {
            int c = peek(i);
            if (isDigit(c)) {
                mantissa = mantissa * 10 + (c - '0');
                digits++;
            } else if (point < 0 && (c == '.' || c == ',')) {
                point = digits;
            } else {
                break;
            }
        }
        int end = skipExponent(i);
        if (digits == 0 || !endsWord(end) || end - at > SizeLimit.WORD_BYTES.most()) {
            return Double.NaN;
        }
        double value;
        if (end == i && digits <= EXACT_DIGITS) {
            value = (peek(at) == '-' ? -mantissa : mantissa) / TENS[point < 0 ? 0 : digits - point];
        } else {
            value = Double.parseDouble(new String(text.copy(at, end), ISO_8859_1).replace(',', '.'));
        }
        if (Math.abs(value) > Float.MAX_VALUE) {
            return Double.NaN;
        }
        at = end;
        return value;
    }

    /** Takes the word here if it is "not a number", as Python, C or Microsoft's C print that. */
    boolean acceptNan() {
        int end = at;
        while (!endsWord(end) && end - at < LONGEST_QUOTE) {
            end++;
        }
        boolean found = NAN.matcher(new String(text.copy(at, end), ISO_8859_1)).matches();
        at = found ? end : at;
        return found;
    }

    /** The word here, in quotes and fit for a message. */
    String quoteWord() {
        int end = at + 1;
        // Latin-1's no-break space is also a byte of many letters in UTF-8.
        while ((!endsWord(end) || peek(end) == 0xA0) && end - at < LONGEST_QUOTE) {
            end++;
        }
        String word = Text.decode(text.copy(at, end)).replaceAll("\\p{Cc}", "?");
        return "\"" + word + (endsWord(end) ? "" : "...") + "\"";
    }

    InputException unexpected(String wanted) {
        return more()
                ? error("expected " + wanted + ", but found " + quoteWord())
                : error("expected " + wanted + ", but the file ends. It was cut short: copy or export it again.");
    }

    InputException error(String problem) {
        return new InputException(place() + ": " + problem);
    }

    /** The line, counted on demand. */
    String place() {
        int line = 1;
        for (int i = 0; i < Math.min(at, text.length - 1); i++) {
            if (peek(i) == '\n' || (peek(i) == '\r' && peek(i + 1) != '\n')) {
                line++;
            }
        }
        return "line " + line;
    }

    private int skipExponent(int from) {
        if (peek(from) != 'e' && peek(from) != 'E') {
            return from;
        }
        int first = peek(from + 1) == '-' || peek(from + 1) == '+' ? from + 2 : from + 1;
        int end = first;
        while (isDigit(peek(end))) {
            end++;
        }
        return end > first ? end : from;
    }

    /** Bytes of blank at {@code i}: control characters, no-break spaces and byte-order marks count. */
    private int blankWidth(int i) {
        int c = peek(i);
        if (c <= ' ' || c == 0xA0) {
            return endsLine(i) ? 0 : 1;
        }
        if (c == 0xC2 && peek(i + 1) == 0xA0) {
            return 2;
        }
        return c == 0xEF && peek(i + 1) == 0xBB && peek(i + 2) == 0xBF ? 3 : 0;
    }

    private boolean endsWord(int i) {
        int c = peek(i);
        return c <= ' ' || c == '{' || c == '}' || blankWidth(i) > 0;
    }

    private boolean endsLine(int i) {
        int c = peek(i);
        return c == '\n' || c == '\r';
    }

    private int peek(int i) {
        return text.at(i);
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }
}
