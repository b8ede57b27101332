package dev.sinew.feet;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.smoothing.Spring;

/**
 * Smooths the jumps out of a height, and lets steady movement through with no delay. A step down eases in, because it
 * lowers the hips, and the first bit of that drop bends a straight knee a long way.
 */
final class StepSmoother {
    /** In half-lives: that of the spring which eases a step down. It is then 90% done when a step up is. */
    private static final float EASED_HALF_LIFE = 1.45283f;
    /** In seconds: the half-life with which a fall comes to count as steady. Going down a steep face does not. */
    private static final float STEADY_HALF_LIFE = 0.1f;

    /** The smoothed height less the true one. */
    float value;

    /** The part of {@link #value} that comes from steps down. Its time is counted in half-lives. */
    private final Spring eased = new Spring();

    private float lastRate, usualRate;

    void reset() {
        value = 0;
        eased.settle(0);
        lastRate = 0;
        usualRate = 0;
    }

    /**
     * Takes a change of height that was not predicted. The part that continues the last rate of change is no jump.
     *
     * @param stepped whether it came from moving over the ground, rather than from the ground itself
     */
    void absorb(float change, float dt, boolean stepped) {
        boolean down = stepped && change < 0;
        float rate = down ? Math.max(lastRate, usualRate) : lastRate;
        float jump = change - Scalars.clamp(rate * dt, Math.min(0, change), Math.max(0, change));
        value -= jump;
        eased.value -= down ? jump : 0;
        if (dt > 0) {
            lastRate = change / dt;
            usualRate = Scalars.lerp(lastRate, usualRate, Scalars.decay(STEADY_HALF_LIFE, dt));
            usualRate = Float.isFinite(usualRate) ? usualRate : 0;
        }
    }

    void settle(float halfLife, float dt, float noise) {
        value = (value - eased.value) * Scalars.decay(halfLife, dt);
        boolean easing = eased.value >= noise && halfLife > 0 && Float.isFinite(eased.value);
        value += eased.follow(0, easing ? EASED_HALF_LIFE : 0, dt / halfLife);
        value = Math.abs(value) >= noise && Float.isFinite(value) ? value : 0;
    }

    void visitState(StateVisitor visitor) {
        value = visitor.number(value);
        eased.visitState(visitor);
        if (visitor.isVersion(1)) {
            // In place of the velocity, that version held the value that the spring was heading for.
            eased.velocity = (eased.velocity - eased.value) * Spring.RATE_TIMES_HALF_LIFE / EASED_HALF_LIFE;
        }
        lastRate = visitor.number(lastRate);
        usualRate = visitor.number(usualRate);
    }
}
