package dev.sinew.solver;

import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.Objects;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A look-at that a component has asked for, and left to code that does many at once, as a crowd does. A game has no use
 * for it. That code carries directions and turns through the joints; the job decides each turn.
 */
public final class GazeJob {
    /** A component whose work ends in a gaze job. */
    public interface Planner {
        /** Null if, with its present settings, it has to be solved as usual. */
        @Nullable
        LookAtSolver plannedSolver();

        /** Whether {@link #plan} reads the pose. If so, the component measures its own result too. */
        boolean plansFromPose();

        /** Does the solve up to the turning, and sets the job. Returns what the solve would. */
        boolean plan(Pose pose, float dt, GazeJob job);

        /** {@link #plan} at less cost, for a steady component that planned last time; false, with no effect, if it cannot. */
        boolean planAgain(float dt, GazeJob job);

        /** Takes the angle between the gaze and the goal in the finished pose. */
        void measured(float error);
    }

    private @Nullable LookAtSolver solver;
    private LookAtSolver.@Nullable Steering steering;
    private final Vector3f goal = new Vector3f();
    private float side;

    public GazeJob() {}

    /** Whether the solver has no limits and no plane. */
    public static boolean suits(LookAtSolver solver) {
        return solver.isBare();
    }

    /** Whether two solvers turn the same joints and have the same axes. */
    public static boolean alike(LookAtSolver a, LookAtSolver b) {
        return Arrays.equals(a.joints, b.joints) && a.gazeInBone.equals(b.gazeInBone);
    }

    /** The way that the solver's bone looks, in its own space. */
    public static Vector3fc forward(LookAtSolver solver) {
        return solver.forward;
    }

    /** The rotation from gaze space to the bone's own. */
    public static Quaternionfc gazeInBone(LookAtSolver solver) {
        return solver.gazeInBone;
    }

    public void set(LookAtSolver solver, Vector3fc goal, LookAtSolver.Steering steering) {
        this.solver = solver;
        this.goal.set(goal);
        this.steering = steering;
    }

    /** In model space. */
    public Vector3fc goal() {
        return goal;
    }

    /** Does the whole job in the usual way. */
    public void apply(Pose pose) {
        solver().apply(pose, goal, steering);
    }

    /**
     * Starts the job, and finds the turn that each joint above the bone makes, in the space of the first one's parent.
     *
     * @param gaze the rotation from gaze space to that space, which is not mirrored
     * @param direction from the bone to the goal, in gaze space and of unit length
     * @return false, with no turn, if they stay as they are
     */
    public boolean turnOfParents(Quaternionfc gaze, Vector3fc direction, Quaternionf dest) {
        LookAtSolver turning = solver();
        turning.gaze.set(gaze, false);
        turning.direction.set(direction);
        side = turning.findSide(steering);
        if (turning.joints.length > 1 && turning.findTurn(true, side, steering, false)) {
            Rotations.scale(turning.turn, 1f / turning.joints.length, dest);
            return true;
        }
        dest.identity();
        return false;
    }

    /** The bone's whole turn, given the direction now that those above have turned; zero if the goal is at the bone. */
    public boolean turnOfBone(Vector3fc direction, Quaternionf dest) {
        LookAtSolver turning = solver();
        boolean turns = turning.findTurn(turning.direction.set(direction).lengthSquared() > 0, side, steering, true);
        dest.set(turning.turn);
        return turns;
    }

    private LookAtSolver solver() {
        return Objects.requireNonNull(solver, "the job is not set");
    }
}
