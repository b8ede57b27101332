package dev.sinew.io.format;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import org.jspecify.annotations.Nullable;

/** Reads text as editors on any system save it. */
public final class Text {
    /** Latin-1, with the quotes and dashes that Windows adds to it. */
    private static final Charset WESTERN = Charset.forName("windows-1252");

    private static final int SNIFFED_BYTES = 64;
    private static final int PIECE = 8192;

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
        // Tried a piece at a time: all the characters at once would take twice the file's size.
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer piece = CharBuffer.allocate(Math.min(bytes.length, PIECE) + 2);
        CoderResult result;
        do {
            result = decoder.decode(in, piece.clear(), true);
        } while (result.isOverflow());
        return new String(bytes, result.isError() ? WESTERN : UTF_8);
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
