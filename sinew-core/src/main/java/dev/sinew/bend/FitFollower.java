package dev.sinew.bend;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Fits a bend, and keeps it from snapping. Near the furthest that the tip can lean, the bend grows as the square root of
 * the target's way, so with no bound on its speed. There it moves at a bounded one; elsewhere it is taken as it is.
 */
final class FitFollower {
    /** A frame in which the bound may hold is crossed in steps, so that it sets in alike at any frame rate. */
    private static final int STEPS_A_SECOND = 480, MOST_STEPS = 16;

    /** The way from the base in which the tip should lie, in model space. */
    final Vector3f sight = new Vector3f();

    private final Vector3f shown = new Vector3f();
    private final Vector3f lastAngles = new Vector3f();
    private boolean wasSteep;
    private boolean lagging;

    private final Vector3f between = new Vector3f();

    /** Notes a bend that was shown with no fit. */
    void pass(Vector3fc angles) {
        shown.set(angles);
        lastAngles.set(angles);
        wasSteep = false;
        lagging = false;
    }

    /**
     * Bends the pose so that the tip has these angles, and returns the rounds that the last search took.
     *
     * @param swinging whether the angles are themselves moving at the bounded speed
     * @param speed in radians a second; 0 is no bound
     */
    int follow(
            Pose pose,
            BendSolver solver,
            BendSensor gauge,
            BendCalibration zero,
            Vector3fc angles,
            boolean swinging,
            float speed,
            float dt) {
        int rounds = solver.fit(pose, angles, gauge.base.position, gauge.tipDirection(pose, zero, angles, sight));
        CurveFit fit = solver.lastFit();
        boolean bounded = speed > 0 && (swinging || wasSteep || lagging || fit.isSteep());
        // By the square root's law, a change of a quarter step in a frame hides a lag of a 64th at most.
        if (!bounded || distance(fit.angles()) <= speed * dt / 4) {
            stepToward(fit, swinging, Float.POSITIVE_INFINITY);
        } else {
            int steps = (int) Scalars.clamp(dt * STEPS_A_SECOND + 0.5f, 1, MOST_STEPS);
            for (int left = steps - 1; left >= 0; left--) {
                angles.lerp(lastAngles, (float) left / steps, between);
                rounds = solver.refit(
                        pose, between, gauge.base.position, gauge.tipDirection(pose, zero, between, sight));
                stepToward(fit, swinging, speed * dt / steps);
            }
            solver.bend(pose, shown.x, shown.y, shown.z);
        }
        lastAngles.set(angles);
        return rounds;
    }

    /** The twist is no part of the fit, and is passed on as it is. */
    private float distance(Vector3fc wanted) {
        shown.z = wanted.z();
        return shown.distance(wanted);
    }

    private void stepToward(CurveFit fit, boolean swinging, float step) {
        float distance = distance(fit.angles());
        lagging = (swinging || wasSteep || lagging || fit.isSteep()) && distance > step;
        wasSteep = swinging || fit.isSteep();
        shown.set(lagging ? shown.lerp(fit.angles(), step / distance) : fit.angles());
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(shown);
        visitor.vector(lastAngles);
        wasSteep = visitor.flag(wasSteep);
        lagging = visitor.flag(lagging);
    }
}
