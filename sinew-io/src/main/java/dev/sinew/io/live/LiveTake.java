package dev.sinew.io.live;

import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.io.Recordings;
import dev.sinew.tracking.Recording;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;

/** A finished recording of a {@link LiveSession}, with the calibration that the session had at its end. */
public final class LiveTake {
    /** Turns the readings into a clip. */
    interface Baker {
        Clip bake(Recording recording, String name, double keysPerSecond, DoubleConsumer progress);
    }

    private final Path file;
    private final double duration;
    private final Baker baker;

    LiveTake(Path file, double duration, Baker baker) {
        this.file = file;
        this.duration = duration;
        this.baker = baker;
    }

    /** The raw readings, which {@link Recordings#read} opens. */
    public Path file() {
        return file;
    }

    /** In seconds. */
    public double duration() {
        return duration;
    }

    /**
     * Solves the raw readings again, with those that came late in their places, and keys them. Any thread may do so
     * while the session goes on.
     *
     * @param progress is told the share that is done, up to 1
     * @throws InputException if the session was never calibrated, and the take holds no T-pose
     */
    public Clip bake(String name, double keysPerSecond, DoubleConsumer progress) {
        Recording recording = Recordings.read(file);
        try {
            return baker.bake(recording, name, keysPerSecond, progress);
        } catch (InputException e) {
            throw e.at(file.toString());
        }
    }
}
