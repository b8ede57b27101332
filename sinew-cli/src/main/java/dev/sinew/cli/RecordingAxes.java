package dev.sinew.cli;

import dev.sinew.io.Recordings;
import dev.sinew.tracking.Recording;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The options that say which axes a recording is in. */
final class RecordingAxes {
    @Option(names = "--z-up", description = "The recording has Z up, not Y.")
    private boolean zUp;

    @Option(names = "--left-handed", description = "The recording's axes are left-handed, as Unity's and Unreal's are.")
    private boolean leftHanded;

    boolean isGiven() {
        return zUp || leftHanded;
    }

    /** Reads a recording into Sinew's axes, and prints its warnings. */
    Recording read(Path file, Terminal terminal) {
        Recording written = Recordings.read(file, warning -> terminal.warn(file, warning));
        if (zUp) {
            return leftHanded ? written.withUnrealAxes() : written.withZAsUp();
        }
        return leftHanded ? written.withZReversed() : written;
    }
}
