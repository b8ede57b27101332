package dev.sinew.internal;

import dev.sinew.InputException;
import java.util.Locale;

/**
 * The most that a file may hold or a bake may ask for. Each is checked before the work or the memory is spent. A test
 * holds the table in docs/formats.md to these. A later release may raise one, but not lower it.
 */
public enum SizeLimit {
    MODEL_BYTES(1 << 30, "bytes in a model file"),
    JOINTS(100_000, "joints"),
    JOINT_DEPTH(20_000, "levels of joints"),
    FRAMES(2_000_000, "frames in a clip"),
    JOINT_FRAMES(100_000_000, "joints times frames in a clip"),
    WORD_BYTES(4_096, "bytes in a name or number of a BVH file"),
    ARRAY_BYTES(2_000_000_000, "bytes in the unpacked arrays of a model file"),
    RECORD_NESTING(64, "levels of records in a model file"),
    SPRING_PAIRS(1_000_000, "pairs of a spring and a collider in a model file"),
    RIG_BYTES(16 << 20, "bytes in a rig file or bone map"),
    RIG_VALUES(2_000_000, "values in a rig file"),
    RIG_GROUPS(200_000, "lists and objects in a rig file"),
    RIG_NESTING(64, "levels of lists and objects"),
    COMPONENTS(1_000, "components"),
    NAMED_INPUTS(10_000, "targets and parameters"),
    TARGET_DEPTH(100, "levels of targets"),
    RECORDING_BYTES(512 << 20, "bytes in a recording"),
    RECORDING_LINES(5_000_000, "lines in a recording"),
    RECORDING_TITLE_LINES(1_000, "lines of text above a recording's header"),
    RECORDING_LINE_LENGTH(10_000, "characters in a line of a recording"),
    RECORDING_SECONDS(4 * 3600, "seconds in a recording"),
    DEVICES(256, "devices in a recording");

    private final int most;
    private final String unit;

    SizeLimit(int most, String unit) {
        this.most = most;
        this.unit = unit;
    }

    public int most() {
        return most;
    }

    /** What is counted, in the plural. */
    public String unit() {
        return unit;
    }

    /** Refuses a count that is past the limit. The caller adds the place. */
    public void check(long count) {
        if (count > most) {
            throw new InputException(refusal(count));
        }
    }

    /** The cause, for a count that is past the limit. One just past it is taken for where the counting stopped. */
    public String refusal(long count) {
        return count == most + 1L || count == Long.MAX_VALUE
                ? "more than the limit of " + grouped(most) + " " + unit
                : grouped(count) + " " + unit + ", and the limit is " + grouped(most);
    }

    /** Refuses a clip that is past a limit. */
    public static void checkClip(int joints, long frames) {
        FRAMES.check(frames);
        JOINT_FRAMES.check(joints * frames);
    }

    /**
     * Refuses what would take over half of the heap, since a second copy or a result has to fit beside it.
     *
     * @param what the subject of "would take"
     */
    public static void checkMemory(long bytes, String what) {
        long room = Runtime.getRuntime().maxMemory() / 2;
        if (bytes > room) {
            throw new InputException(what + " would take " + (bytes >> 20) + " MB or more, and there is room for "
                    + (room >> 20) + ". Give Java more memory, as with -Xmx8g; the command takes that in"
                    + " SINEW_JAVA_OPTS.");
        }
    }

    private static String grouped(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
