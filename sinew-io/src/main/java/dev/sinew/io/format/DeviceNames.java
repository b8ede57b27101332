package dev.sinew.io.format;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** The names in a recording's device column. */
public final class DeviceNames {
    /** Starts the name of a row that holds a bone's transform from its parent, and no device's place in the room. */
    public static final String BONE_PREFIX = "bone/";

    private static final Pattern STRAY = Pattern.compile("[\\p{Cc}\\p{Cf}]|\\.$");

    private DeviceNames() {}

    public static boolean isBone(String name) {
        return name.startsWith(BONE_PREFIX);
    }

    /** What the spellings of one device's name share. */
    public static String key(String name) {
        return STRAY.matcher(fold(Normalizer.normalize(name, Normalizer.Form.NFKC)))
                .replaceAll("");
    }

    /** Lower case, also of what was put in capitals, or out of them, by Turkish rules. */
    public static String fold(String word) {
        return word.replace('\u0130', 'i').replace('\u0131', 'i').toLowerCase(Locale.ROOT);
    }
}
