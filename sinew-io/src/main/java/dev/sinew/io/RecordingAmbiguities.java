package dev.sinew.io;

import dev.sinew.InputException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Watches a recording's rows, each of which may be sound, for signs that the whole means something else. */
final class RecordingAmbiguities {
    private static final Pattern GROUPED = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
    /** Fewer steps than this may be keys that were typed. */
    private static final int MANY_STEPS = 20;
    /** In seconds. No tracker is this slow. */
    private static final double SLOWEST_STEP = 2;

    /** How a dot or a comma has been used so far. */
    private static final class Mark {
        boolean decimal;
        /** The first cell in which it could as well group thousands, with its line. */
        @Nullable
        String ambiguous;
    }

    private final Mark dot = new Mark();
    private final Mark comma = new Mark();
    private final Map<String, Double> lastTimes = new HashMap<>();
    private int steps;
    private int quickSteps;
    private int replaced;

    void number(String cell, int line) {
        Mark mark = cell.indexOf('.') >= 0 ? dot : cell.indexOf(',') >= 0 ? comma : null;
        if (mark == null || mark.decimal) {
            return;
        }
        mark.decimal = !GROUPED.matcher(cell).matches();
        if (mark.ambiguous == null) {
            mark.ambiguous = "line " + line + ": \"" + cell + "\"";
        }
    }

    /** @param replaces whether the device has another reading at this time already */
    void row(String device, double time, boolean replaces) {
        Double last = lastTimes.put(device, time);
        if (last == null) {
            return;
        }
        if (time != last) {
            if (replaces) {
                throw new InputException("\"" + device + "\" has another reading at this time already, further up."
                        + " If two takes were joined, keep them in two files, or let the second one's times run on");
            }
            steps++;
            quickSteps += Math.abs(time - last) < SLOWEST_STEP ? 1 : 0;
        } else if (replaces) {
            replaced++;
        }
    }

    /** @param unitNamed whether the header gives the unit of time */
    void check(boolean unitNamed) {
        Mark unproved = dot.decimal ? comma : dot;
        if (dot.decimal != comma.decimal && unproved.ambiguous != null) {
            throw new InputException(
                    unproved.ambiguous + " may have a thousands separator, as other numbers have a decimal "
                            + (dot.decimal ? "point" : "comma") + ". Save the table without thousands separators");
        }
        if (replaced > Math.max(steps, MANY_STEPS)) {
            throw new InputException(
                    replaced + " readings have the time of the one before, and would be lost. The times"
                            + " were rounded, as a spreadsheet does to long numbers: save them with all their digits");
        }
        if (!unitNamed && steps >= MANY_STEPS && 2 * quickSteps < steps) {
            throw new InputException("most readings are " + (int) SLOWEST_STEP + " or more apart, so the times may be"
                    + " milliseconds. Name the column \"time (ms)\" or \"time (s)\"");
        }
    }
}
