package dev.sinew.feet;

/** Decides which locked foot steps next, where the clip lifts none: in a turn, in a push, and on coming to rest. */
final class CatchUpSteps {
    /** The {@link FootLock#strain} at which feet that are dragged together start to take turns. */
    private static final float EARLY_STRAIN = 0.6f;
    /** The strain at which a foot goes though it is not its turn, before the legs wind round each other. */
    private static final float URGENT_STRAIN = 1.7f;
    /** In seconds: how long the character rests before its feet settle. */
    private static final float PAUSE = 0.35f;

    private CatchUpSteps() {}

    static void start(PlacedLeg[] legs, SolveContext context, float legLength) {
        if (!context.lock || context.striding || context.dt <= 0) {
            return;
        }
        int strained = 0, stepping = 0;
        boolean resting = true;
        FootLock worst = legs[0].lock, unsettled = null;
        for (PlacedLeg leg : legs) {
            FootLock lock = leg.lock;
            strained += lock.strain(context) > EARLY_STRAIN ? 1 : 0;
            stepping += lock.isStepping() ? 1 : 0;
            resting &= lock.rested > PAUSE;
            worst = lock.strain(context) > worst.strain(context) ? lock : worst;
            unsettled = unsettled == null && lock.isUnsettled(legLength) ? lock : unsettled;
        }
        boolean mayGo = stepping < Math.max(1, legs.length / 2);
        // One that can go now sets off before another would have to wait for it.
        if (worst.strain(context) > (!mayGo ? URGENT_STRAIN : strained > 1 ? EARLY_STRAIN : 1)) {
            worst.step();
        } else if (resting && stepping == 0 && unsettled != null) {
            unsettled.step();
        }
    }
}
