package dev.sinew.io.format;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Reads text as editors on any system save it. */
public final class Text {
    /** Latin-1, with the quotes and dashes that Windows adds to it. */
    private static final Charset WESTERN = Charset.forName("windows-1252");

    private static final int SNIFFED_BYTES = 64;

    private Text() {}

    /**
     * Decodes UTF-8 or UTF-16, with or without a byte-order mark, and anything else as Latin-1. The result has no mark,
     * and its lines end in {@code \n}.
     */
    public static String decode(byte[] bytes) {
        Charset wide = wideCharset(bytes);
        String text = wide != null ? new String(bytes, wide) : decodeNarrow(bytes);
        return (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
    }

    /**
     * The text with one byte for each ASCII character, for readers of files too large to hold twice: the same array,
     * unless it is UTF-16. Marks and line ends are left as they are; {@link #decode} reads any part of it.
     */
    public static byte[] narrow(byte[] bytes) {
        Charset wide = wideCharset(bytes);
        return wide != null ? new String(bytes, wide).getBytes(UTF_8) : bytes;
    }

    /** Whether a text that starts with these bytes is UTF-16. */
    public static boolean isWide(byte[] head) {
        return wideCharset(head) != null;
    }

    private static String decodeNarrow(byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException notUtf8) {
            return new String(bytes, WESTERN);
        }
    }

    /** UTF-16 shows by its mark, or by the zero in every other byte of mostly ASCII text. */
    private static @Nullable Charset wideCharset(byte[] bytes) {
        int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
        int pairs = Math.min(bytes.length, SNIFFED_BYTES) / 2;
        int lean = 0;
        for (int pair = 0; pair < pairs; pair++) {
            lean += (bytes[2 * pair] == 0 ? 1 : 0) - (bytes[2 * pair + 1] == 0 ? 1 : 0);
        }
        if (mark == 0xFEFF || 2 * lean > pairs) {
            return UTF_16BE;
        }
        return mark == 0xFFFE || -2 * lean > pairs ? UTF_16LE : null;
    }
}
