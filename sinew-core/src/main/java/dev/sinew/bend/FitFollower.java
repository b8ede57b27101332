package dev.sinew.bend;

import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Fits a bend, and keeps it from snapping. Near the furthest that the tip can lean, the bend grows as the square root of the target's movement, so its speed has no bound. There it moves at a bounded one; elsewhere it is taken as it is.
 */
final class FitFollower {
    /**
     * A frame in which the bound may hold is crossed in substeps, so that it sets in alike at any frame rate. More
     * agree better, and cost a fit each. The most are those of a 30 Hz frame.
     */
    private static final int SUBSTEP_RATE = 480, MAX_SUBSTEPS = 16;

    /** The way from the base in which the tip should lie, in model space. */
    final Vector3f tipDirection = new Vector3f();

    private final Vector3f lastOutput = new Vector3f();
    private final Vector3f lastAngles = new Vector3f();
    private boolean wasSteep;
    private boolean lagging;

    private final Vector3f between = new Vector3f();

    /** Notes a bend that was shown with no fit. */
    void noteUnfitted(Vector3fc angles) {
        lastOutput.set(angles);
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
            BendSensor sensor,
            BendCalibration calibration,
            Vector3fc angles,
            boolean swinging,
            float speed,
            float dt) {
        int rounds = solver.fit(
                pose, angles, sensor.eye(calibration), sensor.tipDirection(pose, calibration, angles, tipDirection));
        CurveFit fit = solver.lastFit();
        boolean bounded = speed > 0 && (swinging || wasSteep || lagging || fit.isSteep());
        // By the square root's law, a change of a quarter step in a frame hides a lag of a 64th at most.
        if (!bounded || distance(fit.angles()) <= speed * dt / 4) {
            stepToward(fit, swinging, Float.POSITIVE_INFINITY);
        } else {
            int steps = (int) Scalars.clamp(dt * SUBSTEP_RATE + 0.5f, 1, MAX_SUBSTEPS);
            for (int left = steps - 1; left >= 0; left--) {
                angles.lerp(lastAngles, (float) left / steps, between);
                rounds = solver.refit(
                        pose,
                        between,
                        sensor.eye(calibration),
                        sensor.tipDirection(pose, calibration, between, tipDirection));
                stepToward(fit, swinging, speed * dt / steps);
            }
            solver.bend(pose, lastOutput.x, lastOutput.y, lastOutput.z);
        }
        lastAngles.set(angles);
        return rounds;
    }

    /** The twist is no part of the fit, and is passed on as it is. */
    private float distance(Vector3fc wanted) {
        lastOutput.z = wanted.z();
        return lastOutput.distance(wanted);
    }

    private void stepToward(CurveFit fit, boolean swinging, float step) {
        float distance = distance(fit.angles());
        lagging = (swinging || wasSteep || lagging || fit.isSteep()) && distance > step;
        wasSteep = swinging || fit.isSteep();
        lastOutput.set(lagging ? lastOutput.lerp(fit.angles(), step / distance) : fit.angles());
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(lastOutput);
        visitor.vector(lastAngles);
        wasSteep = visitor.flag(wasSteep);
        lagging = visitor.flag(lagging);
    }
}
