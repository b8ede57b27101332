package dev.sinew.io.live;

/** Turns one sender's times into the session's, so that readings keep their spacing and order however they travel. */
final class SenderClock {
    /** In seconds: a clock that is off by more than this from one packet to the next was set, or started again. */
    static final double JUMP = 1;
    /** In seconds: likewise a clock that stands still or stays behind for this long. */
    private static final double STALL = 0.25;

    private double offset;
    /** The sender's latest time, and when that arrived. */
    private double latest = Double.NaN, latestArrival;
    /** When the first of the packets arrived that have not moved the clock on since; NaN if there are none. */
    private double behindSince = Double.NaN;

    /** Takes a time that the sender gave, and returns the session's for it. */
    double convert(double time, double arrival) {
        double step = time - latest, elapsed = arrival - latestArrival;
        if (Double.isNaN(latest)) {
            offset = arrival - time;
        } else if (step < -JUMP || step > elapsed + JUMP || (step <= 0 && arrival - behindSince > STALL)) {
            offset += latest + elapsed - time;
        } else if (step <= 0) {
            behindSince = Double.isNaN(behindSince) ? arrival : behindSince;
            return time + offset;
        }
        latest = time;
        latestArrival = arrival;
        behindSince = Double.NaN;
        return time + offset;
    }

    /** The session's time for the sender's latest. */
    double latest() {
        return latest + offset;
    }

    /** The seconds since that arrived. */
    double age(double arrival) {
        return arrival - latestArrival;
    }
}
