package dev.sinew.humanoid.internal;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Splits a joint's name into words, whichever way an exporter has joined them. */
public final class NameWords {
    private static final Pattern WORD =
            Pattern.compile("[左右]|\\p{Lu}+(?!\\p{Ll})|\\p{Lu}?\\p{Ll}+|[\\p{Lo}\\p{Lm}&&[^左右]]+|\\d+");

    private NameWords() {}

    /** The words and numbers after any namespace or path, in lower case: "rig:LeftHand_01" is left, hand, 01. */
    public static List<String> of(String name) {
        String plain = plain(name);
        return WORD.matcher(plain.substring(Math.max(plain.lastIndexOf(':'), plain.lastIndexOf('|')) + 1))
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .toList();
    }

    /** The name with full-width letters and digits made ordinary ones. */
    public static String plain(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC);
    }
}
