package dev.sinew.legs.stepping;

import dev.sinew.InputException;

/** When each foot is on the ground, in a cycle from 0 to 1. Legs go in pairs from the front, left first. Immutable. */
public final class GaitCycle {
    /** The duty factors of the usual walks. More keeps more feet down at once, but hurries the swing. */
    private static final float BIPED_DUTY = 0.58f, QUADRUPED_DUTY = 0.66f, EVEN_DUTY = 0.6f, ODD_DUTY = 0.7f;
    /** In cycles: how long after a quadruped's hind foot the fore foot of that side lands. */
    private static final float FORE_DELAY = 0.2f;
    /** In cycles, over the number of legs: how much later each pair lands than the pair behind it. */
    private static final float RIPPLE = 0.4f;
    /** The usual {@link #midstance}, and a biped's, which reaches farther behind than ahead as its heel rises. */
    private static final float MIDSTANCE = 0.5f, BIPED_MIDSTANCE = 0.42f;

    /** The duty factor: the share of the cycle that a foot is down. */
    public final float duty;
    /** The share of its stance after which a foot is under its hip. */
    final float midstance;

    private final float[] landings;
    /** The same at a run. */
    private final float[] runLandings;

    private GaitCycle(float duty, float midstance, float[] landings, float[] runLandings) {
        this.runLandings = runLandings;
        this.duty = duty;
        this.midstance = midstance;
        this.landings = landings;
    }

    /** A cycle in which each leg's foot lands at its entry in {@code landings}. */
    public static GaitCycle of(float duty, float... landings) {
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
        return new GaitCycle(duty, MIDSTANCE, landings.clone(), landings.clone());
    }

    /** The usual walk for so many legs. */
    public static GaitCycle walk(int legs) {
        if (legs == 2) {
            return new GaitCycle(BIPED_DUTY, BIPED_MIDSTANCE, new float[] {0, 0.5f}, new float[] {0, 0.5f});
        }
        if (legs == 4) {
            // It runs at a trot, in which a fore foot lands with the hind foot of the other side.
            return new GaitCycle(
                    QUADRUPED_DUTY, MIDSTANCE, new float[] {FORE_DELAY, 0.5f + FORE_DELAY, 0, 0.5f}, new float[] {
                        0.5f, 1, 0, 0.5f
                    });
        }
        float[] landings = new float[Math.max(0, legs)];
        for (int leg = 0; leg < legs; leg++) {
            int pair = leg / 2, pairsBehind = legs / 2 - 1 - pair;
            float ripple = legs > 6 ? RIPPLE * pairsBehind / legs : 0;
            landings[leg] = legs % 2 == 1 ? (float) leg / legs : (pair + leg) % 2 * 0.5f + ripple;
        }
        return of(legs % 2 == 1 ? ODD_DUTY : EVEN_DUTY, landings);
    }

    public int legs() {
        return landings.length;
    }

    /** When in the cycle this leg's foot lands. */
    public float landing(int leg) {
        return landings[leg];
    }

    /** The same, with a share of running from 0 to 1. */
    float landing(int leg, float running) {
        return landings[leg] + running * (runLandings[leg] - landings[leg]);
    }
}
