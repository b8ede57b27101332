package dev.sinew.cli;

import java.util.regex.Pattern;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.json.JsonMapper;

/** What {@code --json} prints. */
final class Json {
    /** JSON allows these unescaped, but a terminal obeys them. */
    private static final Pattern HIGH_CONTROLS = Pattern.compile("[\\x7F-\\x9F]");

    private Json() {}

    /** Indented JSON for maps, lists, records, strings and numbers. */
    static String text(Object value) {
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                        .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                        .withArrayEmptySeparator(""))
                .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
        String json = new JsonMapper().writer().with(printer).writeValueAsString(value);
        return HIGH_CONTROLS
                .matcher(json)
                .replaceAll(found -> "\\\\u%04X".formatted((int) found.group().charAt(0)));
    }
}
