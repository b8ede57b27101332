package dev.sinew.io.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.io.ByteOrderMark;

/** Reads text as editors on any system save it. */
public final class Text {
    /** Enough of a file's start for {@link #isWide}. */
    public static final int HEAD_BYTES = 64;

    /** Latin-1, with the quotes and dashes that Windows adds to it. */
    private static final String WESTERN = "windows-1252";

    /** The confidence, of 100, that ICU gives to UTF-16 for one stray NUL among single bytes. */
    private static final int NO_EVIDENCE = 20;

    private Text() {}

    /**
     * Decodes Unicode, with or without a byte-order mark, and anything else as Latin-1. The result has no mark, and its
     * lines end in {@code \n}.
     */
    public static String decode(byte[] bytes) {
        String text = new String(bytes, charset(bytes));
        return withLineFeeds(text.startsWith("\uFEFF") ? text.substring(1) : text);
    }

    /** With {@code \n} for each line end. */
    public static String withLineFeeds(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }

    /**
     * The text with one byte for each ASCII character, for readers of files too large to hold twice: the same array,
     * unless it {@link #isWide}. Marks and line ends are left as they are; {@link #decode} reads any part of it.
     */
    public static byte[] narrow(byte[] bytes) {
        return isWide(bytes) ? new String(bytes, charset(head(bytes))).getBytes(UTF_8) : bytes;
    }

    /** Whether a text that starts with these bytes is UTF-16 or UTF-32. */
    public static boolean isWide(byte[] start) {
        return charset(head(start)).name().matches("UTF-(16|32).*");
    }

    private static byte[] head(byte[] bytes) {
        return Arrays.copyOf(bytes, Math.min(bytes.length, HEAD_BYTES));
    }

    private static Charset charset(byte[] bytes) {
        // ICU would overrule a UTF-8 mark for one bad byte.
        int[] start = IntStream.range(0, Math.min(bytes.length, 3))
                .map(i -> bytes[i] & 0xFF)
                .toArray();
        if (ByteOrderMark.UTF_8.matches(start)) {
            return UTF_8;
        }
        // It takes a last byte such as Latin-1's é for UTF-8 that was cut short, unless something follows.
        byte[] ended = Arrays.copyOf(bytes, bytes.length + 1);
        ended[bytes.length] = '\n';
        CharsetMatch match = unicodeDetector().setText(ended).detect();
        return Charset.forName(match != null && match.getConfidence() > NO_EVIDENCE ? match.getName() : WESTERN);
    }

    /**
     * ICU ranks code pages by letter frequencies, which these files defeat: it makes a Spanish name in a table of numbers
     * Polish, and a UTF-8 file with an English comment Latin-1. Those tests also take most of its time.
     */
    @SuppressWarnings("deprecation") // ICU has no other way to narrow its search.
    private static CharsetDetector unicodeDetector() {
        CharsetDetector detector = new CharsetDetector();
        for (String name : CharsetDetector.getAllDetectableCharsets()) {
            detector.setDetectableCharset(name, name.startsWith("UTF"));
        }
        return detector;
    }
}
