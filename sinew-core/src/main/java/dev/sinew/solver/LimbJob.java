package dev.sinew.solver;

import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import java.util.Objects;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * A two-bone solve and a turn of the tip that a component has asked for, and left to code that does many at once, as a
 * crowd does. A game has no use for it. Positions and rotations are in model space.
 */
public final class LimbJob {
    /** A component whose work ends in limb jobs. */
    public interface Planner {
        /** How many jobs stand for a solve with its present settings; 0 if it has to be solved as usual. */
        int plannedLimbs();

        TwoBoneSolver plannedSolver(int limb);

        /** Whether {@link #plan} reads and moves the pose. If so, the component measures its own result too. */
        boolean plansFromPose();

        /** Does the solve up to the limbs, and sets a job for each. Returns what the solve would. */
        boolean plan(Pose pose, float dt, LimbJob[] jobs);

        /** {@link #plan} at less cost, for a steady component that planned last time; false, with no effect, if it cannot. */
        default boolean planAgain(LimbJob[] jobs) {
            return false;
        }

        /** Takes the tip's distance from the goal and the limb's length, in the finished pose. */
        default void measured(float error, float length) {}
    }

    private @Nullable TwoBoneSolver solver;
    private final Vector3f goal = new Vector3f();
    private final Vector3f pole = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private boolean hasGoal;
    private boolean hasPole;
    private float rotationWeight;

    private final Quaternionf animated = new Quaternionf();
    private final Quaternionf turned = new Quaternionf();

    public LimbJob() {}

    /** Whether the solver has no limits and no plane, and no helper joints between its three. */
    public static boolean suits(TwoBoneSolver solver) {
        return solver.isBare();
    }

    /** Whether two solvers that both suit have the same joints and the same natural bend. */
    public static boolean alike(TwoBoneSolver a, TwoBoneSolver b) {
        return a.tip() == b.tip()
                && a.natural.clearCosine == b.natural.clearCosine
                && a.natural.axis.equals(b.natural.axis);
    }

    /** The solver's natural hinge, in the space of the upper joint. */
    public static Vector3fc naturalHinge(TwoBoneSolver solver) {
        return solver.natural.axis;
    }

    /** The cosine of the bend beyond which the solver has no use for its natural hinge. */
    public static float clearBendCosine(TwoBoneSolver solver) {
        return solver.natural.clearCosine;
    }

    /** Starts a job that leaves the tip's rotation alone; with no goal, it does not bend either. */
    public void reach(TwoBoneSolver solver, @Nullable Vector3fc goal, @Nullable Vector3fc pole) {
        reach(solver, pole != null);
        hasGoal = goal != null;
        if (goal != null) {
            this.goal.set(goal);
        }
        if (pole != null) {
            this.pole.set(pole);
        }
    }

    /** {@link #reach} for a planner that writes straight to {@link #goalDest} and, if it has a pole, {@link #poleDest}. */
    public void reach(TwoBoneSolver solver, boolean withPole) {
        this.solver = solver;
        hasGoal = true;
        hasPole = withPole;
        rotationWeight = 0;
    }

    public Vector3f goalDest() {
        return goal;
    }

    public Vector3f poleDest() {
        return pole;
    }

    /** Scratch for the planner. */
    public Quaternionf spareRotation() {
        return turned;
    }

    public void turnTip(Quaternionfc rotation, float weight) {
        this.rotation.set(rotation);
        rotationWeight = weight;
    }

    public @Nullable Vector3fc goal() {
        return hasGoal ? goal : null;
    }

    public @Nullable Vector3fc pole() {
        return hasPole ? pole : null;
    }

    public float softness() {
        return solver().softness;
    }

    public Quaternionfc rotation() {
        return rotation;
    }

    public float rotationWeight() {
        return rotationWeight;
    }

    /** Does the first half of the job in the usual way. */
    public void bend(Pose pose) {
        solver().apply(pose, goal, pole());
    }

    /** Says that the first half was done elsewhere, and what {@link TwoBoneSolver#reach} came to. */
    public void bent(float reach) {
        solver().kernel.reach = reach;
    }

    /** Does the second half of the job in the usual way. */
    public void turn(Pose pose) {
        int tip = solver().tip();
        pose.rotation(tip, animated);
        pose.setModelRotation(tip, rotation);
        if (rotationWeight < 1) {
            pose.setRotation(tip, Rotations.slerp(animated, pose.rotation(tip, turned), rotationWeight, turned));
        }
    }

    private TwoBoneSolver solver() {
        return Objects.requireNonNull(solver, "the job is not set");
    }
}
