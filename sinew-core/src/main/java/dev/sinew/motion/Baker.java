package dev.sinew.motion;

import dev.sinew.InputException;
import dev.sinew.clip.BoneLayer;
import dev.sinew.clip.Clip;
import dev.sinew.clip.ClipRecorder;
import dev.sinew.clip.KeyTimes;
import dev.sinew.rig.Rig;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Plays a clip through a rig on a {@link Stage}, and keys the result as a clip that needs no rig. */
public final class Baker {
    private final Rig rig;
    private final Clip clip;
    private double step = 1.0 / 30;
    private float duration;
    private @Nullable KeyTimes times;
    private BoneLayer layer = BoneLayer.NONE;
    private DoubleConsumer progress = share -> {};

    private Baker(Rig rig, Clip clip, float duration) {
        this.rig = rig;
        this.clip = clip;
        this.duration = duration;
    }

    /** Bakes over a clip, for as long as it lasts. The result has its name. */
    public static Baker of(Rig rig, Clip clip) {
        return new Baker(rig, clip, clip.duration());
    }

    /** Bakes over the rest pose, for as long as the rig's keys last. The result is named "baked". */
    public static Baker of(Rig rig) {
        return new Baker(rig, Clip.builder(rig.skeleton(), "baked").build(), rig.keyedDuration());
    }

    /** Keys a second; 30 by default. The last instant is always keyed too. */
    public Baker fps(double keysPerSecond) {
        if (!(keysPerSecond > 0 && Double.isFinite(keysPerSecond))) {
            throw new InputException("fps is " + keysPerSecond + "; it must be above 0");
        }
        step = 1 / keysPerSecond;
        return this;
    }

    /** Bakes this many seconds, looping the clip. */
    public Baker duration(float seconds) {
        if (!(seconds >= 0 && Float.isFinite(seconds))) {
            throw new InputException("the duration is " + seconds + "; it must be 0 or more seconds");
        }
        duration = seconds;
        return this;
    }

    /** Keys just these times, in seconds, whatever the rate and the duration. */
    public Baker times(KeyTimes times) {
        this.times = times;
        return this;
    }

    /** Puts bone keys on top of the clip, before the rig solves. */
    public Baker layer(BoneLayer keys) {
        layer = keys;
        return this;
    }

    /** Is told the share that is done, up to 1, after each key. */
    public Baker progress(DoubleConsumer listener) {
        progress = listener;
        return this;
    }

    /** The times that will be keyed, in seconds. */
    public KeyTimes times() {
        return times != null ? times : KeyTimes.spanning(duration, step);
    }

    /** A new stage for the same rig and clip. Stepped through {@link #times}, it gives the poses of the bake. */
    public Stage stage() {
        return new Stage(rig, clip).layer(layer);
    }

    /** The clip, from the rig's time 0. It takes over the rig's placement and clock, as a {@link Stage} does. */
    public Clip bake() {
        KeyTimes keyed = times();
        Stage stage = stage();
        ClipRecorder recorder = new ClipRecorder(rig.skeleton(), keyed).keeping(clip);
        for (int key = 0; key < keyed.count(); key++) {
            recorder.add(stage.stepTo(keyed.time(key)));
            progress.accept((key + 1.0) / keyed.count());
        }
        return recorder.build(clip.name());
    }
}
