package dev.sinew.io.fbx.scene;

import dev.sinew.io.fbx.container.Node;
import java.util.stream.IntStream;

/** How a file counts time. */
public record Clock(long ticksPerSecond, double framesPerSecond) {
    public static final long USUAL_TICKS = 46_186_158_000L;

    /** The {@code TimeMode} whose rate is in {@code CustomFrameRate}. */
    public static final int CUSTOM_MODE = 14;

    /** What FBX 2019.5 added, for files whose {@code TCDefinition} is not the usual one. */
    private static final long NEWER_TICKS = 141_120_000L;

    private static final int FIRST_HEADER_WITH_CHOICE = 1004, USUAL_DEFINITION = 127;
    private static final double DEFAULT_RATE = 30, NTSC = 1000.0 / 1001, HIGHEST_RATE = 10_000;

    /** By {@code TimeMode}. */
    private static final double[] RATES = {
        DEFAULT_RATE,
        120,
        100,
        60,
        50,
        48,
        30,
        30,
        30 * NTSC,
        30 * NTSC,
        25,
        24,
        1000,
        24 * NTSC,
        0,
        96,
        72,
        60 * NTSC,
        120 * NTSC
    };

    static Clock of(Node header, Properties settings) {
        boolean newer = header.child("FBXHeaderVersion").integer(0, 0) >= FIRST_HEADER_WITH_CHOICE
                && header.child("OtherFlags").child("TCDefinition").integer(0, USUAL_DEFINITION) != USUAL_DEFINITION;
        long mode = settings.integer("TimeMode", 0);
        double rate = mode == CUSTOM_MODE
                ? settings.number("CustomFrameRate", 0)
                : mode >= 0 && mode < RATES.length ? RATES[(int) mode] : 0;
        return new Clock(newer ? NEWER_TICKS : USUAL_TICKS, rate >= 1 && rate <= HIGHEST_RATE ? rate : DEFAULT_RATE);
    }

    /** The {@code TimeMode} that states this rate. */
    public int timeMode() {
        return IntStream.range(1, RATES.length)
                .filter(mode -> RATES[mode] == framesPerSecond)
                .findFirst()
                .orElse(CUSTOM_MODE);
    }

    public double frames(double ticks) {
        return ticks * framesPerSecond / ticksPerSecond;
    }

    public long ticks(double frames) {
        return Math.round(frames * ticksPerSecond / framesPerSecond);
    }
}
