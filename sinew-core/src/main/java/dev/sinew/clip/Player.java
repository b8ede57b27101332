package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.skeleton.Pose;

/** Plays one clip for one character. It starts at time 0, looping, at normal speed. */
public final class Player {
    private Clip clip;
    private double time;
    private float speed = 1;
    private boolean looping = true;

    public Player(Clip clip) {
        this.clip = clip;
    }

    public Clip clip() {
        return clip;
    }

    /** Switches to the start of another clip at once. */
    public Player play(Clip clip) {
        this.clip = clip;
        time = 0;
        return this;
    }

    /** Whether time wraps round at the clip's ends, or stops there. */
    public Player looping(boolean looping) {
        this.looping = looping;
        return this;
    }

    public boolean isLooping() {
        return looping;
    }

    /** Clip seconds for each second; below 0 plays backwards. */
    public Player speed(float speed) {
        requireFinite("speed", speed);
        this.speed = speed;
        return this;
    }

    public float speed() {
        return speed;
    }

    /** Seconds into the clip. */
    public float time() {
        return (float) time;
    }

    /** Whether a clip that does not loop has run to its end. */
    public boolean isFinished() {
        return !looping && (speed < 0 ? time <= 0 : time >= clip.duration());
    }

    /** Goes to a time, wrapped or clamped into the clip. The clip's last instant is its end, not its start. */
    public Player seek(double seconds) {
        requireFinite("time", seconds);
        double duration = clip.duration();
        if (looping && duration > 0 && (seconds < 0 || (float) seconds > duration)) {
            time = seconds - duration * Math.floor(seconds / duration);
        } else {
            time = Math.max(0, Math.min(duration, seconds));
        }
        return this;
    }

    /** Moves on by {@code dt} seconds and samples the clip there. */
    public Pose advance(float dt, Pose dest) {
        requireFinite("dt", dt);
        return seek(time + (double) dt * speed).sample(dest);
    }

    /** Samples the clip at the present time. */
    public Pose sample(Pose dest) {
        return clip.sample((float) time, dest);
    }

    private static void requireFinite(String name, double value) {
        if (!Double.isFinite(value)) {
            throw new InputException(name + " is " + value + "; it must be finite");
        }
    }
}
