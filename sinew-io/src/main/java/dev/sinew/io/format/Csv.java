package dev.sinew.io.format;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Splits a table's rows into cells. It takes one row at a time, since titles and comments between them are no CSV. It
 * belongs to one thread.
 */
public final class Csv {
    private final char separator;
    private final CSVFormat strict;
    private final CSVFormat lenient;
    /** One parser serves row after row, since making its buffers costs more than a row does. */
    private @Nullable RowParser parser;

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
        if (parser == null || !parser.isReusable) {
            parser = new RowParser(lenient);
        }
        List<String> cells = parser.firstRow(row);
        cells.replaceAll(cell -> cell.replace('\n', ' ').strip());
        return cells;
    }

    /** How many line breaks the row that starts the text has within its quotes; 0 if it does not close them. */
    public int quotedBreaks(String text) {
        return (int) String.join("", new RowParser(strict).firstRow(text))
                .chars()
                .filter(c -> c == '\n')
                .count();
    }

    /** A parser, and the stream that it reads, which holds only the text that it was last given. */
    private static final class RowParser extends Reader {
        /** False once it may have text left over, or has met the end of the stream within a quote. */
        boolean isReusable = true;

        private final Iterator<CSVRecord> rows;
        private Reader source = Reader.nullReader();

        RowParser(CSVFormat format) {
            try {
                rows = CSVParser.parse(this, format).iterator();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** No cells if the row is not in the format. */
        List<String> firstRow(String text) {
            source = new StringReader(text.replace('\u00A0', ' ').replace('\u202F', ' ') + '\n');
            isReusable = text.indexOf('\n') < 0;
            try {
                return Arrays.asList(rows.next().values());
            } catch (UncheckedIOException malformed) {
                isReusable = false;
                return new ArrayList<>();
            }
        }

        @Override
        public int read(char[] dest, int offset, int length) throws IOException {
            int count = source.read(dest, offset, length);
            isReusable &= count >= 0;
            return count;
        }

        @Override
        public void close() {}
    }
}
