package dev.sinew.procedural;

import dev.sinew.InputException;

/** When each foot is on the ground, in a cycle from 0 to 1. Legs go in pairs from the front, left first. Immutable. */
public final class Gait {
    /** The share of its stance after which a foot is under its hip. */
    final float lead;

    private final float duty;
    private final float[] landings;

    private Gait(float duty, float lead, float[] landings) {
        this.duty = duty;
        this.lead = lead;
        this.landings = landings;
    }

    /**
     * A gait of your own: a trot is {@code of(0.55f, 0, 0.5f, 0.5f, 0)}.
     *
     * @param duty the share of the cycle that a foot is down, from 0.5 to 0.9
     * @param landings for each leg, when in the cycle its foot lands, from 0 to 1
     */
    public static Gait of(float duty, float... landings) {
        if (!(duty >= 0.5f && duty <= 0.9f)) {
            throw new InputException("the duty is " + duty + "; it must be from 0.5 to 0.9");
        }
        if (landings.length < 2) {
            throw new InputException("a gait needs two legs or more, not " + landings.length);
        }
        for (float landing : landings) {
            if (!(landing >= 0 && landing <= 1)) {
                throw new InputException("a foot lands at " + landing + "; that must be from 0 to 1");
            }
        }
        return new Gait(duty, 0.5f, landings.clone());
    }

    /**
     * The usual walk. Two legs alternate; four go hind, fore, then the other side; six go in two tripods; eight or more
     * in two sets, each a ripple from back to front. An odd number take turns.
     */
    public static Gait walk(int legs) {
        if (legs == 2) {
            // A biped reaches farther behind than ahead, as its heel rises.
            return new Gait(0.58f, 0.42f, new float[] {0, 0.5f});
        }
        if (legs == 4) {
            return of(0.66f, 0.2f, 0.7f, 0, 0.5f);
        }
        float[] landings = new float[Math.max(0, legs)];
        for (int leg = 0; leg < legs; leg++) {
            int row = leg / 2, behind = legs / 2 - 1 - row;
            float ripple = legs > 6 ? 0.4f * behind / legs : 0;
            landings[leg] = legs % 2 == 1 ? (float) leg / legs : (row + leg) % 2 * 0.5f + ripple;
        }
        return of(legs % 2 == 1 ? 0.7f : 0.6f, landings);
    }

    public int legs() {
        return landings.length;
    }

    /** The share of the cycle that a foot is down. */
    public float duty() {
        return duty;
    }

    /** When in the cycle this leg's foot lands. */
    public float landing(int leg) {
        return landings[leg];
    }
}
