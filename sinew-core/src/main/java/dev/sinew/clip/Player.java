package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.Internal;
import dev.sinew.clip.internal.ClipMix;
import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.Fade;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plays clips for one character, with cross-fades, {@link Layer layers} and {@link RootMotion root motion}. It starts
 * at time 0, looping, at normal speed. Advancing allocates nothing, once each clip has been played by any player.
 */
public final class Player {
    private final Playhead head;
    /** Null until something more than one clip is asked for. */
    private @Nullable Mixer mixer;

    private @Nullable ClipEvents events;

    /** Starts playing this clip from time 0, in a loop. */
    public Player(Clip clip) {
        head = new Playhead(clip);
    }

    /** The clip that is playing, or fading in. Time, speed and looping are this clip's. */
    public Clip clip() {
        return head.clip;
    }

    /** Switches to the start of another clip at once, and ends any cross-fade. */
    public Player play(Clip clip) {
        if (mixer != null) {
            requireFit(clip);
            mixer.endFades();
        }
        head.start(clip);
        return this;
    }

    /**
     * Fades to the start of another clip over {@code seconds}. What was playing, a fade included, plays on beneath with
     * the speed and looping that it has now. The clip that is playing already is left to play, unless it has finished,
     * so this can be called every frame.
     */
    public Player crossFade(Clip clip, float seconds) {
        Fade.check(seconds);
        requireFit(clip);
        if (clip == head.clip && !isFinished()) {
            return this;
        }
        if (seconds == 0) {
            return play(clip);
        }
        mixer().startFade(seconds);
        head.start(clip);
        return this;
    }

    /** Whether a cross-fade is under way. */
    public boolean isFading() {
        return mixer != null && mixer.isFading();
    }

    /** Puts a layer on top of the others, and returns it. The player advances it from now on. */
    public Layer add(Layer layer) {
        requireFit(layer.player().clip());
        layer.join(this);
        mixer().layers.add(layer);
        return layer;
    }

    /** Takes a layer off at once, and returns whether it was on this player. */
    public boolean remove(Layer layer) {
        boolean removed = mixer != null && mixer.layers.remove(layer);
        if (removed) {
            layer.leave();
        }
        return removed;
    }

    /** The layers, from the bottom up, in a new list. */
    public List<Layer> layers() {
        return mixer == null ? List.of() : List.copyOf(mixer.layers);
    }

    /** Takes the clips' travel out of the pose and puts it in {@code motion} at each advance; null leaves it in. */
    public Player rootMotion(@Nullable RootMotion motion) {
        if (motion != null) {
            requireJoints("the root motion", motion.jointCount());
        }
        mixer().rootMotion = motion;
        return this;
    }

    /**
     * Runs {@code action} whenever an advance passes that many seconds into a clip, either way. Only the newest clip
     * fires events, and a seek fires none.
     */
    public Player addEvent(Clip clip, float seconds, Runnable action) {
        requireFit(clip);
        if (events == null) {
            events = new ClipEvents();
        }
        events.add(clip, seconds, action);
        return this;
    }

    /** Removes every event that has this action, and returns whether there was one. */
    public boolean removeEvent(Runnable action) {
        return events != null && events.remove(action);
    }

    /** Whether time wraps round at the clip's ends, or stops there. */
    public Player looping(boolean looping) {
        head.looping = looping;
        return this;
    }

    public boolean isLooping() {
        return head.looping;
    }

    /** Clip seconds for each second; below 0 plays backwards. */
    public Player speed(float speed) {
        requireFinite("speed", speed);
        head.speed = speed;
        return this;
    }

    /** The rate of play; 1 is the clip's own. */
    public float speed() {
        return head.speed;
    }

    /** Seconds into the clip. */
    public float time() {
        return (float) head.time;
    }

    /** Whether a clip that does not loop has run to its end. */
    public boolean isFinished() {
        return !head.looping && (head.speed < 0 ? head.time <= 0 : head.time >= head.clip.duration());
    }

    /**
     * Goes to a time, wrapped or clamped into the clip. The clip's last instant is its end, not its start. The jump
     * makes no root motion.
     */
    public Player seek(double seconds) {
        requireFinite("time", seconds);
        head.seek(seconds);
        return this;
    }

    /** Moves on by {@code dt} seconds and samples the pose there. Fades run forward only. */
    public Pose advance(float dt, Pose dest) {
        step(dt);
        return sample(dest);
    }

    /**
     * Moves on by {@code dt} seconds and says what is playing, for a caller that samples clips in its own way.
     *
     * @return false if the pose is more than a mix of clips, for layers, and needs {@link #sample}
     */
    @Internal
    public boolean advanceMix(float dt, ClipMix dest) {
        step(dt);

        if (mixer != null) {
            return mixer.describe(dest);
        }
        dest.start(null);
        dest.add(head.clip, (float) head.time, 1);
        return true;
    }

    /** Samples the pose at the present time. */
    public Pose sample(Pose dest) {
        return mixer == null ? head.sample(dest) : mixer.sample(dest);
    }

    void step(float dt) {
        requireFinite("dt", dt);
        double from = head.time;
        if (mixer == null) {
            head.step(dt);
        } else {
            mixer.step(dt);
        }
        if (events != null) {
            events.fire(head, from, (double) dt * head.speed);
        }
    }

    /** The clips' first frames, mixed as the clips are. */
    Pose sampleStart(Pose dest) {
        return mixer == null ? head.clip.sample(0, dest) : mixer.mixClips(true, dest);
    }

    private Mixer mixer() {
        if (mixer == null) {
            mixer = new Mixer(head);
        }
        return mixer;
    }

    private void requireFit(Clip clip) {
        if (clip.skeleton().jointCount() != head.clip.skeleton().jointCount()) {
            requireJoints("clip \"" + clip.name() + "\"", clip.skeleton().jointCount());
        }
    }

    void requireJoints(String what, int count) {
        int own = head.clip.skeleton().jointCount();
        if (count != own) {
            throw new InputException(what + " is for a skeleton of " + count + " joints, but clip \"" + head.clip.name()
                    + "\" is for one of " + own);
        }
    }

    private static void requireFinite(String name, double value) {
        if (!Double.isFinite(value)) {
            throw new InputException(name + " is " + value + "; it must be finite");
        }
    }
}
