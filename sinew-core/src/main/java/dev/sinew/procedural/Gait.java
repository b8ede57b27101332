package dev.sinew.procedural;

import dev.sinew.legs.stepping.GaitCycle;

/** When each foot is on the ground, in a cycle from 0 to 1. Legs go in pairs from the front, left first. Immutable. */
public final class Gait {
    final GaitCycle cycle;

    Gait(GaitCycle cycle) {
        this.cycle = cycle;
    }

    /**
     * A gait of your own: a trot is {@code of(0.55f, 0, 0.5f, 0.5f, 0)}.
     *
     * @param duty the share of the cycle that a foot is down, from 0.5 to 0.9
     * @param landings for each leg, when in the cycle its foot lands, from 0 to 1
     */
    public static Gait of(float duty, float... landings) {
        return new Gait(GaitCycle.of(duty, landings));
    }

    /**
     * The usual walk. Two legs alternate; four go hind, fore, then the other side; six go in two tripods; eight or more
     * in two sets, each a ripple from back to front. An odd number take turns.
     */
    public static Gait walk(int legs) {
        return new Gait(GaitCycle.walk(legs));
    }

    public int legs() {
        return cycle.legs();
    }

    /** The share of the cycle that a foot is down. */
    public float duty() {
        return cycle.duty;
    }

    /** When in the cycle this leg's foot lands. */
    public float landing(int leg) {
        return cycle.landing(leg);
    }
}
