package dev.sinew.io;

import static dev.sinew.io.RecordingHeader.COLUMNS;
import static dev.sinew.io.RecordingHeader.quote;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.format.Csv;
import dev.sinew.io.format.DeviceNames;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.format.Text;
import dev.sinew.io.format.ZeroedRows;
import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Reads recordings of tracked devices: tables with the columns time, device, x, y, z, qx, qy, qz and qw. */
public final class Recordings {
    private static final String NO_HEADER =
            "no line names the columns. Start the table with " + String.join(",", COLUMNS);
    private static final Pattern NOTHING = Pattern.compile("(?i)|-|nan|#?n/?a|null|none");
    /** Such as #VALUE!, which starts as a comment does. */
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|[\\p{Lu}/0]++[!?]) *+([,;\\t|]|$)");

    /** A word for each column, which is far quicker to look for than a header is to read. */
    private static final Pattern MANY_NAMES = Pattern.compile("(?:\\P{L}*+\\p{L}++){" + COLUMNS.size() + "}");

    /** A table of more rows than this was written by a program, which may have been stopped in the last. */
    private static final int MANY_ROWS = 20;

    private static final double LARGEST_NUMBER = 1e15;
    /** Holds the nanoseconds since 1970. */
    private static final double LARGEST_TIME = 1e19;

    /** One for each separator that a table may have. */
    private final List<Csv> dialects = List.of(new Csv(','), new Csv(';'), new Csv('\t'), new Csv('|'));

    private final Recording.Builder recording = Recording.builder();
    private final Map<String, String> spellings = new HashMap<>();
    private final RecordingAmbiguities ambiguities = new RecordingAmbiguities();
    private final RecordingClock clock = new RecordingClock();
    private final ZeroedRows zeroed = new ZeroedRows();
    private final Consumer<String> warnings;
    private @Nullable RecordingHeader header;
    private final DoubleSummaryStatistics span = new DoubleSummaryStatistics();
    private boolean headerIsComment;
    private boolean lookedAhead;
    private int lineNumber;
    private int titleLines;

    private Recordings(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** Reads a CSV recording and drops any warnings. A failure throws {@link InputException}. */
    public static Recording read(Path file) {
        return read(file, warning -> {});
    }

    /** The same, telling {@code warnings} of a last row that was cut short, as by a crash, and is left out. */
    public static Recording read(Path file, Consumer<String> warnings) {
        try {
            return new Recordings(warnings).table(text(file));
        } catch (IOException e) {
            throw FileErrors.cannotRead(file.toString(), e);
        } catch (InputException e) {
            throw e.at(file.toString());
        }
    }

    /** Reads a file's text. Errors call it {@code name}. */
    public static Recording parse(String text, String name) {
        try {
            checkLines(text.length(), text::charAt);
            return new Recordings(warning -> {}).table(Text.withLineFeeds(text));
        } catch (InputException e) {
            throw e.at(name);
        }
    }

    /** The lines are checked first, since the bytes and the text may not both fit. */
    private static String text(Path file) throws IOException {
        byte[] bytes = Text.narrow(FileErrors.readAll(file, SizeLimit.RECORDING_BYTES));
        checkLines(bytes.length, at -> bytes[at]);
        return Text.decode(bytes);
    }

    /** Refuses too many lines, and one that is too long even if each of its characters takes four of these units. */
    private static void checkLines(int length, IntUnaryOperator unitAt) {
        for (int at = 0, line = 0, start = 0; at < length; at++) {
            int unit = unitAt.applyAsInt(at);
            if (at == start) {
                SizeLimit.RECORDING_LINES.check(++line);
            }
            if (unit == '\n' || (unit == '\r' && (at + 1 == length || unitAt.applyAsInt(at + 1) != '\n'))) {
                start = at + 1;
            } else if (at - start > 4 * SizeLimit.RECORDING_LINE_LENGTH.most()) {
                throw new InputException(
                        "line " + line + ": " + SizeLimit.RECORDING_LINE_LENGTH.refusal(Long.MAX_VALUE));
            }
        }
    }

    private Recording table(String text) {
        int lastHeader = lastPossibleHeader(text);
        for (int start = 0; start < text.length(); ) {
            lineNumber++;
            String row;
            try {
                row = rowAt(text, start);
                line(row);
            } catch (InputException e) {
                if (span.getCount() > MANY_ROWS && text.indexOf('\n', start) < 0) {
                    warnings.accept("line " + lineNumber + " was cut short, and is left out");
                    break;
                }
                throw e.at("line " + lineNumber);
            }
            if (header != null && span.getCount() > 0 && start >= lastHeader && !lookedAhead) {
                lookedAhead = true;
                lookAhead(text, header);
            }
            checkSpan();
            lineNumber += row.indexOf('\n') < 0 ? 0 : (int) row.lines().count() - 1;
            start += row.length() + 1;
        }
        if (header == null) {
            throw new InputException(NO_HEADER);
        }
        if (spellings.isEmpty()) {
            throw new InputException("there are no readings under the header");
        }
        ambiguities.check(!header.unit().isEmpty());
        clock.check(!header.unit().isEmpty());
        zeroed.restore(recording);
        return recording.build();
    }

    /** The line that starts here and, if it opens a quote, those that the quote runs over. */
    private String rowAt(String text, int start) {
        int end = text.indexOf('\n', start);
        String line = text.substring(start, end < 0 ? text.length() : end);
        if (line.indexOf('"') < 0 || line.chars().filter(c -> c == '"').count() % 2 == 0 || isComment(line)) {
            return line;
        }
        String ahead = text.substring(
                start, (int) Math.min(text.length(), start + SizeLimit.RECORDING_LINE_LENGTH.most() + 1L));
        for (Csv csv : header == null ? dialects : List.of(header.csv())) {
            List<String> lines =
                    ahead.lines().limit(csv.quotedBreaks(ahead) + 1L).toList();
            String joined = String.join("\n", lines);
            // A stray quote must not swallow the header, nor the readings down to the next one.
            if (lines.size() > 1
                    && (header == null
                            ? RecordingHeader.read(joined, dialects) != null
                            : countReadings(lines, header) < 2)) {
                return joined;
            }
        }
        return line;
    }

    private static long countReadings(List<String> lines, RecordingHeader header) {
        return lines.stream()
                .filter(line -> !Double.isNaN(secondsOf(line, header)))
                .count();
    }

    /** Where the last line that could be a header starts. Above it, the last row's unit of time is not known. */
    private static int lastPossibleHeader(String text) {
        for (int end = text.length(), start; end > 0; end = start - 1) {
            start = text.lastIndexOf('\n', end - 1) + 1;
            String line = text.substring(start, end);
            if (couldBeHeader(line)
                    && !isComment(line)
                    && MANY_NAMES.matcher(line).lookingAt()) {
                return start;
            }
        }
        return 0;
    }

    /** Counts in the last row's time beforehand, so that a take that is too long is refused without being read. */
    private void lookAhead(String text, RecordingHeader header) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) <= ' ') {
            end--;
        }
        double seconds = secondsOf(text.substring(text.lastIndexOf('\n', end - 1) + 1, end), header);
        if (!Double.isNaN(seconds)) {
            span.accept(seconds);
        }
    }

    /** The time of a line that is a whole row by itself; else NaN. */
    private static double secondsOf(String line, RecordingHeader header) {
        List<String> cells = header.csv().cells(line);
        if (isComment(line) || cells.size() <= Collections.max(header.places()) || cells.size() > header.width()) {
            return Double.NaN;
        }
        double time = valueOf(cells.get(header.places().get(0)));
        return Math.abs(time) < LARGEST_TIME ? time * header.secondsPerUnit() : Double.NaN;
    }

    private void checkSpan() {
        double seconds = span.getMax() - span.getMin();
        if (seconds > SizeLimit.RECORDING_SECONDS.most()) {
            throw new InputException(SizeLimit.RECORDING_SECONDS.refusal((long) Math.ceil(seconds))
                    + ". Times are seconds; for milliseconds, name the column \"time (ms)\".");
        }
    }

    private void line(String line) {
        SizeLimit.RECORDING_LINE_LENGTH.check(line.length());
        if (line.isBlank()) {
            return;
        }
        boolean comment = isComment(line), headerIsOpen = header == null || (headerIsComment && spellings.isEmpty());
        RecordingHeader found = null;
        if (headerIsOpen || couldBeHeader(line)) {
            found = comment ? commentedHeader(line) : RecordingHeader.read(line, dialects);
        }
        if (found != null) {
            header = found;
            headerIsComment = comment;
        } else if (header != null) {
            if (!comment) {
                row(line, header);
            }
        } else if (++titleLines > SizeLimit.RECORDING_TITLE_LINES.most()) {
            throw new InputException(NO_HEADER);
        }
    }

    private static boolean isComment(String line) {
        String start = line.stripLeading();
        return start.startsWith("//")
                || (start.startsWith("#") && !SPREADSHEET_ERROR.matcher(start).lookingAt());
    }

    /** NumPy writes the header as a comment. Such a one counts only if it is whole, and there is no plain one above. */
    private @Nullable RecordingHeader commentedHeader(String line) {
        try {
            return header == null || headerIsComment ? RecordingHeader.read(line, dialects) : null;
        } catch (InputException onlyARemark) {
            return null;
        }
    }

    /** Whether it could be the header again, as in two files joined together. */
    private static boolean couldBeHeader(String line) {
        return line.chars().noneMatch(Character::isDigit);
    }

    private void row(String line, RecordingHeader header) {
        List<String> all = header.csv().cells(line);
        if (all.stream().allMatch(String::isEmpty)) {
            return;
        }
        if (all.stream().skip(header.width()).anyMatch(cell -> !cell.isEmpty())) {
            throw new InputException(quote(line) + " has " + all.size() + " cells, and the header " + header.width()
                    + ". Put quotes round a cell that holds the separator"
                    + (header.csv().separator() == ',' ? ", such as a number with a decimal comma" : ""));
        }
        List<String> cells = header.places().stream()
                .map(at -> at < all.size() ? all.get(at) : "")
                .toList();
        double time = number(cells, 0) * header.secondsPerUnit();
        if (cells.get(1).isEmpty()) {
            throw new InputException(quote(line) + " names no device");
        }
        String device = spellings.computeIfAbsent(DeviceNames.key(cells.get(1)), unused -> cells.get(1));
        SizeLimit.DEVICES.check(spellings.size());
        boolean lost = header.saysLost(all)
                || cells.stream().skip(2).allMatch(cell -> NOTHING.matcher(cell).matches());
        Reading reading = zeroed.take(device, time, lost ? null : reading(cells));
        clock.row(device, time, lineNumber);
        ambiguities.row(device, time, recording.contradicts(time, device, reading));
        span.accept(time);
        recording.add(time, device, reading);
    }

    private @Nullable Reading reading(List<String> cells) {
        float[] n = new float[7];
        for (int i = 0; i < n.length; i++) {
            n[i] = (float) number(cells, i + 2);
        }
        Vector3f position = new Vector3f(n[0], n[1], n[2]);
        Quaternionf rotation = new Quaternionf(n[3], n[4], n[5], n[6]);
        if (rotation.lengthSquared() == 0 && position.lengthSquared() == 0) {
            return null;
        }
        if (!(Math.abs(rotation.lengthSquared() - 1) < 0.2f)) {
            throw new InputException("the rotation " + quote(String.join(" ", cells.subList(5, 9)))
                    + " is no unit quaternion. The squares of qx, qy, qz and qw must add up to 1");
        }
        return new Reading(position, rotation);
    }

    private double number(List<String> cells, int column) {
        String cell = cells.get(column);
        double value = valueOf(cell);
        if (!(Math.abs(value) < (column == 0 ? LARGEST_TIME : LARGEST_NUMBER))) {
            throw new InputException(COLUMNS.get(column) + " is " + (cell.isEmpty() ? "empty" : quote(cell))
                    + ". It must be a number such as 1.25, with no unit or thousands separator");
        }
        ambiguities.number(cell, lineNumber);
        return value;
    }

    /** NaN if it is no number. */
    private static double valueOf(String cell) {
        String plain = cell.replace(',', '.').replace('\u2212', '-');
        // Java would also read 5f, 0x1p3 and Infinity.
        for (int i = 0; i < plain.length(); i++) {
            if ("0123456789.-+eE".indexOf(plain.charAt(i)) < 0) {
                return Double.NaN;
            }
        }
        try {
            return Double.parseDouble(plain);
        } catch (NumberFormatException noNumber) {
            return Double.NaN;
        }
    }
}
