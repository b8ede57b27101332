package dev.sinew.solver.chain;

import dev.sinew.math.Scalars;
import dev.sinew.solver.ChainSolver;
import dev.sinew.solver.ChainSolver.Method;
import org.joml.Vector3f;

/** Drives a {@link Linkage} to its goal with the chosen method: descents, and restarts where one gets stuck. */
public final class ChainSearch {
    /** An answer that misses must be better than another by this share of the chain to be worth a different pose. */
    public static final float CLEARLY = 0.01f;

    /** Descents aim at this share of the tolerance, so that rounding cannot undo them. */
    private static final float AIM = 0.25f;
    /** Least squares has converged by now, or never will. */
    private static final int LONGEST_DESCENT = 60;
    /** Further starts that {@code AUTO} tries once it has an answer, in case they end nearer the animation. */
    private static final int SECOND_OPINIONS = 2;

    /** CCD is the textbook method for this many iterations. */
    private static final int PLAIN_SWEEPS = 50;
    /** With each one after those, it aims past the goal by this many more times the error. */
    private static final float GAIN = 0.35f;

    private static final int MOST_RESTARTS = 60;
    private static final int POINTING_SWEEPS = 6;

    public Method method = Method.AUTO;
    public float tolerance = ChainSolver.DEFAULT_TOLERANCE;
    public float nudge = 1;
    public int maxIterations = ChainSolver.DEFAULT_ITERATIONS;
    public int iterations;

    // In the linkage's space.
    public final Vector3f goal = new Vector3f();
    public final Vector3f pole = new Vector3f();
    public final Vector3f normal = new Vector3f();
    public boolean hasPole;
    public boolean hasPlane;

    private final Linkage chain;
    private final LeastSquares leastSquares;
    private final Sweeps sweeps;
    private final BendDirection bulge;
    private final boolean soft;
    private final float[] best;
    private final Vector3f aim = new Vector3f();
    private int seed;

    public ChainSearch(Linkage chain) {
        this.chain = chain;
        leastSquares = new LeastSquares(chain);
        sweeps = new Sweeps(chain);
        bulge = new BendDirection(chain);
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
            bulge.aim();
        }
        if (hasPole && !hasPlane) {
            // Done by the animation's own bow too, so that the roll stays when the chain is pulled straight.
            bulge.swivel(pole, BendDirection.BENT);
        }
        if (chain.links.length > 1 && chain.error() > tolerance * AIM) {
            bulge.curl(hasPole ? pole : null, hasPole || usesLeastSquares());
        }
        fromHere();
    }

    /** Solves from wherever the links stand. */
    public void fromHere() {
        reach();
        if (hasPole) {
            if (hasPlane) {
                bulge.flip(pole, normal);
            } else {
                bulge.swivel(pole, BendDirection.BENT / 10);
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
        float beyond = Scalars.smoothstep(1, chain.isLimited() ? 1.05f : 1.001f, distance);
        if (!chain.oriented && iterations < maxIterations) {
            sweeps.straighten(beyond);
            for (int i = 0; i < POINTING_SWEEPS && chain.isLimited(); i++) {
                sweeps.ccd(beyond);
            }
            iterations++;
        }
    }

    /** With {@code hasty}, gives up as soon as progress is slow. */
    private void descend(boolean hasty) {
        boolean squares = usesLeastSquares();
        // One iteration is kept for pointing at a goal out of reach.
        int most = maxIterations - (maxIterations > 1 && goal.lengthSquared() > 1 ? 1 : 0);
        int end = squares ? Math.min(most, iterations + LONGEST_DESCENT) : most;
        float error = chain.error();
        for (int done = 0; iterations < end && error > tolerance * AIM; done++) {
            float before = error;
            iterations++;
            boolean still = squares && leastSquares.step() < 2e-6f;
            if (!squares && method == Method.FABRIK) {
                sweeps.fabrik();
            } else if (!squares) {
                sweepCcd(done, error);
            }
            error = chain.error();
            boolean slow =
                    hasty && done >= 3 && error > (chain.oriented ? 0.96f : 0.93f) * before && error > 10 * tolerance;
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
        float distance = aim.set(chain.goal).length(), lack = distance - chain.tip.length();
        float gain = GAIN * (done - PLAIN_SWEEPS) * (1 - Scalars.smoothstep(0.05f, 0.15f, error));
        chain.goal.mul(1 + Scalars.clamp(gain * lack, -0.25f, 0.5f) / Math.max(distance, 0.5f));
        sweeps.ccd(share);
        chain.goal.set(aim);
    }

    /** One link needs no more than to be pointed, and only least squares knows of orientations. */
    private boolean usesLeastSquares() {
        return chain.oriented || method == Method.LEAST_SQUARES || (method == Method.AUTO && chain.links.length > 1);
    }

    /** Whether the links miss a goal that other starts might reach. */
    public boolean isStuck() {
        return usesLeastSquares() && !isReached() && goal.lengthSquared() <= 1 + 2 * tolerance;
    }

    /** How many other starts there are. */
    public int starts() {
        return chain.isLimited() || chain.oriented ? MOST_RESTARTS : 3;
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
        float bestError = chain.error() - CLEARLY, bestEffort = Float.POSITIVE_INFINITY;
        boolean improved = false;
        chain.save(best);
        int last = end;
        // The tenth of the iterations that is left over finishes the best start.
        for (int attempt = first; attempt < last && iterations < maxIterations - maxIterations / 10; attempt++) {
            startAnew(attempt);
            descend(true);
            boolean reached = isReached();
            if (reached ? chain.effort() < bestEffort : chain.error() < bestError) {
                chain.save(best);
                improved = true;
                bestError = reached ? 0 : chain.error();
                bestEffort = reached ? chain.effort() : bestEffort;
            }
            if (reached) {
                last = Math.min(last, attempt + 1 + (method == Method.AUTO ? SECOND_OPINIONS : 0));
            }
        }
        chain.restore(best);
        if (improved) {
            fromHere();
        }
    }

    /** First what the other two methods make of the animation, then poses ever further from it. */
    private void startAnew(int attempt) {
        int swept = method == Method.AUTO ? 2 : 0;
        if (attempt < swept) {
            chain.restart();
            for (int i = 0; i < 3 && iterations < maxIterations; i++) {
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
        float spread = Math.min(1, 0.4f + 0.15f * attempt);
        for (Link link : chain.links) {
            link.scatter(random(), random(), random(), spread);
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
