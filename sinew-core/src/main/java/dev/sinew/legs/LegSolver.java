package dev.sinew.legs;

import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.ChainSolver;
import dev.sinew.solver.Limits;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Arrays;
import java.util.Objects;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Puts the foot of a {@link Leg} of any number of bones on a goal. All is in model space. It has scratch. */
public final class LegSolver {
    /** In leg lengths: a foot this near its goal is on it. */
    private static final float TOLERANCE = 2e-5f;

    /** In leg lengths: a chain whose ends are further apart shows no way to fold, and none is asked to be longer. */
    private static final float STRAIGHT = 0.97f, LONGEST = 0.995f;

    /** In radians: the bend that shows a straight chain which way it folds, and the least that shows a knee's. */
    private static final float KINK = 0.5f, LEAST_BEND = 0.01f;

    private final Leg leg;
    private final int[] joints;
    private final Axes axes;
    private final @Nullable TwoBoneSolver twoBones;
    private final @Nullable ChainSolver chain;
    private final @Nullable KneeHinge hinge;
    private final boolean standsStraight;

    private final Vector3f hip = new Vector3f();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    public LegSolver(Legs legs, Leg leg) {
        this.leg = leg;
        axes = legs.axes;
        hinge = KneeHinge.of(legs, leg).orElse(null);
        joints = leg.joints();
        Pose standing = legs.standing();
        standing.modelPosition(leg.foot, to).sub(standing.modelPosition(leg.hip, hip));
        standsStraight = to.length() > STRAIGHT * leg.length;
        if (legs.humanoid != null) {
            twoBones = TwoBoneSolver.of(legs.humanoid, Objects.requireNonNull(legs.humanoid.slotOf(leg.foot)));
        } else {
            twoBones = joints.length > 3 ? null : new TwoBoneSolver(legs.skeleton, leg.hip, leg.knee, leg.foot);
            if (twoBones != null
                    && Vectors.angle(standing.modelPosition(leg.knee, from).sub(hip), to) < LEAST_BEND) {
                twoBones.bendDirection(foldDirection());
            }
        }
        chain = twoBones != null
                ? null
                : new ChainSolver(Limits.none(legs.skeleton), Arrays.copyOf(joints, joints.length - 1), leg.foot)
                        .method(ChainSolver.Method.LEAST_SQUARES)
                        .tolerance(TOLERANCE);
    }

    private Vector3fc foldDirection() {
        return leg.sprawls ? axes.up() : axes.forward();
    }

    /**
     * Moves the foot of an animated leg to a goal nearby, with the least change. The foot keeps its rotation. A knee
     * that is overstretched falls a little short of the goal rather than flip; see {@link KneeHinge}.
     */
    public void adjust(Pose pose, Vector3fc goal) {
        if (!goal.isFinite()) {
            return;
        }
        if (hinge != null) {
            hinge.move(pose, hinge.flexion(pose, goal), goal);
            return;
        }
        pose.modelRotation(leg.foot, turn);
        if (twoBones != null) {
            twoBones.apply(pose, goal, null);
        } else {
            Objects.requireNonNull(chain).solve(pose, goal);
        }
        pose.setModelRotation(leg.foot, turn);
    }

    /**
     * Puts the foot of a leg that is posed as it stands on a goal, and returns the distance left.
     *
     * @param knee the way that the knee of two bones points, or null for as it comes
     */
    public float solve(Pose pose, Vector3fc goal, @Nullable Vector3fc knee) {
        pose.modelPosition(leg.hip, hip);
        if (leg.sprawls) {
            // Turning about the vertical first keeps the knee on top.
            pose.modelPosition(leg.foot, from).sub(hip);
            float angle = Vectors.signedAngle(from, goal.sub(hip, to), axes.up());
            pose.turnInModel(leg.hip, axes.heading(angle, turn));
        }
        return twoBones != null ? solveTwoBones(twoBones, pose, goal, knee) : solveChain(pose, goal);
    }

    private float solveTwoBones(TwoBoneSolver solver, Pose pose, Vector3fc goal, @Nullable Vector3fc knee) {
        Vector3fc pole = knee == null ? null : hip.fma(leg.length, knee);
        float left = solver.solve(pose, to.set(goal), pole);
        // Uneven scale inside a leg makes it miss, which aiming off by as much takes out.
        for (int round = 0; round < 3 && left > TOLERANCE * leg.length && solver.reach() < 1; round++) {
            solver.apply(pose, to.add(goal).sub(pose.modelPosition(leg.foot, from)), pole);
            left = pose.modelPosition(leg.foot, from).distance(goal);
        }
        return left;
    }

    private float solveChain(Pose pose, Vector3fc goal) {
        if (standsStraight) {
            Vectors.normalize(
                    foldDirection().cross(pose.modelPosition(leg.foot, from).sub(hip), to));
            pose.turnInModel(joints[joints.length > 4 || !leg.sprawls ? 2 : 1], Rotations.axisAngle(to, KINK, turn));
        }
        pose.modelPosition(leg.foot, from).sub(hip);
        pose.turnInModel(leg.hip, Rotations.fromTo(from, goal.sub(hip, to), turn));
        to.mul(Math.min(1, LONGEST * leg.length / to.length())).add(hip);
        Objects.requireNonNull(chain).solve(pose, to);
        return pose.modelPosition(leg.foot, from).distance(goal);
    }
}
