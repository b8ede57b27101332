package dev.sinew.clip;

import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.Fade;

/** A clip, a time in it, and how that time moves. */
final class Playhead {
    Clip clip;
    double time;
    float speed = 1;
    boolean looping = true;
    /** How far it has come in over the clips beneath it. */
    final Fade fadeIn = new Fade();

    Playhead(Clip clip) {
        this.clip = clip;
    }

    void set(Playhead other) {
        clip = other.clip;
        time = other.time;
        speed = other.speed;
        looping = other.looping;
        fadeIn.set(other.fadeIn);
    }

    void start(Clip next) {
        clip = next;
        time = 0;
    }

    /** Returns how many times it passed the clip's end, or minus how many times its start. */
    double seek(double seconds) {
        double duration = clip.duration();
        if (looping && duration > 0 && (seconds < 0 || (float) seconds > duration)) {
            double loops = Math.floor(seconds / duration);
            time = seconds - duration * loops;
            return loops;
        }
        time = Math.max(0, Math.min(duration, seconds));
        return 0;
    }

    double step(float dt) {
        return seek(time + (double) dt * speed);
    }

    Pose sample(Pose dest) {
        return clip.sample((float) time, dest);
    }
}
