package dev.sinew.feet;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;

/** Smooths the jumps out of a height, and lets steady movement through with no delay. */
final class StepLag {
    /** The smoothed height less the true one. */
    float value;

    private float lastRate;

    void reset() {
        value = 0;
        lastRate = 0;
    }

    /** Takes an unforeseen change of the height. As far as it goes on as in the last frame, it is no jump. */
    void absorb(float change, float dt) {
        value -= change - Scalars.clamp(lastRate * dt, Math.min(0, change), Math.max(0, change));
        lastRate = dt > 0 ? change / dt : lastRate;
    }

    void settle(float halfLife, float dt, float noise) {
        value *= Scalars.decay(halfLife, dt);
        value = Math.abs(value) >= noise && Float.isFinite(value) ? value : 0;
    }

    void visitState(StateVisitor visitor) {
        value = visitor.number(value);
        lastRate = visitor.number(lastRate);
    }
}
