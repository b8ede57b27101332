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
    private static final float KNEE_SPLAY = 0.4f;
    /** How far outward the middle of an arm's range lies, for each unit ahead: a tangent, 35°. */
    private static final float ARM_OUTWARD = 0.7f;

    final boolean isLeg;
    /** Whether its tip hangs from some other joint, such as an IK control. */
    final boolean loose;

    final Step step;
    final int upper;
    final ResolvedEffector middle, tip;
    /** Null for an arm that ends at its elbow. */
    final @Nullable TwoBoneSolver freeSolver;

    private final @Nullable TwoBoneSolver limitedSolver;
    private final @Nullable Stretch stretch;
    private final @Nullable TwistSolver twist;
    private final JointRotator rotator;
    private final Vector3fc up;
    private final int parent;
    /** In the parent's space: ahead and a little outward, the middle of where an arm goes. */
    private final Vector3f ahead = new Vector3f();
    /** {@link #KNEE_SPLAY}, with the sign that turns this knee outward. */
    private float splay;

    // As the pose came in: the model rotations of a leg's thigh and foot, and the roll of the tip.
    private final Quaternionf thigh = new Quaternionf(), foot = new Quaternionf();
    private float startRoll;
    // A loose tip, as the middle joint sees it.
    private final Vector3f loosePlace = new Vector3f();
    private final Quaternionf looseRotation = new Quaternionf();

    private final Vector3f goal = new Vector3f(), pole = new Vector3f(), a = new Vector3f(), b = new Vector3f();
    private final Quaternionf tipRotation = new Quaternionf(), q = new Quaternionf(), r = new Quaternionf();
    private final Quaternionf upperBefore = new Quaternionf(), middleBefore = new Quaternionf();
    private final Quaternionf tipBefore = new Quaternionf();
    private final Orientation frame = new Orientation();

    /** {@code end} is a hand or a foot. */
    BodyLimb(BodyJoints joints, JointRotator rotator, Slot end, Step step) {
        this.rotator = rotator;
        this.step = step;
        Skeleton skeleton = joints.skeleton;
        isLeg = end.on(Slot.Side.LEFT) == Slot.LEFT_FOOT;
        up = joints.up;
        upper = joints.body.joint((isLeg ? Slot.LEFT_UPPER_LEG : Slot.LEFT_UPPER_ARM).on(end.side()));
        middle = joints.effector((isLeg ? Slot.LEFT_LOWER_LEG : Slot.LEFT_LOWER_ARM).on(end.side()));
        tip = joints.effector(end);
        parent = skeleton.parent(upper);
        if (tip.joint == Skeleton.NONE) {
            loose = false;
            freeSolver = null;
            limitedSolver = null;
            stretch = null;
            twist = null;
            return;
        }
        freeSolver = Limbs.endingAt(skeleton, joints.body, tip.joint, middle.joint, upper);
        loose = freeSolver.hasLooseTip();
        limitedSolver = Limbs.endingAt(skeleton, joints.body, tip.joint, middle.joint, upper)
                .limits(rotator.limits);
        stretch = new Stretch(skeleton, freeSolver);
        twist = TwistSolver.find(skeleton, middle.joint, tip.joint).orElse(null);
        int opposite = joints.body.joint((isLeg ? Slot.LEFT_UPPER_LEG : Slot.LEFT_UPPER_ARM)
                .on(end.side().opposite()));
        Vectors.normalize(joints.reference.modelPosition(upper, a).sub(joints.reference.modelPosition(opposite, b)));
        joints.reference.vectorFromModel(parent, joints.body.forward(ahead).fma(ARM_OUTWARD, a), ahead);
        // About a line that points down, the turn that takes forward to outward.
        joints.reference.vectorFromModel(parent, up, b).cross(ahead);
        splay = Math.copySign(KNEE_SPLAY, -b.dot(joints.reference.vectorFromModel(parent, a, a)));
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
        if (isLeg && (tip.positionWeight > 0 || tip.rotationWeight > 0)) {
            pose.modelRotation(upper, thigh);
            pose.modelRotation(tip.joint, foot);
        }
        if (twist != null && rolls) {
            startRoll = twist.roll(pose, 0);
        }
    }

    /** Has a leg's foot end up turned from how it came in, by a turn of model space. */
    void turnFoot(Quaternionfc turn) {
        foot.premul(turn);
    }

    /**
     * The cosine between an arm's line to its goal and the worst way that it could go: behind the other shoulder. The
     * line, in the space of the upper arm's parent, is left in {@code line}.
     */
    float behindness(Pose pose, Vector3f line) {
        pose.pointFromModel(parent, tip.position, line).sub(pose.translation(upper, a));
        return -line.dot(ahead) / (line.length() * ahead.length());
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
        if (middle.positionWeight + middle.rotationWeight + tip.positionWeight + tip.rotationWeight == 0) {
            return;
        }
        noteTip(pose);
        if (middle.positionWeight > 0) {
            middle.blendToGoal(pose.modelPosition(middle.joint, pole));
            rotator.aim(pose, upper, pose.modelPosition(middle.joint, a), pole, 1 - tip.positionWeight);
        }
        if (middle.rotationWeight > 0) {
            rotator.orient(
                    pose, middle.joint, middle.joint, middle.blendToGoal(pose.modelRotation(middle.joint, q)), 1);
        }
        carryTip(pose);
        if (freeSolver != null && tip.positionWeight + tip.rotationWeight > 0) {
            tip.blendToGoal(tip.positionWeight < 1 ? pose.modelPosition(tip.joint, goal) : goal);
            if (isLeg) {
                tip.blendToGoal(ResolvedEffector.mix(
                        tip.positionWeight < 1 ? pose.modelRotation(tip.joint, tipRotation) : tipRotation,
                        heading.mul(foot, q),
                        tip.positionWeight));
            }
            reach(pose, freeSolver, goals);
        }
    }

    /** Moves the tip by a vector of model space, and leaves it facing as it does. */
    void moveTip(Pose pose, Vector3fc by) {
        if (freeSolver != null && limitedSolver != null) {
            pose.modelRotation(tip.joint, tipRotation);
            (rotator.limited ? limitedSolver : freeSolver)
                    .apply(pose, pose.modelPosition(tip.joint, goal).add(by), null);
            rotator.orient(pose, tip.joint, tip.joint, tipRotation, 1);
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
        if (!rotator.limited || limitedSolver == null) {
            bend(pose, solver, goals);
            turnTip(pose);
            return;
        }
        float moved = requiredMotion(pose, solver);
        if (moved < JointRotator.ROUNDING) {
            return;
        }
        pose.rotation(upper, upperBefore);
        pose.rotation(middle.joint, middleBefore);
        pose.rotation(tip.joint, tipBefore);
        float kept = moved < JointRotator.LEGALISING_TURN ? JointRotator.keptViolation(violation(pose), moved) : 0;
        bend(pose, limitedSolver, goals);
        turnTip(pose);
        pose.modelRotation(tip.joint, tipRotation);
        limitedSolver.limitTip(pose, !isLeg && middle.positionWeight == 0);
        if (kept > 0) {
            // The limb came in beyond its limits and has hardly to move: go back toward that, and meet the goal again.
            goal.set(ResolvedEffector.mix(pose.modelPosition(tip.joint, a), goal, kept));
            tipRotation.set(ResolvedEffector.mix(pose.modelRotation(tip.joint, q), tipRotation, kept));
            noteTip(pose);
            pose.setRotation(upper, ResolvedEffector.mix(pose.rotation(upper, q), upperBefore, kept));
            pose.setRotation(middle.joint, ResolvedEffector.mix(pose.rotation(middle.joint, q), middleBefore, kept));
            pose.setRotation(tip.joint, ResolvedEffector.mix(pose.rotation(tip.joint, q), tipBefore, kept));
            carryTip(pose);
            solver.apply(pose, goal, null);
            // A hand with no orientation of its own goes back with its arm.
            pose.setModelRotation(
                    tip.joint,
                    ResolvedEffector.mix(
                            pose.modelRotation(tip.joint, q), tipRotation, isLeg || loose ? 1 : tip.rotationWeight));
            rotator.confine(pose, tip.joint, tipBefore);
        }
    }

    private void bend(Pose pose, TwoBoneSolver solver, BodyGoals goals) {
        noteTip(pose);
        if (!isLeg) {
            swingArm(pose);
        } else if (rotator.limited) {
            trackFoot(pose);
        }
        carryTip(pose);
        if (stretch == null || !goals.steps.has(Step.STRETCH)) {
            solver.apply(pose, goal, middle.positionWeight > 0 ? findPole(pose, solver) : null);
            return;
        }
        // A limb that resists bending changes its length first, and any other only when it can bend no more.
        float least = 1 - goals.squash * middle.resist, most = 1 + goals.stretch * middle.resist;
        float used = stretch.apply(pose, goal, least, most, null);
        solver.apply(pose, goal, middle.positionWeight > 0 ? findPole(pose, solver) : null);
        stretch.apply(pose, goal, (1 - goals.squash) / used, (1 + goals.stretch) / used, null);
    }

    /** Part of the way from where the middle joint goes by itself, so that the pole lets go smoothly. */
    private Vector3f findPole(Pose pose, TwoBoneSolver solver) {
        if (middle.positionWeight < 1) {
            solver.apply(pose, goal, null);
        }
        return middle.blendToGoal(pose.modelPosition(middle.joint, pole));
    }

    /** Starts the thigh from how it came in, turned as the foot turns, so that the knee follows the foot. */
    private void trackFoot(Pose pose) {
        Rotations.twist(tipRotation.mul(-foot.x, -foot.y, -foot.z, foot.w, r), up, r)
                .mul(thigh);
        pose.setModelRotation(upper, ResolvedEffector.mix(pose.modelRotation(upper, q), r, tip.positionWeight));
        carryTip(pose);
        findLines(pose);
        float folded = 1 - b.length() / a.length();
        if (folded > 1e-5f && Vectors.normalize(a)) {
            pose.turnInParent(upper, Rotations.axisAngle(a, splay * folded, q));
        }
    }

    /**
     * Swings the arm to the goal by way of {@link #ahead}. The shortest swing would spin it as the goal passes opposite
     * the hand, which for a hanging arm is overhead; this one does so behind the other shoulder, where
     * {@link ArmSpeedLimiter} steadies it.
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
            pose.setModelRotation(tip.joint, tipRotation);
        } else if (tip.rotationWeight > 0) {
            pose.setModelRotation(tip.joint, tip.blendToGoal(pose.modelRotation(tip.joint, tipRotation)));
        }
    }

    /** Roughly, in radians. */
    private float requiredMotion(Pose pose, TwoBoneSolver solver) {
        float far = goal.distance(pose.modelPosition(tip.joint, a));
        far += middle.positionWeight > 0 ? pole.distance(pose.modelPosition(middle.joint, a)) : 0;
        float moved = far > 0 ? far / solver.length(pose) : 0;
        if (moved < JointRotator.LEGALISING_TURN && (isLeg || tip.rotationWeight > 0)) {
            pose.modelRotation(tip.joint, q);
            moved += Rotations.angle(q, isLeg ? tipRotation : tip.blendToGoal(r.set(q)));
        }
        return moved;
    }

    private float violation(Pose pose) {
        return rotator.limits.violation(pose, upper)
                + rotator.limits.violation(pose, middle.joint)
                + rotator.limits.violation(pose, tip.joint);
    }
}
