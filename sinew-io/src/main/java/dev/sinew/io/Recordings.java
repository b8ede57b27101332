package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.input.SizeLimit;
import dev.sinew.io.format.Csv;
import dev.sinew.io.format.FileErrors;
import dev.sinew.io.format.Text;
import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Reads recordings of tracked devices: tables with the columns time, device, x, y, z, qx, qy, qz and qw. */
public final class Recordings {
    private static final List<String> COLUMNS = List.of("time", "device", "x", "y", "z", "qx", "qy", "qz", "qw");
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
    private static final Pattern NOTHING = Pattern.compile("(?i)|-|nan|#?n/?a|null|none");
    private static final Pattern MILLISECONDS = Pattern.compile("(?i).*[^a-z]ms[)\\]]?");
    private static final Pattern UNIT = Pattern.compile("\\(.*\\)|\\[.*]|[ _](ms|s|m|cm|mm)$|[^a-z0-9]");

    /** Where each of the columns stands, among how many, and the seconds in a unit of time. */
    private record Header(char separator, List<Integer> places, int width, double tick) {}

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
        Recording.Builder recording = Recording.builder();
        Map<String, String> spellings = new HashMap<>();
        List<String> lines = text.lines().toList();
        Header header = null;
        for (int i = 0; i < lines.size(); i++) {
            try {
                Header found = header == null || isWordy(lines.get(i)) ? header(lines.get(i)) : null;
                if (found != null) {
                    header = found;
                } else if (header != null) {
                    row(lines.get(i), header, spellings, recording);
                }
            } catch (InputException e) {
                throw new InputException(name + ": line " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        if (header == null) {
            throw new InputException(
                    name + ": no line names the columns. Start the table with " + String.join(",", COLUMNS));
        }
        if (spellings.isEmpty()) {
            throw new InputException(name + ": there are no readings under the header");
        }
        return recording.build();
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
            return new Header(
                    separator,
                    places,
                    cells.size(),
                    MILLISECONDS.matcher(cells.get(places.get(0))).matches() ? 1e-3 : 1);
        }
        return null;
    }

    private static String column(String cell) {
        return UNIT.matcher(cell.toLowerCase(Locale.ROOT))
                .replaceAll("")
                .replaceFirst("^(t|seconds|timestamp)$", "time")
                .replaceFirst("^(tracker|devicename|deviceid)$", "device")
                .replaceFirst("^(position|pos|p)(?=[xyz]$)", "")
                .replaceFirst("^(rotation|rot|r|quaternion|quat)(?=[xyzw]$)", "q");
    }

    private static void row(String line, Header header, Map<String, String> spellings, Recording.Builder recording) {
        List<String> all = Csv.cells(line, header.separator);
        // A spreadsheet's errors, such as #VALUE!, start as a comment does.
        boolean comment =
                line.stripLeading().startsWith("#") && !all.get(0).strip().matches("#(N/A|[\\p{Lu}/0]+[!?])");
        if (all.stream().allMatch(String::isEmpty) || comment) {
            return;
        }
        if (all.stream().skip(header.width).anyMatch(cell -> !cell.isEmpty())) {
            throw new InputException(quote(line) + " has " + all.size() + " cells, and the header " + header.width
                    + ". Put quotes round a cell that holds the separator");
        }
        List<String> cells = header.places.stream()
                .map(at -> at < all.size() ? all.get(at) : "")
                .toList();
        double time = number(cells, 0) * header.tick;
        if (cells.get(1).isEmpty()) {
            throw new InputException(quote(line) + " names no device");
        }
        String device = spellings.computeIfAbsent(cells.get(1).toLowerCase(Locale.ROOT), unused -> cells.get(1));
        boolean lost =
                cells.stream().skip(2).allMatch(cell -> NOTHING.matcher(cell).matches());
        recording.add(time, device, lost ? null : reading(cells));
    }

    private static @Nullable Reading reading(List<String> cells) {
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

    private static double number(List<String> cells, int column) {
        String cell = cells.get(column), plain = cell.replace(',', '.').replace('\u2212', '-');
        double value = NUMBER.matcher(plain).matches() ? Double.parseDouble(plain) : Double.NaN;
        if (!(Math.abs(value) < 1e15)) {
            throw new InputException(COLUMNS.get(column) + " is " + (cell.isEmpty() ? "empty" : quote(cell))
                    + ". It must be a number such as 1.25, with no unit or thousands separator");
        }
        return value;
    }

    private static String quote(String text) {
        return "\"" + (text.length() > 80 ? text.substring(0, 80) + "..." : text) + "\"";
    }
}
