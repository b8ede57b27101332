package dev.sinew.procedural;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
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

/** The joints from a hip to a foot, with the solver for so many. All is in model space. */
final class Leg {
    final int hip;
    final int foot;
    final float length;
    /** Whether it goes out from the body, as a spider's does, more than down. */
    final boolean sprawls;
    /** How far from the hip the foot may go. It stops short of straight, where a knee would snap. */
    final float reach;

    private final int[] joints;
    private final Axes axes;
    private final @Nullable TwoBoneSolver twoBones;
    private final @Nullable ChainSolver chain;
    /** A chain that stands straight is kinked first, to show the solver which way it folds. */
    private final boolean straight;

    private final Vector3f top = new Vector3f();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    private Leg(Pose standing, Axes axes, int[] joints, @Nullable TwoBoneSolver twoBones, float share) {
        this.axes = axes;
        this.joints = joints;
        this.twoBones = twoBones;
        hip = joints[0];
        foot = joints[joints.length - 1];
        length = length(standing, joints);
        standing.modelPosition(foot, to).sub(standing.modelPosition(hip, top));
        sprawls = sprawls(to, axes.up());
        straight = to.length() > 0.97f * length;
        reach = share * length;
        chain = twoBones != null
                ? null
                : new ChainSolver(Limits.none(standing.skeleton()), Arrays.copyOf(joints, joints.length - 1), foot)
                        .method(ChainSolver.Method.LEAST_SQUARES)
                        .tolerance(2e-5f);
    }

    static Leg of(Humanoid body, Slot foot, Pose standing, Axes axes) {
        TwoBoneSolver solver = TwoBoneSolver.of(body, foot);
        return new Leg(standing, axes, new int[] {solver.upper(), solver.middle(), solver.tip()}, solver, 0.998f);
    }

    static Leg of(Pose standing, Axes axes, int[] joints) {
        return new Leg(
                standing,
                axes,
                joints,
                joints.length > 3 ? null : twoBones(standing, axes, joints[0], joints[1], joints[2]),
                0.985f);
    }

    private static TwoBoneSolver twoBones(Pose standing, Axes axes, int hip, int knee, int foot) {
        TwoBoneSolver solver = new TwoBoneSolver(standing.skeleton(), hip, knee, foot);
        Vector3f top = standing.modelPosition(hip, new Vector3f());
        Vector3f thigh = standing.modelPosition(knee, new Vector3f()).sub(top);
        Vector3f chord = standing.modelPosition(foot, new Vector3f()).sub(top);
        boolean showsNoBend = Vectors.angle(thigh, chord) < 0.01f;
        return showsNoBend ? solver.bendDirection(sprawls(chord, axes.up()) ? axes.up() : axes.forward()) : solver;
    }

    static boolean sprawls(Vector3fc chord, Vector3fc up) {
        return -chord.dot(up) < 0.7f * chord.length();
    }

    static float length(Pose pose, int[] joints) {
        float sum = 0;
        Vector3f a = new Vector3f(), b = new Vector3f();
        for (int i = 1; i < joints.length; i++) {
            sum += pose.modelPosition(joints[i], a).distance(pose.modelPosition(joints[i - 1], b));
        }
        return sum;
    }

    /** How far the hip could rise, or must sink if negative, with the foot still at this goal. */
    float headroom(Pose pose, Vector3fc goal) {
        pose.modelPosition(hip, top).sub(goal);
        float height = top.dot(axes.up()), out = top.lengthSquared() - height * height;
        return Scalars.sqrt(Math.max(reach * reach - out, 0.1f * reach * reach)) - height;
    }

    /**
     * Puts the foot on a goal, and returns the distance left.
     *
     * @param knee the way that the knee of two bones points, or null for as it comes
     */
    float solve(Pose pose, Vector3fc goal, @Nullable Vector3fc knee) {
        pose.modelPosition(hip, top);
        if (sprawls) {
            // Turning about the vertical first keeps the knee on top.
            pose.modelPosition(foot, from).sub(top);
            float angle = Vectors.signedAngle(from, goal.sub(top, to), axes.up());
            pose.turnInModel(hip, axes.heading(angle, turn));
        }
        if (twoBones != null) {
            Vector3fc pole = knee == null ? null : top.fma(length, knee);
            float left = twoBones.solve(pose, to.set(goal), pole);
            // Uneven scale inside a leg makes it miss, which aiming off by as much takes out.
            for (int round = 0; round < 3 && left > 2e-5f * length && twoBones.reach() < 1; round++) {
                twoBones.apply(pose, to.add(goal).sub(pose.modelPosition(foot, from)), pole);
                left = pose.modelPosition(foot, from).distance(goal);
            }
            return left;
        }
        if (straight) {
            Vector3fc out = sprawls ? axes.up() : axes.forward();
            Vectors.normalize(out.cross(pose.modelPosition(foot, from).sub(top), to));
            pose.turnInModel(joints[joints.length > 4 || !sprawls ? 2 : 1], Rotations.axisAngle(to, 0.5f, turn));
        }
        pose.modelPosition(foot, from).sub(top);
        pose.turnInModel(hip, Rotations.fromTo(from, goal.sub(top, to), turn));
        to.mul(Math.min(1, 0.995f * length / to.length())).add(top);
        Objects.requireNonNull(chain).solve(pose, to);
        return pose.modelPosition(foot, from).distance(goal);
    }
}
