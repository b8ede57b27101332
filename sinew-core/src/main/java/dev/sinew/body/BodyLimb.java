package dev.sinew.body;

import dev.sinew.humanoid.Slot;
import dev.sinew.limb.internal.Stretch;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limbs;
import dev.sinew.solver.TwistSolver;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** An arm or a leg, which meets its own effectors from wherever the trunk has put its root. */
final class BodyLimb {
    /** Radians that a knee would open outward if its leg folded flat, as knees part in a squat. */
    private static final float SPLAY = 0.4f;

    final boolean isLeg;
    /** Whether its tip hangs from some other joint, such as an IK control. */
    final boolean loose;

    final Step step;
    final int upper;
    final ResolvedEffector middle, tip;
    /** Null for an arm that ends at its elbow. */
    final @Nullable TwoBoneSolver free;

    private final @Nullable TwoBoneSolver limited;
    private final @Nullable Stretch stretch;
    private final @Nullable TwistSolver twist;
    private final JointRotator turner;
    private final Vector3fc up;
    private final int parent;
    /** In the parent's space: ahead and a little outward, the middle of where an arm goes. */
    private final Vector3f ahead = new Vector3f();
    /** {@link #SPLAY}, with the sign that turns this knee outward. */
    private float splay;

    // As the pose came in: the model rotations of a leg's thigh and foot, and the roll of the tip.
    private final Quaternionf thigh = new Quaternionf(), foot = new Quaternionf();
    private float startRoll;
    // A loose tip, as the middle joint sees it.
    private final Vector3f loosePlace = new Vector3f();
    private final Quaternionf looseRotation = new Quaternionf();

    private final Vector3f goal = new Vector3f(), pole = new Vector3f(), a = new Vector3f(), b = new Vector3f();
    private final Quaternionf facing = new Quaternionf(), q = new Quaternionf(), r = new Quaternionf();
    private final Quaternionf upperWas = new Quaternionf(), middleWas = new Quaternionf();
    private final Quaternionf tipWas = new Quaternionf();
    private final Orientation frame = new Orientation();

    /** {@code end} is a hand or a foot. */
    BodyLimb(BodyJoints anatomy, JointRotator turner, Slot end, Step step) {
        this.turner = turner;
        this.step = step;
        Skeleton skeleton = anatomy.skeleton;
        isLeg = end.on(Slot.Side.LEFT) == Slot.LEFT_FOOT;
        up = anatomy.up;
        upper = anatomy.body.joint((isLeg ? Slot.LEFT_UPPER_LEG : Slot.LEFT_UPPER_ARM).on(end.side()));
        middle = anatomy.pin((isLeg ? Slot.LEFT_LOWER_LEG : Slot.LEFT_LOWER_ARM).on(end.side()));
        tip = anatomy.pin(end);
        parent = skeleton.parent(upper);
        if (tip.joint == Skeleton.NONE) {
            loose = false;
            free = null;
            limited = null;
            stretch = null;
            twist = null;
            return;
        }
        free = Limbs.endingAt(skeleton, anatomy.body, tip.joint, middle.joint, upper);
        loose = free.hasLooseTip();
        limited = Limbs.endingAt(skeleton, anatomy.body, tip.joint, middle.joint, upper)
                .limits(turner.limits);
        stretch = new Stretch(skeleton, free);
        twist = TwistSolver.find(skeleton, middle.joint, tip.joint).orElse(null);
        int opposite = anatomy.body.joint((isLeg ? Slot.LEFT_UPPER_LEG : Slot.LEFT_UPPER_ARM)
                .on(end.side().opposite()));
        Vectors.normalize(anatomy.reference.modelPosition(upper, a).sub(anatomy.reference.modelPosition(opposite, b)));
        anatomy.reference.vectorFromModel(parent, anatomy.body.forward(ahead).fma(0.7f, a), ahead);
        // About a line that points down, the turn that takes forward to outward.
        anatomy.reference.vectorFromModel(parent, up, b).cross(ahead);
        splay = Math.copySign(SPLAY, -b.dot(anatomy.reference.vectorFromModel(parent, a, a)));
    }

    IntStream joints() {
        return Arrays.stream(new int[][] {
                    {upper, middle.joint},
                    stretch == null ? new int[0] : stretch.joints(),
                    twist == null ? new int[0] : twist.joints()
                })
                .flatMapToInt(Arrays::stream);
    }

    void begin(Pose pose, boolean rolls) {
        if (isLeg && (tip.grip > 0 || tip.turnGrip > 0)) {
            pose.modelRotation(upper, thigh);
            pose.modelRotation(tip.joint, foot);
        }
        if (twist != null && rolls) {
            startRoll = twist.roll(pose, 0);
        }
    }

    /** Call before anything above the limb moves, and {@link #carryTip} after. */
    void noteTip(Pose pose) {
        if (loose) {
            pose.pointFromModel(middle.joint, pose.modelPosition(tip.joint, a), loosePlace);
            pose.modelOrientation(middle.joint, frame).toInner(pose.modelRotation(tip.joint, q), looseRotation);
        }
    }

    /** Brings along a tip that does not hang from the limb. */
    void carryTip(Pose pose) {
        if (loose) {
            pose.pointToModel(middle.joint, loosePlace, a);
            pose.modelOrientation(middle.joint, frame).toOuter(looseRotation, r);
            float far = a.distance(pose.modelPosition(tip.joint, b));
            if (far > 1e-6f * a.length()
                    || Rotations.angle(r, pose.modelRotation(tip.joint, q)) > JointRotator.ROUNDING) {
                pose.setModelPosition(tip.joint, a).setModelRotation(tip.joint, r);
            }
        }
    }

    /** {@code heading} is the turn, in model space, by which the body has come to face another way. */
    void solve(Pose pose, BodyGoals goals, Quaternionfc heading) {
        if (middle.grip + middle.turnGrip + tip.grip + tip.turnGrip == 0) {
            return;
        }
        noteTip(pose);
        if (middle.grip > 0) {
            middle.wanted(pose.modelPosition(middle.joint, pole));
            turner.aim(pose, upper, pose.modelPosition(middle.joint, a), pole, 1 - tip.grip);
        }
        if (middle.turnGrip > 0) {
            turner.orient(pose, middle.joint, middle.joint, middle.wanted(pose.modelRotation(middle.joint, q)), 1);
        }
        carryTip(pose);
        if (free != null && tip.grip + tip.turnGrip > 0) {
            tip.wanted(tip.grip < 1 ? pose.modelPosition(tip.joint, goal) : goal);
            if (isLeg) {
                tip.wanted(ResolvedEffector.mix(
                        tip.grip < 1 ? pose.modelRotation(tip.joint, facing) : facing, heading.mul(foot, q), tip.grip));
            }
            reach(pose, free, goals);
        }
    }

    /** Moves the tip by a vector of model space, and leaves it facing as it does. */
    void nudge(Pose pose, Vector3fc by) {
        if (free != null && limited != null) {
            pose.modelRotation(tip.joint, facing);
            (turner.limited ? limited : free)
                    .apply(pose, pose.modelPosition(tip.joint, goal).add(by), null);
            turner.orient(pose, tip.joint, tip.joint, facing, 1);
        }
    }

    /** Hands what the solve has added to the tip's roll to the twist bones. */
    void roll(Pose pose) {
        if (twist != null) {
            float added = twist.roll(pose, 0.5f * startRoll) - startRoll;
            if (Math.abs(added) > 1e-5f) {
                twist.add(pose, added);
            }
        }
    }

    private void reach(Pose pose, TwoBoneSolver solver, BodyGoals goals) {
        if (!turner.limited || limited == null) {
            bend(pose, solver, goals);
            turnTip(pose);
            return;
        }
        float moved = howFarToMove(pose, solver);
        if (moved < JointRotator.ROUNDING) {
            return;
        }
        pose.rotation(upper, upperWas);
        pose.rotation(middle.joint, middleWas);
        pose.rotation(tip.joint, tipWas);
        float kept = moved < JointRotator.MOST_LEEWAY ? JointRotator.leeway(violation(pose), moved) : 0;
        bend(pose, limited, goals);
        turnTip(pose);
        pose.modelRotation(tip.joint, facing);
        limited.limitTip(pose, !isLeg && middle.grip == 0);
        if (kept > 0) {
            // The limb came in beyond its limits and has hardly to move: go back toward that, and meet the goal again.
            goal.set(ResolvedEffector.mix(pose.modelPosition(tip.joint, a), goal, kept));
            facing.set(ResolvedEffector.mix(pose.modelRotation(tip.joint, q), facing, kept));
            noteTip(pose);
            pose.setRotation(upper, ResolvedEffector.mix(pose.rotation(upper, q), upperWas, kept));
            pose.setRotation(middle.joint, ResolvedEffector.mix(pose.rotation(middle.joint, q), middleWas, kept));
            pose.setRotation(tip.joint, ResolvedEffector.mix(pose.rotation(tip.joint, q), tipWas, kept));
            carryTip(pose);
            solver.apply(pose, goal, null);
            // A hand with no orientation of its own goes back with its arm.
            pose.setModelRotation(
                    tip.joint,
                    ResolvedEffector.mix(pose.modelRotation(tip.joint, q), facing, isLeg || loose ? 1 : tip.turnGrip));
            turner.confine(pose, tip.joint, tipWas);
        }
    }

    private void bend(Pose pose, TwoBoneSolver solver, BodyGoals goals) {
        noteTip(pose);
        if (!isLeg) {
            swingArm(pose);
        } else if (turner.limited) {
            trackFoot(pose);
        }
        carryTip(pose);
        if (stretch == null || !goals.steps.has(Step.STRETCH)) {
            solver.apply(pose, goal, middle.grip > 0 ? findPole(pose, solver) : null);
            return;
        }
        // A limb that resists bending changes its length first, and any other only when it can bend no more.
        float least = 1 - goals.squash * middle.resist, most = 1 + goals.stretch * middle.resist;
        float used = stretch.apply(pose, goal, least, most, null);
        solver.apply(pose, goal, middle.grip > 0 ? findPole(pose, solver) : null);
        stretch.apply(pose, goal, (1 - goals.squash) / used, (1 + goals.stretch) / used, null);
    }

    /** Part of the way from where the middle joint goes by itself, so that the pole lets go smoothly. */
    private Vector3f findPole(Pose pose, TwoBoneSolver solver) {
        if (middle.grip < 1) {
            solver.apply(pose, goal, null);
        }
        return middle.wanted(pose.modelPosition(middle.joint, pole));
    }

    /** Starts the thigh from how it came in, turned as the foot turns, so that the knee follows the foot. */
    private void trackFoot(Pose pose) {
        Rotations.twist(facing.mul(-foot.x, -foot.y, -foot.z, foot.w, r), up, r).mul(thigh);
        pose.setModelRotation(upper, ResolvedEffector.mix(pose.modelRotation(upper, q), r, tip.grip));
        carryTip(pose);
        findLines(pose);
        float folded = 1 - b.length() / a.length();
        if (folded > 1e-5f && Vectors.normalize(a)) {
            pose.turnInParent(upper, Rotations.axisAngle(a, splay * folded, q));
        }
    }

    /**
     * Swings the arm to the goal by way of {@link #ahead}. The shortest swing would spin it as the goal passes opposite
     * the hand, which for a hanging arm is overhead; this one does so behind the other shoulder, where no hand goes.
     */
    private void swingArm(Pose pose) {
        findLines(pose);
        pose.turnInParent(upper, Rotations.fromTo(ahead, b, q).mul(Rotations.fromTo(a, ahead, r)));
    }

    /** Puts the lines to the tip and to the goal, in the parent's space, in {@link #a} and {@link #b}. */
    private void findLines(Pose pose) {
        pose.translation(upper, pole);
        pose.pointFromModel(parent, pose.modelPosition(tip.joint, a), a).sub(pole);
        pose.pointFromModel(parent, goal, b).sub(pole);
    }

    private void turnTip(Pose pose) {
        if (isLeg) {
            pose.setModelRotation(tip.joint, facing);
        } else if (tip.turnGrip > 0) {
            pose.setModelRotation(tip.joint, tip.wanted(pose.modelRotation(tip.joint, facing)));
        }
    }

    /** Roughly, in radians. */
    private float howFarToMove(Pose pose, TwoBoneSolver solver) {
        float far = goal.distance(pose.modelPosition(tip.joint, a));
        far += middle.grip > 0 ? pole.distance(pose.modelPosition(middle.joint, a)) : 0;
        float moved = far > 0 ? far / solver.length(pose) : 0;
        if (moved < JointRotator.MOST_LEEWAY && (isLeg || tip.turnGrip > 0)) {
            pose.modelRotation(tip.joint, q);
            moved += Rotations.angle(q, isLeg ? facing : tip.wanted(r.set(q)));
        }
        return moved;
    }

    private float violation(Pose pose) {
        return turner.limits.violation(pose, upper)
                + turner.limits.violation(pose, middle.joint)
                + turner.limits.violation(pose, tip.joint);
    }
}
