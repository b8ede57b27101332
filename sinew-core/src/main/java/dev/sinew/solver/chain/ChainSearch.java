package dev.sinew.solver.chain;

import dev.sinew.math.Scalars;
import dev.sinew.solver.ChainSolver;
import dev.sinew.solver.ChainSolver.Method;
import org.joml.Vector3f;

/** Drives a {@link Linkage} to its goal with the chosen method: descents, and restarts where one gets stuck. */
public final class ChainSearch {
    /**
     * In chain lengths: an answer that misses must be this much better than another to be worth a different pose. Less
     * makes the pose flip between near ties.
     */
    public static final float MIN_IMPROVEMENT = 0.01f;

    /** Descents aim at this share of the tolerance, so that rounding cannot undo them. */
    private static final float TOLERANCE_SHARE = 0.25f;
    /** The iterations of one least-squares descent. More are better spent on a restart. */
    private static final int MAX_DESCENT_STEPS = 60;
    /**
     * Further starts that {@code AUTO} tries once it has an answer, in case they end nearer the animation. Each costs
     * a descent.
     */
    private static final int EXTRA_STARTS = 2;

    /** The sweeps of a method that is {@link #finishing}. More show more of its character, and of its wandering. */
    private static final int CCD_SHAPING = 4, FABRIK_SHAPING = 2;

    /** CCD is the textbook method for this many iterations. */
    private static final int PLAIN_SWEEPS = 50;
    /**
     * With each one after those, it aims past the goal by this many more times the error. More converges sooner, and
     * risks overshoot.
     */
    private static final float OVERSHOOT_GAIN = 0.35f;

    /**
     * The starts for a chain with limits or an orientation goal. More reach more of the goals that limits make hard,
     * and cost more on those that they bar.
     */
    private static final int MAX_RESTARTS = 60;
    /** The CCD sweeps that point a limited chain at a goal out of reach. */
    private static final int POINTING_SWEEPS = 6;
    /** The starts for a free chain, which has few local minima. */
    private static final int FREE_RESTARTS = 3;
    /** The sweeps of CCD or FABRIK that make a start, and the steps after which a descent may be judged slow. */
    private static final int START_SWEEPS = 3, TRIAL_STEPS = 3;
    /**
     * A step that leaves more than this share of the error is slow, for a position and with an orientation. Lower
     * gives up sooner on a bad start, and on more good ones.
     */
    private static final float SLOW_RATIO = 0.93f, SLOW_ORIENTED_RATIO = 0.96f;
    /** A descent within this many tolerances of the goal is finished however slow it is. */
    private static final float NEARLY_THERE = 10;
    /**
     * In chain lengths: the goal's distance at which the chain points straight at it. A limited chain moves more on
     * the way there, and so gets a longer way.
     */
    private static final float FULLY_POINTING = 1.001f, FULLY_POINTING_LIMITED = 1.05f;
    /**
     * In chain lengths: CCD's aim past the goal fades out over this range of error, since it serves only the last of
     * the way.
     */
    private static final float OVERSHOOT_FULL_ERROR = 0.05f, OVERSHOOT_NO_ERROR = 0.15f;
    /** In chain lengths: the most that CCD aims short of the goal and past it. */
    private static final float MAX_UNDERSHOOT = 0.25f, MAX_OVERSHOOT = 0.5f;
    /**
     * The share of the way from the animation to a random pose for the first restart, and what each later one adds.
     * Less keeps answers near the animation; more leaves a local minimum sooner.
     */
    private static final float FIRST_SPREAD = 0.4f, SPREAD_GROWTH = 0.15f;

    public Method method = Method.AUTO;
    public float tolerance = ChainSolver.DEFAULT_TOLERANCE;
    public float nudge = 1;
    public int maxIterations = ChainSolver.DEFAULT_ITERATIONS;
    public int iterations;
    /**
     * Whether CCD and FABRIK only shape a limited chain, and least squares finishes. Against limits their last
     * iterations wander, so that two goals side by side can end in different poses.
     */
    public boolean finishing;

    // In the linkage's space.
    public final Vector3f goal = new Vector3f();
    public final Vector3f pole = new Vector3f();
    public final Vector3f normal = new Vector3f();
    public boolean hasPole;
    public boolean hasPlane;

    private final Linkage chain;
    private final LeastSquares leastSquares;
    private final Sweeps sweeps;
    private final BendDirection bendDirection;
    private final boolean soft;
    private final float[] best;
    private final Vector3f trueGoal = new Vector3f();
    private int seed;

    public ChainSearch(Linkage chain) {
        this.chain = chain;
        leastSquares = new LeastSquares(chain);
        sweeps = new Sweeps(chain);
        bendDirection = new BendDirection(chain);
        best = chain.newCorrection();
        boolean anySoft = false;
        for (Link link : chain.links) {
            anySoft |= link.isSoft();
        }
        soft = anySoft;
    }

    /** Starts a solve. Until {@link #soften}, soft limits stand at the far end of their zones. */
    public void begin() {
        iterations = 0;
        for (int i = 0; soft && i < chain.links.length; i++) {
            chain.links[i].loosen();
        }
        chain.goal.set(goal);
    }

    public boolean isReached() {
        return chain.error() <= tolerance;
    }

    /** Solves from the animation, where the links must stand. The result moves smoothly with the goal, if any can. */
    public void fromAnimation() {
        if (hasPole) {
            bendDirection.aim();
        }
        if (hasPole && !hasPlane) {
            // Done by the animation's own bow too, so that the roll stays when the chain is pulled straight.
            bendDirection.swivel(pole, BendDirection.BENT);
        }
        if (chain.links.length > 1 && chain.error() > tolerance * TOLERANCE_SHARE) {
            bendDirection.curl(hasPole ? pole : null, hasPole || usesLeastSquares());
        }
        if (isFinished()) {
            shape();
        }
        fromHere();
    }

    private boolean isFinished() {
        return finishing
                && (method == Method.CCD || method == Method.FABRIK)
                && chain.links.length > 1
                && !chain.oriented
                && chain.isLimited();
    }

    /** A fixed number of sweeps, which is continuous in the goal. */
    private void shape() {
        chain.goal.div(Math.max(1, goal.length()));
        int most = method == Method.CCD ? CCD_SHAPING : FABRIK_SHAPING;
        int count = chain.error() > tolerance * TOLERANCE_SHARE ? Math.min(most, maxIterations - iterations) : 0;
        if (count > 0 && method == Method.FABRIK && !hasPole) {
            // Dragged across its own joints, a chain folds to either side on the least change of the goal.
            bendDirection.aim();
        }
        for (int i = 0; i < count; i++) {
            iterations++;
            if (method == Method.CCD) {
                sweeps.ccd(nudge);
            } else {
                sweeps.fabrik();
            }
        }
        chain.goal.set(goal);
    }

    /** Solves from wherever the links stand. */
    public void fromHere() {
        reach();
        if (hasPole) {
            if (hasPlane) {
                bendDirection.flip(pole, normal);
            } else {
                bendDirection.swivel(pole, BendDirection.BENT / 10);
            }
            reach();
        }
    }

    /** Descends. For a goal out of reach, it descends to the edge of the reach and goes on from there, so as not to pop. */
    private void reach() {
        float distance = goal.length();
        if (distance <= 1) {
            descend(false);
            return;
        }
        chain.goal.div(distance);
        descend(false);
        chain.goal.set(goal);
        float beyond = Scalars.smoothstep(1, chain.isLimited() ? FULLY_POINTING_LIMITED : FULLY_POINTING, distance);
        if (!chain.oriented && iterations < maxIterations) {
            sweeps.straighten(beyond);
            for (int i = 0; i < POINTING_SWEEPS && chain.isLimited(); i++) {
                sweeps.ccd(beyond);
            }
            iterations++;
        }
    }

    /** With {@code stopIfSlow}, gives up as soon as progress is slow. */
    private void descend(boolean stopIfSlow) {
        boolean squares = usesLeastSquares();
        // One iteration is kept for pointing at a goal out of reach.
        int most = maxIterations - (maxIterations > 1 && goal.lengthSquared() > 1 ? 1 : 0);
        int end = squares ? Math.min(most, iterations + MAX_DESCENT_STEPS) : most;
        float error = chain.error();
        for (int done = 0; iterations < end && error > tolerance * TOLERANCE_SHARE; done++) {
            float before = error;
            iterations++;
            boolean still = squares && leastSquares.step() < 2e-6f;
            if (!squares && method == Method.FABRIK) {
                sweeps.fabrik();
            } else if (!squares) {
                sweepCcd(done, error);
            }
            error = chain.error();
            boolean slow = stopIfSlow
                    && done >= TRIAL_STEPS
                    && error > (chain.oriented ? SLOW_ORIENTED_RATIO : SLOW_RATIO) * before
                    && error > NEARLY_THERE * tolerance;
            if (still || slow || (!squares && error == before)) {
                return;
            }
        }
    }

    /**
     * Near full stretch a sweep takes off very little of the error along the chain. So a descent that drags on aims past
     * the goal by a multiple of that error. The slower it is, the longer it has run and the more gain it can bear.
     */
    private void sweepCcd(int done, float error) {
        float share = method == Method.CCD ? nudge : 1;
        if (done <= PLAIN_SWEEPS) {
            sweeps.ccd(share);
            return;
        }
        float distance = trueGoal.set(chain.goal).length(), shortfall = distance - chain.tip.length();
        float gain = OVERSHOOT_GAIN
                * (done - PLAIN_SWEEPS)
                * (1 - Scalars.smoothstep(OVERSHOOT_FULL_ERROR, OVERSHOOT_NO_ERROR, error));
        chain.goal.mul(1 + Scalars.clamp(gain * shortfall, -MAX_UNDERSHOOT, MAX_OVERSHOOT) / Math.max(distance, 0.5f));
        sweeps.ccd(share);
        chain.goal.set(trueGoal);
    }

    /** One link needs no more than to be pointed, and only least squares knows of orientations. */
    private boolean usesLeastSquares() {
        return chain.oriented
                || isFinished()
                || method == Method.LEAST_SQUARES
                || (method == Method.AUTO && chain.links.length > 1);
    }

    /** Whether the links miss a goal that other starts might reach. */
    public boolean isStuck() {
        return usesLeastSquares() && !isReached() && goal.lengthSquared() <= 1 + 2 * tolerance;
    }

    /** How many other starts there are. */
    public int starts() {
        return chain.isLimited() || chain.oriented ? MAX_RESTARTS : FREE_RESTARTS;
    }

    /** If the links are stuck, looks for a better answer from other starts, always the same. */
    public void restart() {
        restart(0, starts());
    }

    /** As {@link #restart()}, with the starts from {@code first} up to {@code end} alone. */
    public void restart(int first, int end) {
        if (!isStuck()) {
            return;
        }
        float bestError = chain.error() - MIN_IMPROVEMENT, bestEffort = Float.POSITIVE_INFINITY;
        boolean improved = false;
        chain.save(best);
        int last = end;
        // The tenth of the iterations that is left over finishes the best start.
        for (int attempt = first; attempt < last && iterations < maxIterations - maxIterations / 10; attempt++) {
            setStartPose(attempt);
            descend(true);
            boolean reached = isReached();
            if (reached ? chain.distanceFromAnimation() < bestEffort : chain.error() < bestError) {
                chain.save(best);
                improved = true;
                bestError = reached ? 0 : chain.error();
                bestEffort = reached ? chain.distanceFromAnimation() : bestEffort;
            }
            if (reached) {
                last = Math.min(last, attempt + 1 + (method == Method.AUTO ? EXTRA_STARTS : 0));
            }
        }
        chain.restore(best);
        if (improved) {
            fromHere();
        }
    }

    /** First what the other two methods make of the animation, then poses ever further from it. */
    private void setStartPose(int attempt) {
        int swept = method == Method.AUTO ? 2 : 0;
        if (attempt < swept) {
            chain.restart();
            for (int i = 0; i < START_SWEEPS && iterations < maxIterations; i++) {
                iterations++;
                if (attempt == 0) {
                    sweeps.ccd(1);
                } else {
                    sweeps.fabrik();
                }
            }
            return;
        }
        seed = (attempt - swept) * 3 * chain.links.length;
        float spread = Math.min(1, FIRST_SPREAD + SPREAD_GROWTH * attempt);
        for (Link link : chain.links) {
            link.randomize(random(), random(), random(), spread);
        }
        chain.forward();
    }

    /** From -1 to 1: a counter, hashed. */
    private float random() {
        int bits = ++seed * 0x9E3779B9;
        bits = (bits ^ (bits >>> 16)) * 0x85EBCA6B;
        bits = (bits ^ (bits >>> 13)) * 0xC2B2AE35;
        return (bits ^ (bits >>> 16)) * 0x1p-31f;
    }

    /** Eases the links into their soft limits, and lets those that are clear of theirs make up for it. */
    public void soften() {
        if (soft) {
            for (Link link : chain.links) {
                link.ease();
            }
            chain.forward();
            reach();
            for (Link link : chain.links) {
                link.setMargin(0);
            }
        }
    }
}
