package dev.sinew.rig.internal;

import dev.sinew.InputException;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;

/** Progress from 0 to 1 over a time, easing in and out. It starts out finished. */
public final class Fade {
    private double elapsed;
    private float duration;

    public Fade() {}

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
