package dev.sinew.smoothing;

import dev.sinew.InputException;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;

/** Progress from 0 to 1 over a time, easing in and out. It starts out finished. */
public final class Fade {
    private double elapsed;
    private float duration;

    public void set(Fade other) {
        elapsed = other.elapsed;
        duration = other.duration;
    }

    /** Starts again from 0. With no seconds it is finished at once. */
    public void start(float seconds) {
        check(seconds);
        elapsed = 0;
        duration = seconds;
    }

    public void advance(float dt) {
        elapsed += dt;
        if (elapsed >= duration * (1 - 1e-6)) {
            finish();
        }
    }

    /** Moves on, and returns the mean progress on the way, which makes blended travel independent of the frame rate. */
    public float advanceWithMean(float dt) {
        if (!isRunning() || dt <= 0) {
            return progress();
        }
        double from = elapsed / duration, to = (elapsed + dt) / duration;
        advance(dt);
        return to > from ? (float) ((integral(to) - integral(from)) / (to - from)) : progress();
    }

    /** Of the progress, from the start to the share {@code t} of the duration. */
    private static double integral(double t) {
        return t < 1 ? t * t * t * (1 - t / 2) : t - 0.5;
    }

    public void finish() {
        elapsed = 0;
        duration = 0;
    }

    public boolean isRunning() {
        return duration > 0;
    }

    /** From 0 at the start to 1 at the end. */
    public float progress() {
        return Scalars.smoothstep(0, duration, (float) elapsed);
    }

    /** Whether starting again, over {@code seconds}, would bring the end nearer. */
    public boolean outlasts(float seconds) {
        return seconds < duration - elapsed;
    }

    public boolean hasAdvanced() {
        return elapsed > 0;
    }

    /** Whether restored state is such as a fade can have. */
    public boolean isSound() {
        return elapsed >= 0 && elapsed <= duration && Float.isFinite(duration);
    }

    public void visitState(StateVisitor visitor) {
        elapsed = visitor.time(elapsed);
        duration = visitor.number(duration);
    }

    public static void check(float seconds) {
        if (!(seconds >= 0 && Float.isFinite(seconds))) {
            throw new InputException("a fade of " + seconds + " seconds: it must be 0 or more");
        }
    }
}
