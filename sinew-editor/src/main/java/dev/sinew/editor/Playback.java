package dev.sinew.editor;

import dev.sinew.clip.KeyTimes;
import dev.sinew.editor.guide.ProbeLog;
import dev.sinew.motion.Stage;

/** Seeks a stage to any time by way of the times that a bake keys, so that it arrives with the bake's pose. */
final class Playback {
    /** How many keys before its time a draft starts. */
    private static final int RUN_UP = 12;

    private final Stage stage;
    private final KeyTimes times;
    private final ProbeLog probes;
    /** The next key to step to. */
    private int next;

    private float time = Float.POSITIVE_INFINITY;
    private boolean asBaked;

    Playback(Stage stage, KeyTimes times) {
        this.stage = stage;
        this.times = times;
        probes = ProbeLog.tap(stage.rig());
    }

    Stage stage() {
        return stage;
    }

    KeyTimes times() {
        return times;
    }

    /** The rays of the last step. */
    ProbeLog probes() {
        return probes;
    }

    /**
     * Goes to a time in seconds. A draft, for the middle of a drag, costs the same anywhere in the clip; smoothing and
     * planted feet may then differ from the bake.
     */
    void seek(float seconds, boolean draft) {
        if (seconds == time && (asBaked || draft)) {
            return;
        }
        if (seconds < time || !(asBaked || draft)) {
            next = draft ? Math.max(0, times.keyAt(seconds) - RUN_UP) : 0;
            asBaked = next == 0;
            time = Float.NEGATIVE_INFINITY;
            stage.reset();
        }
        while (next < times.count() && times.time(next) <= seconds) {
            step(times.time(next++));
        }
        if (time != seconds) {
            // Past the last key there is no bake to differ from.
            asBaked &= next == times.count();
            step(seconds);
        }
    }

    /** Makes the next seek start afresh, after a change to the rig. */
    void forget() {
        time = Float.POSITIVE_INFINITY;
    }

    private void step(float seconds) {
        probes.clear();
        stage.stepTo(seconds);
        time = seconds;
    }
}
