package dev.sinew.smoothing;

import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;

/**
 * A critically damped number, which follows its goal with no jump in speed. Each step is the exact solution, so the
 * frame rate does not show. Starting at rest, it is half way to the goal after one half-life.
 */
public final class Spring {
    /** The rate k times the half-life: a gap shrinks as (1 + k t) e^(-k t), which is 1/2 at this k t. */
    public static final float RATE_TIMES_HALF_LIFE = 1.678347f;

    /** Below this a gap is no longer followed, since denormal numbers are slow. */
    private static final float NEGLIGIBLE = 1e-20f;

    /** For a shorter step, as k t, the exact answer to a moving goal is lost in rounding. */
    private static final float SHORT_STEP = 0.02f;

    public float value;

    /** In units a second. */
    public float velocity;

    /** The half-life of the spring that trails a steadily moving goal by {@code seconds}. That lag is 2 / k. */
    public static float halfLifeForLag(float seconds) {
        return seconds * (RATE_TIMES_HALF_LIFE / 2);
    }

    /** Comes to rest on a value at once. */
    public void settle(float at) {
        value = at;
        velocity = 0;
    }

    /** Moves on toward a goal that holds still for {@code dt} seconds. With a half-life of 0 it settles there. */
    public float follow(float goal, float halfLife, float dt) {
        float rate = RATE_TIMES_HALF_LIFE / halfLife;
        float kept = halfLife > 0 ? Trig.exp(-rate * dt) : 0;
        float gap = value - goal, growth = velocity + rate * gap;
        value = goal + (gap + growth * dt) * kept;
        velocity = (velocity - rate * growth * dt) * kept;
        if (!(kept > 0 && Math.abs(value - goal) + Math.abs(velocity) >= NEGLIGIBLE)) {
            settle(goal);
        }
        return value;
    }

    /** The same for a goal that moves evenly from one value to another in those seconds. */
    public float follow(float from, float to, float halfLife, float dt) {
        float rate = RATE_TIMES_HALF_LIFE / halfLife;
        if (!(halfLife > 0 && rate * dt > SHORT_STEP)) {
            return follow(halfLife > 0 ? (from + to) / 2 : to, halfLife, dt);
        }
        // Seen from a point that trails the goal by the steady lag, the goal holds still.
        float goalVelocity = (to - from) / dt, lag = 2 * goalVelocity / rate;
        value -= from - lag;
        velocity -= goalVelocity;
        follow(0, halfLife, dt);
        velocity += goalVelocity;
        value += to - lag;
        return value;
    }

    /** The value that many seconds on, at its present velocity, which makes up for the lag. */
    public float ahead(float seconds) {
        return value + velocity * seconds;
    }

    public void visitState(StateVisitor visitor) {
        value = visitor.number(value);
        velocity = visitor.number(velocity);
    }
}
