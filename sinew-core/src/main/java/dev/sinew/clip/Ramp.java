package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.math.Scalars;

/** A weight that eases from 0 to 1, and knows its mean over a step. It starts out at 1. */
final class Ramp {
    private double elapsed;
    private float duration;

    static void check(float seconds) {
        if (!(seconds >= 0 && Float.isFinite(seconds))) {
            throw new InputException("a fade of " + seconds + " seconds: it must be 0 or more");
        }
    }

    void start(float seconds) {
        elapsed = 0;
        duration = seconds;
    }

    void set(Ramp other) {
        elapsed = other.elapsed;
        duration = other.duration;
    }

    /** Moves on, and returns the mean weight on the way, which makes travel independent of the frame rate. */
    float advance(float dt) {
        if (isDone() || dt <= 0) {
            return weight();
        }
        double from = elapsed / duration;
        elapsed += dt;
        double to = elapsed / duration;
        return to > from ? (float) ((integral(to) - integral(from)) / (to - from)) : weight();
    }

    boolean isDone() {
        return elapsed >= duration * (1 - 1e-6);
    }

    float secondsLeft() {
        return (float) (duration - elapsed);
    }

    float weight() {
        return isDone() ? 1 : Scalars.smoothstep(0, duration, (float) elapsed);
    }

    private static double integral(double t) {
        return t < 1 ? t * t * t * (1 - t / 2) : t - 0.5;
    }
}
