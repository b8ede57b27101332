package dev.sinew.smoothing;

/** The clock of whatever has no exact solution over time: it cuts a frame into steps that are alike at any frame rate. */
public final class FixedSteps {
    /** The longest step, in seconds. It divides the frames of 30 and 60 Hz. */
    private static final float STEP = 1f / 120;

    /** In seconds. A longer frame counts as this long, which bounds its work. */
    private static final float LONGEST_FRAME = 10;

    /** In steps: a frame that is longer than a whole number of them by less than this is so by rounding. */
    private static final float ROUNDING = 0.01f;

    private FixedSteps() {}

    /** How many steps a frame of {@code dt} seconds takes; none if no time passes. */
    public static int count(float dt) {
        return dt > 0 ? Math.max(1, (int) Math.ceil(Math.min(dt, LONGEST_FRAME) / STEP - ROUNDING)) : 0;
    }

    /** The seconds of each of those steps. */
    public static float length(float dt) {
        return dt > 0 ? Math.min(dt, LONGEST_FRAME) / count(dt) : 0;
    }
}
