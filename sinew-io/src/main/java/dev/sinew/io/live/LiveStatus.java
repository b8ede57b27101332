package dev.sinew.io.live;

import dev.sinew.tracking.Reading;
import dev.sinew.tracking.Role;
import java.util.List;
import java.util.Optional;

/** How a {@link LiveSession} stands at one instant. Immutable. */
public final class LiveStatus {
    /** What moves the character. A later release may add states. */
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

    private final State state;
    private final List<Device> devices;
    private final int bones;
    private final long frames;
    private final double rate;
    private final boolean recording;
    private final double recorded;
    private final Counts counts;
    private final Optional<String> problem;

    LiveStatus(
            State state,
            List<Device> devices,
            int bones,
            long frames,
            double rate,
            boolean recording,
            double recorded,
            Counts counts,
            Optional<String> problem) {
        this.state = state;
        this.devices = devices;
        this.bones = bones;
        this.frames = frames;
        this.rate = rate;
        this.recording = recording;
        this.recorded = recorded;
        this.counts = counts;
        this.problem = problem;
    }

    public State state() {
        return state;
    }

    /** Every device that has been heard, in the order of their first packets. */
    public List<Device> devices() {
        return devices;
    }

    /** How many of a body's bones have been heard. */
    public int bones() {
        return bones;
    }

    /** The poses that were solved so far. */
    public long frames() {
        return frames;
    }

    /** Poses a second, of late. */
    public double rate() {
        return rate;
    }

    public boolean isRecording() {
        return recording;
    }

    /** The seconds in the take that is being recorded; 0 if there is none. */
    public double recorded() {
        return recorded;
    }

    public Counts counts() {
        return counts;
    }

    /** Why the pose that was held last is no T-pose, or what else keeps the character from moving. */
    public Optional<String> problem() {
        return problem;
    }

    /** A headset, controller or tracker. */
    public static final class Device {
        private final String name;
        private final Optional<Role> role;
        private final Optional<Reading> reading;
        private final double rate;

        Device(String name, Optional<Role> role, Optional<Reading> reading, double rate) {
            this.name = name;
            this.role = role;
            this.reading = reading;
            this.rate = rate;
        }

        public String name() {
            return name;
        }

        /** The body part that it is worn on, if that is known. */
        public Optional<Role> role() {
            return role;
        }

        /** Where it is in the room, in metres; empty while it has dropped out. */
        public Optional<Reading> reading() {
            return reading;
        }

        /** Readings a second, of late. */
        public double rate() {
            return rate;
        }
    }

    /** What has come in since the session began. */
    public static final class Counts {
        private final long packets;
        private final long late;
        private final long lost;
        private final long repeated;
        private final long malformed;
        private final long unknown;
        private final long refused;

        Counts(long packets, long late, long lost, long repeated, long malformed, long unknown, long refused) {
            this.packets = packets;
            this.late = late;
            this.lost = lost;
            this.repeated = repeated;
            this.malformed = malformed;
            this.unknown = unknown;
            this.refused = refused;
        }

        /** All packets, whatever became of them. */
        public long packets() {
            return packets;
        }

        /** Packets that a later one overtook. They are recorded, and not solved. */
        public long late() {
            return late;
        }

        /** Packets that never came, as far as the gaps between readings tell. */
        public long lost() {
            return lost;
        }

        /** Packets with the same bytes as an earlier one. */
        public long repeated() {
            return repeated;
        }

        /** Packets that are no OSC, or hold a pose with wrong arguments. */
        public long malformed() {
            return malformed;
        }

        /** Messages with an address or a bone that is not used. */
        public long unknown() {
            return unknown;
        }

        /** Packets past the limit on the rate, and readings of devices past the limit on those. */
        public long refused() {
            return refused;
        }
    }
}
