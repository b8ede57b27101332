package dev.sinew.feet;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;

/**
 * Smooths the jumps out of a height, and lets steady movement through with no delay. A step down sets in gently, for it
 * takes the hips with it, and their first bit of drop bends a straight knee a long way.
 */
final class StepLag {
    /** A step down is damped twice over with this share of the half-life, and is then 90% done in the same time. */
    private static final float EASED_HALF_LIFE = 0.6f;
    /** In seconds: the half-life with which a fall comes to count as steady. Going down a steep face does not. */
    private static final float HABIT = 0.1f;

    private static final float LN_2 = 0.6931472f;

    /** The smoothed height less the true one. */
    float value;

    /** The part of {@link #value} that comes from steps down, and what of that has not started to go yet. */
    private float eased, waiting;

    private float lastRate, usualRate;

    void reset() {
        value = 0;
        eased = 0;
        waiting = 0;
        lastRate = 0;
        usualRate = 0;
    }

    /**
     * Takes an unforeseen change of the height. As far as it goes on as before, it is no jump.
     *
     * @param stepped whether it came from moving over the ground, rather than from the ground itself
     */
    void absorb(float change, float dt, boolean stepped) {
        boolean down = stepped && change < 0;
        float rate = down ? Math.max(lastRate, usualRate) : lastRate;
        float jump = change - Scalars.clamp(rate * dt, Math.min(0, change), Math.max(0, change));
        value -= jump;
        eased -= down ? jump : 0;
        waiting -= down ? jump : 0;
        if (dt > 0) {
            lastRate = change / dt;
            usualRate = Scalars.lerp(lastRate, usualRate, Scalars.decay(HABIT, dt));
            usualRate = Float.isFinite(usualRate) ? usualRate : 0;
        }
    }

    void settle(float halfLife, float dt, float noise) {
        value = (value - eased) * Scalars.decay(halfLife, dt);
        if (eased >= noise && halfLife > 0 && Float.isFinite(eased)) {
            // Critically damped: x(t) = (x + k t w) e^(-k t), with k = ln 2 / half-life.
            float kept = Scalars.decay(EASED_HALF_LIFE * halfLife, dt);
            waiting *= kept;
            eased = kept > 0 ? eased * kept + waiting * LN_2 * dt / (EASED_HALF_LIFE * halfLife) : 0;
        } else {
            eased = 0;
            waiting = 0;
        }
        value += eased;
        value = Math.abs(value) >= noise && Float.isFinite(value) ? value : 0;
    }

    void visitState(StateVisitor visitor) {
        value = visitor.number(value);
        eased = visitor.number(eased);
        waiting = visitor.number(waiting);
        lastRate = visitor.number(lastRate);
        usualRate = visitor.number(usualRate);
    }
}
