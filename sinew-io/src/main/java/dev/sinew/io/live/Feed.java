package dev.sinew.io.live;

import dev.sinew.io.format.DeviceNames;
import dev.sinew.tracking.Reading;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The readings of one device or bone: the latest, how often they come, and how many went missing. */
final class Feed {
    /** In seconds. As in a recording, a device has dropped out after this and three of its usual steps. */
    private static final double SILENCE = 0.25;
    /** The steps from which the usual one is taken. */
    private static final int WINDOW = 32;

    final String name;
    final boolean isBone;

    /** Null while it is lost. */
    @Nullable
    Reading reading;

    double time = Double.NEGATIVE_INFINITY, arrival;
    /** Whether its unscaled pose has been seen, so that the other is left out. */
    boolean unscaled;
    /** Whether it has a reading that no frame has used. */
    boolean pending;

    private final double[] steps = new double[WINDOW], arrivalSteps = new double[WINDOW];
    private int count;
    private double usualStep, rate;
    /** Its share of a packet, and the packets that are missing before the steps that are held. */
    private double share, missing;

    Feed(String name) {
        this.name = name;
        isBone = DeviceNames.isBone(name);
    }

    /** Takes a reading that is later than all so far, from a packet of this many. */
    void advance(double time, double arrival, @Nullable Reading reading, int inPacket) {
        share = 1.0 / inPacket;
        if (time - this.time < silence() || (usualStep == 0 && time - this.time < 1)) {
            steps[count] = time - this.time;
            arrivalSteps[count++] = arrival - this.arrival;
        }
        if (count == WINDOW) {
            usualStep = medianStep();
            rate = meanRate();
            missing = missingPackets();
            count = 0;
        }
        this.time = time;
        this.arrival = arrival;
        this.reading = reading;
    }

    /** Notes a reading that was overtaken, and so was not lost after all. */
    void cameLate() {
        missing -= share;
    }

    boolean isSilent(double now) {
        return now - arrival > silence();
    }

    private double silence() {
        return Math.max(SILENCE, 3 * usualStep);
    }

    /** Readings a second. */
    double rate() {
        return rate > 0 ? rate : meanRate();
    }

    private double meanRate() {
        double seconds = Arrays.stream(arrivalSteps, 0, count).sum();
        return seconds > 0 ? count / seconds : 0;
    }

    /** VMC numbers no packets, so this goes by the gaps. A burst after a hold-up makes up for the gap before it. */
    double missingPackets() {
        double usual = usualStep > 0 && count < WINDOW / 4 ? usualStep : medianStep();
        return missing
                + share
                        * Arrays.stream(steps, 0, count)
                                .map(step -> Math.rint(step / usual) - 1)
                                .sum();
    }

    private double medianStep() {
        return Arrays.stream(steps, 0, count)
                .sorted()
                .skip(count / 2)
                .findFirst()
                .orElse(0);
    }
}
