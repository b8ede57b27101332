package dev.sinew.io.format;

import java.util.ArrayList;
import java.util.List;

/** Splits a line of a table into cells. */
public final class Csv {
    private Csv() {}

    /** The cells, without their quotes and the blanks around them. Within quotes, {@code ""} is a quote. */
    public static List<String> cells(String line, char separator) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (c == '"' && quoted && line.startsWith("\"", i + 1)) {
                cell.append(c);
                i++;
            } else if (c == '"' && (quoted || cell.toString().isBlank())) {
                quoted = !quoted;
            } else if (c == separator && !quoted) {
                cells.add(cell.toString().strip());
                cell.setLength(0);
            } else {
                cell.append(c == '\u00A0' || c == '\u202F' ? ' ' : c);
            }
        }
        cells.add(cell.toString().strip());
        return cells;
    }
}
