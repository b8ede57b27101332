package dev.sinew.bend;

import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import org.joml.Matrix3f;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Searches for the two angles that put a chain's tip in a direction, by Gauss-Newton steps on the pose itself, so that
 * clips, twist and limits all count.
 *
 * <p>The damping grows with the miss. Near a solution it vanishes and the steps converge fast; where there is none, it
 * lets them settle on the nearest. No step is ever rejected, so the result is continuous in the direction.
 */
final class CurveFit {
    /** The most Gauss-Newton steps, which bounds the cost of a direction that cannot be met. */
    private static final int MAX_ROUNDS = 32;
    /**
     * In radians: the half step of the central differences, the longest step over which the linear model is trusted,
     * and a step that ends the search.
     */
    private static final float DIFFERENCE_STEP = 0.02f, MAX_STEP = 0.75f, CONVERGED = 1e-5f;
    /**
     * A tip that leans by fewer radians than this for each radian of bend, or misses by more radians than that, makes
     * the fit steep: ill-conditioned.
     */
    private static final float MIN_SLOPE = 0.15f, MAX_MISS = 0.01f;
    /** The damping for each radian of miss. More takes more steps; less overshoots where there is no solution. */
    private static final float DAMPING = 0.5f;

    private final BendSolver solver;
    /** Into the space above the chain, where no ancestor's uneven scale has a say in what is nearest. */
    private final Matrix3f fromModel = new Matrix3f();

    private final Vector3f eye = new Vector3f();
    private final Vector3f wanted = new Vector3f();
    private final Vector3f bend = new Vector3f();
    private final Vector3f step = new Vector3f();
    private final Vector3f miss = new Vector3f();
    private final Vector3f jacobianX = new Vector3f();
    private final Vector3f jacobianY = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    private boolean steep;

    CurveFit(BendSolver solver) {
        this.solver = solver;
    }

    /** The angles that the last search found, as a live view. */
    Vector3fc angles() {
        return bend;
    }

    /** Whether, at the last answer, a small move of the target may change the bend by much. */
    boolean isSteep() {
        return steep;
    }

    /**
     * Leaves the pose with the best bend, and returns the rounds taken.
     *
     * @param leverage the share of the bend that moves the tip
     * @param most the largest bend to try, in radians
     */
    int solve(Pose pose, Vector3fc start, Vector3fc from, Vector3fc direction, float leverage, float most) {
        eye.set(from);
        bend.set(start);
        for (int i = 0; i < 3; i++) {
            fromModel.setColumn(
                    i, pose.vectorFromModel(solver.parent(), scratch.zero().setComponent(i, 1), scratch));
        }
        int rounds = 0;
        steep = false;
        boolean searching = leverage > 1e-4f && eye.isFinite() && Vectors.normalize(direction.mul(fromModel, wanted));
        while (searching && rounds < MAX_ROUNDS) {
            rounds++;
            searching = findStep(pose, leverage * leverage) && takeStep(MAX_STEP / leverage, most) > CONVERGED;
        }
        solver.bend(pose, bend.x, bend.y, bend.z);
        return Math.max(1, rounds);
    }

    private boolean findStep(Pose pose, float stiffness) {
        float size = wanted.sub(tipDirection(pose, 0, 0, miss), miss).length();
        if (size < 1e-6f) {
            return false;
        }
        tipDirection(pose, DIFFERENCE_STEP, 0, jacobianX)
                .sub(tipDirection(pose, -DIFFERENCE_STEP, 0, scratch))
                .div(2 * DIFFERENCE_STEP);
        tipDirection(pose, 0, DIFFERENCE_STEP, jacobianY)
                .sub(tipDirection(pose, 0, -DIFFERENCE_STEP, scratch))
                .div(2 * DIFFERENCE_STEP);
        steep = size > MAX_MISS || leastSlopeSquared() < MIN_SLOPE * MIN_SLOPE;
        float damping = stiffness * (DAMPING * size + 1e-4f);
        float xx = jacobianX.dot(jacobianX) + damping,
                xy = jacobianX.dot(jacobianY),
                yy = jacobianY.dot(jacobianY) + damping;
        float x = jacobianX.dot(miss), y = jacobianY.dot(miss);
        return step.set(yy * x - xy * y, xx * y - xy * x, 0)
                .div(xx * yy - xy * xy)
                .isFinite();
    }

    /** The smaller eigenvalue of the Jacobian's square. */
    private float leastSlopeSquared() {
        float xx = jacobianX.dot(jacobianX), xy = jacobianX.dot(jacobianY), yy = jacobianY.dot(jacobianY);
        return (xx + yy - Scalars.sqrt((xx - yy) * (xx - yy) + 4 * xy * xy)) / 2;
    }

    /** Returns how far the bend changed. */
    private float takeStep(float longest, float most) {
        scratch.set(bend);
        bend.fma(Math.min(1, longest / step.length()), step);
        float kept = Math.min(1, most / Scalars.sqrt(bend.x * bend.x + bend.y * bend.y));
        return bend.mul(kept, kept, 1).distance(scratch);
    }

    /** The unit direction from the eye to the tip, with this much added to the bend. */
    private Vector3f tipDirection(Pose pose, float x, float y, Vector3f dest) {
        solver.bend(pose, bend.x + x, bend.y + y, bend.z);
        return Vectors.normalize(pose.modelPosition(solver.tip(), dest).sub(eye).mul(fromModel)) ? dest : dest.zero();
    }
}
