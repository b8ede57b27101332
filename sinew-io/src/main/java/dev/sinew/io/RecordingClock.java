package dev.sinew.io;

import dev.sinew.InputException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Watches a recording's times for a row that lies far from the take, a clock that starts again, and frame numbers. */
final class RecordingClock {
    /** Fewer steps than this may be keys that were typed. */
    private static final int MANY_STEPS = 20;
    /** In seconds: the gap past which one instant is no part of the take, if it has some of the devices or all. */
    private static final double STRAY_GAP = 10, WHOLE_STRAY_GAP = 600;
    /** In seconds: no step of a take is longer, and a clock that falls from the second to within the first wraps. */
    private static final double STEP = 1, LEAST_WRAP = 5;

    /** The earliest instant, or with times negated the latest, and the next one to it. */
    private static final class End {
        double time = Double.POSITIVE_INFINITY, next = Double.POSITIVE_INFINITY;
        int line, rows;

        void add(double at, int atLine) {
            if (at < time) {
                next = time;
                time = at;
                line = atLine;
                rows = 1;
            } else if (at == time) {
                rows++;
            } else {
                next = Math.min(next, at);
            }
        }
    }

    private final End earliest = new End(), latest = new End();
    private final Map<String, Double> lastTimes = new HashMap<>();
    private double firstRow = Double.NaN, lastRow, beforeWrap, afterWrap;
    private int steps, backSteps, unitSteps, wrapLine;
    private boolean allWhole = true;
    /** The device whose clock fell back last, until its next row shows whether it runs on from there. */
    private @Nullable String fallen;

    private boolean wrapped;

    void row(String device, double time, int line) {
        earliest.add(time, line);
        latest.add(-time, line);
        firstRow = Double.isNaN(firstRow) ? time : firstRow;
        lastRow = time;
        allWhole &= time == Math.rint(time);
        Double last = lastTimes.put(device, time);
        if (last == null || last == time) {
            return;
        }
        steps++;
        backSteps += time < last ? 1 : 0;
        unitSteps += Math.abs(time - last) == 1 ? 1 : 0;
        if (device.equals(fallen)) {
            wrapped = time > last && time - last < STEP;
            fallen = null;
        } else if (!wrapped && fallen == null && Math.abs(time) < STEP && last > LEAST_WRAP) {
            fallen = device;
            wrapLine = line;
            beforeWrap = last;
            afterWrap = time;
        }
    }

    /** @param unitNamed whether the header gives the unit of time */
    void check(boolean unitNamed) {
        if (steps < MANY_STEPS) {
            return;
        }
        // Rows in any order, and a take's two halves in the wrong one, are sound.
        boolean halves = lastRow < firstRow && firstRow - lastRow < STEP;
        if (wrapped && 10 * backSteps < steps && !halves) {
            throw new InputException("line " + wrapLine + ": the time falls from " + beforeWrap + " s to " + afterWrap
                    + " s and runs on from there, as a clock's seconds do at a full minute. Let the times run on through"
                    + " the take, or keep two takes in two files");
        }
        checkEnd(earliest, earliest.time, "before");
        checkEnd(latest, -latest.time, "after");
        if (!unitNamed && allWhole && 2 * unitSteps > steps && steps >= MANY_STEPS * lastTimes.size()) {
            throw new InputException("the times are whole numbers that count up by 1, so they may be frame numbers."
                    + " Divide them by the frame rate or, if they are seconds, name the column \"time (s)\"");
        }
    }

    private void checkEnd(End end, double time, String side) {
        double gap = end.next - end.time, rest = -latest.time - earliest.time - gap;
        if (gap > Math.max(rest, end.rows < lastTimes.size() ? STRAY_GAP : WHOLE_STRAY_GAP)) {
            throw new InputException("line " + end.line + ": the time " + time + " s is " + Math.round(gap) + " s "
                    + side + " all others, which span " + Math.round(rest) + " s. Remove the row, or correct its time");
        }
    }
}
