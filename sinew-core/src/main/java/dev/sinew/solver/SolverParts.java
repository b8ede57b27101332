package dev.sinew.solver;

import dev.sinew.Internal;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** What a crowd needs of the solvers whose work it does in SIMD lanes. */
@Internal
public final class SolverParts {
    private SolverParts() {}

    /** Whether the solver has no limits and no plane, and no helper joints between its three. */
    public static boolean isBare(TwoBoneSolver solver) {
        return solver.isBare();
    }

    /** Whether the solver has no limits and no plane. */
    public static boolean isBare(LookAtSolver solver) {
        return solver.isBare();
    }

    /** Whether two bare solvers have the same joints and the same natural bend. */
    public static boolean alike(TwoBoneSolver a, TwoBoneSolver b) {
        return a.tip() == b.tip()
                && a.natural.clearCosine == b.natural.clearCosine
                && a.natural.axis.equals(b.natural.axis);
    }

    /** Whether two solvers turn the same joints and have the same axes. */
    public static boolean alike(LookAtSolver a, LookAtSolver b) {
        return Arrays.equals(a.joints, b.joints) && a.gazeInBone.equals(b.gazeInBone) && a.level == b.level;
    }

    /** The natural hinge, in the space of the upper joint. */
    public static Vector3fc naturalHinge(TwoBoneSolver solver) {
        return solver.natural.axis;
    }

    /** The cosine of the bend beyond which the solver has no use for its natural hinge. */
    public static float clearBendCosine(TwoBoneSolver solver) {
        return solver.natural.clearCosine;
    }

    /** The way that the bone looks, in its own space. */
    public static Vector3fc forward(LookAtSolver solver) {
        return solver.forward;
    }

    /** The rotation from gaze space to the bone's own. */
    public static Quaternionfc gazeInBone(LookAtSolver solver) {
        return solver.gazeInBone;
    }

    /** Whether it turns by a yaw and a pitch, rather than the shortest way. */
    public static boolean isLevel(LookAtSolver solver) {
        return solver.level;
    }

    /** Over which shoulder it looks for a goal behind, given the direction in gaze space. */
    public static float side(LookAtSolver solver, Vector3fc direction, LookAtSolver.Steering steering) {
        return solver.findSide(direction, steering);
    }

    /** Limits and steers a direction in gaze space, zero for none, and returns whether there is a turn to make. */
    public static boolean steer(
            LookAtSolver solver, Vector3f direction, float side, LookAtSolver.Steering steering, boolean forBone) {
        return solver.steer(direction, side, steering, forBone);
    }

    /** The turn to a steered direction, in gaze space. */
    public static Quaternionf turnTo(LookAtSolver solver, Vector3fc direction, Quaternionf dest) {
        return solver.turnTo(direction, dest);
    }
}
