package dev.sinew.solver;

import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.chain.ChainSearch;
import dev.sinew.solver.chain.Linkage;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Follows a moving goal with a {@link ChainSolver}, without pops.
 *
 * <p>Each frame is solved from the animation, and that answer is used if it continues the last. So as a rule there is
 * no history to drift or to depend on the frame rate. Where that answer jumps or is stuck, the chain goes on from its
 * last one instead, and slides back toward the other with its tip on the goal. Only when both miss does it restart,
 * and then the speed bound turns the change into a movement. While it goes on missing, each frame tries only the next
 * of the starts, so that a goal which the limits bar stays cheap.
 */
public final class ChainFollower {
    /**
     * In radians a second: an answer that turns no joint faster than this continues the last. More lets small pops
     * through; less makes quick motion depend on history.
     */
    private static final float MAX_CONTINUOUS_SPEED = 4 * Trig.PI;
    /**
     * In radians a second: how fast the chain slides back to the answer from the animation. More is more visible; less
     * keeps history longer.
     */
    private static final float RETURN_SPEED = 2 * Trig.PI;
    /**
     * In chain lengths: a goal that moves this far in one frame is a new one, and gets all the restarts at once. Less
     * costs more frames their time; more reaches such a goal later.
     */
    private static final float GOAL_JUMP = 0.1f;
    /**
     * How many times farther than the continued answer the direct one may lie, and still be taken for having no
     * history.
     */
    private static final float DIRECT_PREFERENCE = 4;

    /** In radians a second: an answer that is this near to the last pose hides no jump. */
    private static final float PLAIN_SPEED = Trig.PI;
    /** In seconds: the steps of any other frame. A long one gets no more than {@link #MAX_STEPS}. */
    private static final float SHORT_STEP = 1f / 240;

    private static final int MAX_STEPS = 12;
    /** In chain lengths a second: a faster goal has leapt, and was at no place in between. */
    private static final float MAX_GOAL_SPEED = 10;

    private final ChainSolver solver;
    private final Linkage chain;
    private final ChainSearch search;

    // Corrections to the animation: the last answer, and what the speed bound has let through of it.
    private final float[] lastAnswer;
    private final float[] lastOutput;
    private boolean following;
    private float lastError;
    private final Vector3f lastGoal = new Vector3f();
    private boolean stuck;
    private int nextStart;
    /** The starts that have not been tried since anything moved. */
    private int untried;

    private final float[] direct;
    private final Vector3f frameStart = new Vector3f(), frameEnd = new Vector3f();

    /** Follows with this solver, whose settings apply and whose results tell how it went. */
    public ChainFollower(ChainSolver solver) {
        this.solver = solver;
        chain = solver.chain;
        search = solver.search;
        lastAnswer = chain.newCorrection();
        lastOutput = chain.newCorrection();
        direct = chain.newCorrection();
    }

    /** Forgets the last frame, so that the next one settles at once. Do so after changing the solver's plane. */
    public void reset() {
        following = false;
    }

    /**
     * Solves one frame, without allocating.
     *
     * @param pose this frame's animation, which is corrected in place
     * @param goal in model space
     * @param dt seconds since the last frame
     * @param maxSpeed how fast any joint's correction may turn, in radians a second; 0 for no bound
     * @return whether the tip is on the goal
     */
    public boolean follow(Pose pose, Vector3fc goal, float dt, float maxSpeed) {
        if (!solver.begin(pose, goal)) {
            following = false;
            return solver.measure(pose, goal);
        }
        search.finishing = true;
        search.fromAnimation();
        int steps = stepsFor(dt);
        if (steps > 1) {
            frameStart.set(lastGoal);
            frameEnd.set(search.goal);
        }
        for (int step = 1; step <= steps; step++) {
            if (steps > 1) {
                solver.begin(pose, goal);
                frameStart.lerp(frameEnd, (float) step / steps, search.goal);
                search.begin();
                search.fromAnimation();
            }
            step(dt / steps, maxSpeed);
        }
        search.finishing = false;
        chain.write(pose);
        return solver.measure(pose, goal);
    }

    /** Where limits may bring history in, a frame is cut into short steps, so that the frame rate shows less. */
    private int stepsFor(float dt) {
        float moved = search.goal.distance(lastGoal);
        boolean plain = (search.isReached() || search.goal.lengthSquared() > 1)
                && chain.distanceTo(lastOutput) <= PLAIN_SPEED * dt;
        return !following || plain || !chain.isLimited() || moved == 0 || !(moved < MAX_GOAL_SPEED * dt)
                ? 1
                : Math.max(1, Math.min(MAX_STEPS, Math.round(dt / SHORT_STEP)));
    }

    /** Goes on from the answer from the animation, where the links stand. */
    private void step(float dt, float maxSpeed) {
        // The same miss as last frame: nothing has moved, and searching on would only make the pose creep.
        boolean settled = following && !search.isReached() && chain.error() == lastError;
        lastError = chain.error();
        if (settled) {
            chain.restore(lastAnswer);
        } else if (following && !(search.isReached() && chain.distanceTo(lastAnswer) <= MAX_CONTINUOUS_SPEED * dt)) {
            chooseDirectOrContinued(dt);
        }
        if (!settled || untried > 0) {
            tryOtherStarts(settled);
            chain.save(lastAnswer);
        }
        search.soften();
        if (following && maxSpeed > 0 && chain.distanceTo(lastOutput) > maxSpeed * dt) {
            chain.save(direct);
            chain.restore(lastOutput);
            chain.moveToward(direct, maxSpeed * dt);
        }
        chain.save(lastOutput);
        following = true;
    }

    private void tryOtherStarts(boolean settled) {
        if (following && stuck && search.goal.distance(lastGoal) < GOAL_JUMP) {
            untried = (settled ? untried : search.starts()) - 1;
            nextStart = Math.floorMod(nextStart + 1, search.starts());
            search.restart(nextStart, nextStart + 1);
        } else {
            untried = 0;
            nextStart = -1;
            search.restart();
        }
        stuck = search.isStuck();
        untried = stuck ? untried : 0;
        lastGoal.set(search.goal);
    }

    /** Leaves the links at the better of the direct answer, where they stand, and one that goes on from the last. */
    private void chooseDirectOrContinued(float dt) {
        boolean directReaches = search.isReached();
        float directError = chain.error(), jump = chain.distanceTo(lastAnswer);
        chain.save(direct);
        chain.restore(lastAnswer);
        if (directReaches || directError < chain.error() + ChainSearch.MIN_IMPROVEMENT / 2) {
            chain.moveToward(direct, RETURN_SPEED * dt);
        }
        search.fromHere();
        float gain = directError - chain.error();
        boolean useDirect;
        if (directReaches != search.isReached()) {
            useDirect = directReaches;
        } else if (!directReaches && Math.abs(gain) > ChainSearch.MIN_IMPROVEMENT / 2) {
            useDirect = gain < 0;
        } else {
            // After a leap of the goal, or near full stretch, going on from the last answer is as far as starting over.
            useDirect = jump
                    <= MAX_CONTINUOUS_SPEED * dt
                            + DIRECT_PREFERENCE * Math.max(0, chain.distanceTo(lastAnswer) - RETURN_SPEED * dt);
        }
        if (useDirect) {
            chain.restore(direct);
        }
    }

    /** Saves or restores what it remembers of the last frame. */
    public void visitState(StateVisitor visitor) {
        following = visitor.flag(following);
        lastError = visitor.number(lastError);
        visitor.vector(lastGoal);
        stuck = visitor.flag(stuck);
        nextStart = visitor.integer(nextStart);
        untried = visitor.integer(untried);
        for (int i = 0; i < lastAnswer.length; i++) {
            lastAnswer[i] = visitor.number(lastAnswer[i]);
            lastOutput[i] = visitor.number(lastOutput[i]);
        }
    }
}
