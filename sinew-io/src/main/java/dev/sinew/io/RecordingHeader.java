package dev.sinew.io;

import dev.sinew.InputException;
import dev.sinew.io.format.Csv;
import dev.sinew.io.format.DeviceNames;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where each of a recording's {@link #COLUMNS} stands, among how many, and the unit of time, which is empty if it is
 * not named. {@code trackedPlace} is that of the column which says whether a device is tracked, or -1. */
record RecordingHeader(Csv csv, List<Integer> places, int width, String unit, int trackedPlace) {
    static final List<String> COLUMNS = List.of("time", "device", "x", "y", "z", "qx", "qy", "qz", "qw");

    private static final Pattern TIME_UNIT = Pattern.compile(
            "(?:.*[^a-z])?(([mun]|milli|micro|nano)?(s|secs?|seconds)|frames?|ticks?|min|minutes|h|hours)[)\\]]?");
    /** With the words that spreadsheets in some other languages write for false. */
    private static final Pattern LOST = Pattern.compile("(?i)0([.,]0+)?|f|false|n|no|lost|falsch|faux|falso|onwaar");

    private static final int LONGEST_COLUMN_NAME = 64;
    private static final Pattern UNIT = Pattern.compile("\\(.*\\)|\\[.*]|[ _]([mun]?s|m|cm|mm)$|[^a-z0-9]");

    /** The seconds in one unit of the time column. */
    double secondsPerUnit() {
        if (unit.startsWith("n")) {
            return 1e-9;
        }
        return unit.startsWith("u") || unit.startsWith("micro") ? 1e-6 : unit.startsWith("m") ? 1e-3 : 1;
    }

    /** Whether the row says that its device is not tracked. */
    boolean saysLost(List<String> cells) {
        return trackedPlace >= 0
                && trackedPlace < cells.size()
                && LOST.matcher(cells.get(trackedPlace)).matches();
    }

    /** Null if the line is no header at all. */
    static @Nullable RecordingHeader read(String line, List<Csv> dialects) {
        for (Csv csv : dialects) {
            List<String> cells = csv.cells(line);
            List<String> names = cells.stream().map(RecordingHeader::column).toList();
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
            return new RecordingHeader(
                    csv, places, cells.size(), unit(cells.get(places.get(0))), names.indexOf("tracked"));
        }
        return null;
    }

    private static String column(String cell) {
        if (cell.isEmpty() || cell.length() > LONGEST_COLUMN_NAME) {
            return "";
        }
        return UNIT.matcher(plain(cell))
                .replaceAll("")
                .replaceFirst("^(t|seconds|timestamp)$", "time")
                .replaceFirst("^(tracker|devicename|deviceid)$", "device")
                .replaceFirst("^(is)?(pose)?(is)?(tracked|tracking|valid)$", "tracked")
                .replaceFirst("^(position|pos|p)(?=[xyz]$)", "")
                .replaceFirst("^(rotation|rot|r|quaternion|quat)(?=[xyzw]$)", "q");
    }

    private static String unit(String cell) {
        Matcher unit = TIME_UNIT.matcher(plain(cell));
        if (!unit.matches()) {
            return "";
        }
        if (unit.group(3) == null) {
            throw new InputException("the column " + quote(cell) + " is in a unit that is not read. Give the times in"
                    + " seconds, or in milliseconds under \"time (ms)\"");
        }
        return unit.group(1);
    }

    /** Folded, with u for both the micro sign and mu. */
    private static String plain(String cell) {
        return DeviceNames.fold(cell).replace('\u00B5', 'u').replace('\u03BC', 'u');
    }

    static String quote(String text) {
        return "\"" + (text.length() > 80 ? text.substring(0, 80) + "..." : text) + "\"";
    }
}
