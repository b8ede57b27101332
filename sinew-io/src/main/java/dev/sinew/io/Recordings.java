package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.format.Csv;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.format.Text;
import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Reads recordings of tracked devices: tables with the columns time, device, x, y, z, qx, qy, qz and qw. */
public final class Recordings {
    private static final List<String> COLUMNS = List.of("time", "device", "x", "y", "z", "qx", "qy", "qz", "qw");
    private static final String NO_HEADER =
            "no line names the columns. Start the table with " + String.join(",", COLUMNS);
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern STRAY = Pattern.compile("[\\p{Cc}\\p{Cf}]|\\.$");
    private static final Pattern NOTHING = Pattern.compile("(?i)|-|nan|#?n/?a|null|none");
    private static final Pattern TIME_UNIT =
            Pattern.compile("(?i)(?:.*[^a-z\u00B5])?(s|secs?|seconds|ms|msec|milliseconds|[u\u00B5]s|ns)[)\\]]?");
    private static final double LARGEST_NUMBER = 1e15;
    /** Holds the nanoseconds since 1970. */
    private static final double LARGEST_TIME = 1e19;

    private static final int LONGEST_COLUMN_NAME = 64;
    private static final Pattern UNIT = Pattern.compile("\\(.*\\)|\\[.*]|[ _]([mun\u00B5]?s|m|cm|mm)$|[^a-z0-9]");

    /** Where each of the columns stands, among how many, and the unit of time; empty if it is not named. */
    private record Header(char separator, List<Integer> places, int width, String unit) {
        double tick() {
            return switch (unit) {
                case "ms", "msec", "milliseconds" -> 1e-3;
                case "us", "\u00B5s" -> 1e-6;
                case "ns" -> 1e-9;
                default -> 1;
            };
        }
    }

    private final Recording.Builder recording = Recording.builder();
    private final Map<String, String> spellings = new HashMap<>();
    private final RecordingDoubts doubts = new RecordingDoubts();
    private @Nullable Header header;
    private int lineNumber;
    private int titleLines;

    private Recordings() {}

    public static Recording read(Path file) {
        try {
            return parse(Text.decode(FileErrors.readAll(file, SizeLimit.RECORDING_BYTES)), file.toString());
        } catch (IOException e) {
            throw FileErrors.cannotRead(file.toString(), e);
        }
    }

    /** Reads a file's text. Errors call it {@code name}. */
    public static Recording parse(String text, String name) {
        try {
            return new Recordings().table(text);
        } catch (InputException e) {
            throw e.at(name);
        }
    }

    private Recording table(String text) {
        SizeLimit.RECORDING_LINES.check(
                text.lines().limit(SizeLimit.RECORDING_LINES.most() + 1L).count());
        text.lines().forEach(line -> {
            lineNumber++;
            try {
                line(line);
            } catch (InputException e) {
                throw e.at("line " + lineNumber);
            }
        });
        if (header == null) {
            throw new InputException(NO_HEADER);
        }
        if (spellings.isEmpty()) {
            throw new InputException("there are no readings under the header");
        }
        doubts.settle(!header.unit.isEmpty());
        Recording built = recording.build();
        if (built.duration() > SizeLimit.RECORDING_SECONDS.most()) {
            throw new InputException(SizeLimit.RECORDING_SECONDS.refusal((long) Math.ceil(built.duration()))
                    + ". Times are seconds; for milliseconds, name the column \"time (ms)\".");
        }
        return built;
    }

    private void line(String line) {
        SizeLimit.RECORDING_LINE_LENGTH.check(line.length());
        if (line.isBlank()) {
            return;
        }
        Header found = header == null || isWordy(line) ? header(line) : null;
        if (found != null) {
            header = found;
        } else if (header != null) {
            row(line, header);
        } else if (++titleLines > SizeLimit.RECORDING_TITLE_LINES.most()) {
            throw new InputException(NO_HEADER);
        }
    }

    /** Whether it could be the header again, as in two files joined together. */
    private static boolean isWordy(String line) {
        return line.chars().noneMatch(Character::isDigit);
    }

    private static @Nullable Header header(String line) {
        for (char separator : ",;\t|".toCharArray()) {
            List<String> cells = Csv.cells(line, separator);
            List<String> names = cells.stream().map(Recordings::column).toList();
            List<String> missing = new ArrayList<>(COLUMNS);
            missing.removeAll(names);
            if (missing.size() > COLUMNS.size() / 2) {
                continue;
            }
            if (!missing.isEmpty()) {
                throw new InputException("the header " + quote(line) + " lacks " + String.join(", ", missing)
                        + ". The columns are " + String.join(", ", COLUMNS));
            }
            for (String column : COLUMNS) {
                if (names.indexOf(column) != names.lastIndexOf(column)) {
                    throw new InputException("the header " + quote(line) + " has " + column + " twice. Keep one");
                }
            }
            List<Integer> places = COLUMNS.stream().map(names::indexOf).toList();
            Matcher unit = TIME_UNIT.matcher(cells.get(places.get(0)));
            return new Header(
                    separator,
                    places,
                    cells.size(),
                    unit.matches() ? unit.group(1).toLowerCase(Locale.ROOT) : "");
        }
        return null;
    }

    private static String column(String cell) {
        if (cell.isEmpty() || cell.length() > LONGEST_COLUMN_NAME) {
            return "";
        }
        return UNIT.matcher(fold(cell))
                .replaceAll("")
                .replaceFirst("^(t|seconds|timestamp)$", "time")
                .replaceFirst("^(tracker|devicename|deviceid)$", "device")
                .replaceFirst("^(position|pos|p)(?=[xyz]$)", "")
                .replaceFirst("^(rotation|rot|r|quaternion|quat)(?=[xyzw]$)", "q");
    }

    private void row(String line, Header header) {
        List<String> all = Csv.cells(line, header.separator);
        // A spreadsheet's errors, such as #VALUE!, start as a comment does.
        boolean comment =
                line.stripLeading().startsWith("#") && !all.get(0).strip().matches("#(N/A|[\\p{Lu}/0]+[!?])");
        if (all.stream().allMatch(String::isEmpty)
                || comment
                || line.stripLeading().startsWith("//")) {
            return;
        }
        if (all.stream().skip(header.width).anyMatch(cell -> !cell.isEmpty())) {
            throw new InputException(quote(line) + " has " + all.size() + " cells, and the header " + header.width
                    + ". Put quotes round a cell that holds the separator"
                    + (header.separator == ',' ? ", such as a number with a decimal comma" : ""));
        }
        List<String> cells = header.places.stream()
                .map(at -> at < all.size() ? all.get(at) : "")
                .toList();
        double time = number(cells, 0) * header.tick();
        if (cells.get(1).isEmpty()) {
            throw new InputException(quote(line) + " names no device");
        }
        String device = spellings.computeIfAbsent(deviceKey(cells.get(1)), unused -> cells.get(1));
        SizeLimit.DEVICES.check(spellings.size());
        boolean lost =
                cells.stream().skip(2).allMatch(cell -> NOTHING.matcher(cell).matches());
        Reading reading = lost ? null : reading(cells);
        doubts.row(device, time, reading);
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
        String cell = cells.get(column), plain = cell.replace(',', '.').replace('\u2212', '-');
        double value = NUMBER.matcher(plain).matches() ? Double.parseDouble(plain) : Double.NaN;
        if (!(Math.abs(value) < (column == 0 ? LARGEST_TIME : LARGEST_NUMBER))) {
            throw new InputException(COLUMNS.get(column) + " is " + (cell.isEmpty() ? "empty" : quote(cell))
                    + ". It must be a number such as 1.25, with no unit or thousands separator");
        }
        doubts.number(cell, lineNumber);
        return value;
    }

    /** What the spellings of one device's name share. */
    private static String deviceKey(String name) {
        return STRAY.matcher(fold(Normalizer.normalize(name, Normalizer.Form.NFKC)))
                .replaceAll("");
    }

    /** Lower case, also of what was put in capitals, or out of them, by Turkish rules. */
    private static String fold(String word) {
        return word.replace('\u0130', 'i').replace('\u0131', 'i').toLowerCase(Locale.ROOT);
    }

    private static String quote(String text) {
        return "\"" + (text.length() > 80 ? text.substring(0, 80) + "..." : text) + "\"";
    }
}
