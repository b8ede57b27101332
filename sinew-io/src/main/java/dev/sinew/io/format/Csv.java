package dev.sinew.io.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Splits a table's rows into cells. It takes one row at a time, since titles and comments between them are no CSV. */
public final class Csv {
    private final char separator;
    private final CSVFormat strict;
    private final CSVFormat lenient;

    public Csv(char separator) {
        this.separator = separator;
        strict = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
        lenient = strict.builder().setLenientEof(true).setTrailingData(true).get();
    }

    public char separator() {
        return separator;
    }

    /** The cells, without their quotes and the blanks around them. A line break in one becomes a space. */
    public List<String> cells(String row) {
        return firstRow(row, lenient).stream()
                .map(cell -> cell.replace('\n', ' ').strip())
                .toList();
    }

    /** How many line breaks the row that starts the text has within its quotes; 0 if it does not close them. */
    public int quotedBreaks(String text) {
        return (int) String.join("", firstRow(text, strict))
                .chars()
                .filter(c -> c == '\n')
                .count();
    }

    /** No cells if the row is not in the format. */
    private static List<String> firstRow(String text, CSVFormat format) {
        try (CSVParser parser = CSVParser.parse(text.replace('\u00A0', ' ').replace('\u202F', ' '), format)) {
            Iterator<CSVRecord> rows = parser.iterator();
            return rows.hasNext() ? Arrays.asList(rows.next().values()) : List.of();
        } catch (IOException | UncheckedIOException malformed) {
            return List.of();
        }
    }
}
