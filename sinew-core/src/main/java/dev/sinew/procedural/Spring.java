package dev.sinew.procedural;

import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;

/** A critically damped number, which follows its goal with no jump in speed. */
final class Spring {
    float value;
    float speed;

    void settle(float at) {
        value = at;
        speed = 0;
    }

    /**
     * Moves on, exactly for a goal that holds still. It trails a steadily moving one by {@code lag} seconds. With
     * a {@code dt} of 0 it settles on the goal.
     */
    void follow(float goal, float lag, float dt) {
        if (dt == 0) {
            settle(goal);
            return;
        }
        float rate = 2 / lag, gap = value - goal, drift = speed + rate * gap, left = Trig.exp(-rate * dt);
        value = goal + (gap + drift * dt) * left;
        speed = (speed - rate * drift * dt) * left;
        if (Math.abs(value - goal) + Math.abs(speed) < 1e-20f) {
            settle(goal);
        }
    }

    /** The value that many seconds on, at its present speed, which makes up for the lag. */
    float ahead(float seconds) {
        return value + speed * seconds;
    }

    void visitState(StateVisitor visitor) {
        value = visitor.number(value);
        speed = visitor.number(speed);
    }
}
