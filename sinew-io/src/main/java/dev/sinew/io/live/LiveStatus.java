package dev.sinew.io.live;

import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Role;
import java.util.List;
import java.util.Optional;

/**
 * How a {@link LiveSession} stands at one instant.
 *
 * @param devices every device that has been heard, in the order of their first packets
 * @param bones how many of a body's bones have been heard
 * @param frames the poses that were solved so far
 * @param rate poses a second, of late
 * @param recorded the seconds in the take that is being recorded; 0 if there is none
 * @param problem why the pose that was held last is no T-pose, or what else keeps the character from moving
 */
public record LiveStatus(
        State state,
        List<Device> devices,
        int bones,
        long frames,
        double rate,
        boolean recording,
        double recorded,
        Counts counts,
        Optional<String> problem) {

    /** What moves the character. */
    public enum State {
        /** Nothing has been heard yet. */
        LISTENING,
        /** Devices are heard, and the user is to hold a T-pose. */
        AWAITING_T_POSE,
        /** Calibrated devices. */
        TRACKING,
        /** The sender's bones. */
        RETARGETING
    }

    /**
     * A headset, controller or tracker.
     *
     * @param reading where it is in the room, in metres; empty while it has dropped out
     * @param rate readings a second, of late
     */
    public record Device(String name, Optional<Role> role, Optional<Reading> reading, double rate) {}

    /**
     * What has come in since the session began.
     *
     * @param late packets that a later one overtook. They are recorded, and not solved
     * @param lost packets that never came, as far as the gaps between readings tell
     * @param malformed packets that are no OSC, or hold a pose with wrong arguments
     * @param unknown messages with an address or a bone that is not used
     * @param refused packets past the limit on the rate, and readings of devices past the limit on those
     */
    public record Counts(
            long packets, long late, long lost, long repeated, long malformed, long unknown, long refused) {}
}
