package dev.sinew.smoothing;

import dev.sinew.Internal;
import dev.sinew.math.StateVisitor;

/**
 * The clock of a simulation that is defined by its step, so that the steps must be exactly alike at any frame rate. What
 * is left of a frame waits for the next. {@link FixedSteps} serves where they need only be short.
 */
@Internal
public final class FixedStepClock {
    /** In steps: a frame that ends this near a step ends on it. */
    private static final float ROUNDING = 1e-3f;

    private final float rate;
    private float ahead;

    public FixedStepClock(float stepsPerSecond) {
        rate = stepsPerSecond;
    }

    /** Makes this moment that of the last step. */
    public void restart() {
        ahead = 0;
    }

    public void advance(float dt) {
        ahead += dt * rate;
    }

    /** How far the present is past the last step, in steps. */
    public float ahead() {
        return ahead;
    }

    public boolean isStepDue() {
        return ahead > 1 - ROUNDING;
    }

    public boolean isOnStep() {
        return ahead < ROUNDING;
    }

    /** Counts a step that is due, and returns its share of the time from the last step to the present. */
    public float step() {
        boolean last = ahead < 1 + ROUNDING;
        float share = last ? 1 : 1 / ahead;
        ahead = last ? 0 : ahead - 1;
        return share;
    }

    public void visitState(StateVisitor visitor) {
        ahead = visitor.number(ahead);
    }
}
