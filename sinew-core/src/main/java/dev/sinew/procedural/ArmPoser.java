package dev.sinew.procedural;

import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.legs.Axes;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Poses a humanoid's arm, which may have no hand. All is in model space. */
final class ArmPoser {
    /** The leg's length over the body's height, for a cartoon and for a person. */
    private static final float CARTOON_LEG = 0.22f, PERSON_LEG = 0.42f;

    // Hanging at ease. An arm that is held further out clears a wider body, but looks less relaxed.
    /** An upper arm that points down by less than this sine is held out, so its collar drops by so many degrees. */
    private static final float HELD_OUT = 0.3f, COLLAR_DROP = 4;
    /** In leg lengths: how far outside the hip joint the hand hangs. */
    private static final float HIP_CLEARANCE = 0.2f;
    /** In radians: the range of the arm's angle from the vertical, and what a stout figure adds. */
    private static final float MIN_SPREAD = 0.13f, MAX_SPREAD = 0.35f, STOUT_SPREAD = 0.35f;
    /** In arm lengths: how far the hand is from the shoulder, and how far ahead of it. */
    private static final float EXTENSION = 0.985f, HAND_AHEAD = 0.1f;
    /** How far the elbow points outward, for each unit that it points back. */
    private static final float ELBOW_OUT = 0.2f;
    /** In leg lengths: an arm that hangs lower than this is bent up, in steps. */
    private static final float LOWEST_HAND = 0.45f;
    /** In degrees: the elbow's bend in each of those steps, and the upper arm's turn and lift outward. */
    private static final float STEP_BEND = 10, STEP_TURN = 2, STEP_LIFT = 3;
    /** The most steps. */
    private static final int MAX_STEPS = 6;

    /** With no hand, how far the upper arm leans from the goal toward the elbow's direction, as a tangent. */
    private static final float HANDLESS_LEAN = 0.2f;

    /** 1 on the left and -1 on the right. */
    final int side;

    final int collar;
    final int upper;
    final int lower;
    final float length;

    private final int hand;
    private final @Nullable TwoBoneSolver solver;
    private final Vector3f shoulder = new Vector3f();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    private ArmPoser(Humanoid body, int side, Slot collar, Slot upper, Slot lower, Slot hand) {
        this.side = side;
        this.collar = body.joint(collar);
        this.upper = body.joint(upper);
        this.lower = body.joint(lower);
        this.hand = body.joint(hand);
        solver = body.has(hand) ? TwoBoneSolver.of(body, hand) : null;
        length = solver == null ? body.armLength() : solver.length(body.referencePose(new Pose(body.skeleton())));
    }

    static ArmPoser[] both(Humanoid body) {
        return new ArmPoser[] {
            new ArmPoser(body, 1, Slot.LEFT_SHOULDER, Slot.LEFT_UPPER_ARM, Slot.LEFT_LOWER_ARM, Slot.LEFT_HAND),
            new ArmPoser(body, -1, Slot.RIGHT_SHOULDER, Slot.RIGHT_UPPER_ARM, Slot.RIGHT_LOWER_ARM, Slot.RIGHT_HAND)
        };
    }

    /** 0 for a person's proportions, up to 1 for a cartoon's short legs, which come with a wide trunk. */
    static float stoutness(Humanoid body) {
        return 1 - Scalars.smoothstep(CARTOON_LEG, PERSON_LEG, body.legLength() / body.height());
    }

    /** Lets the arms of a standing pose hang clear of the hips, with the fingers relaxed. */
    static Pose atEase(Humanoid body, Axes axes, Pose pose) {
        Rig hands = new Rig(body);
        for (ArmPoser arm : both(body)) {
            arm.hang(body, axes, pose);
            if (arm.hand != Skeleton.NONE) {
                hands.add(HandPose.of(body, arm.side > 0 ? Slot.LEFT_HAND : Slot.RIGHT_HAND)
                        .shape(HandShape.RELAXED));
            }
        }
        return hands.solve(pose, 0, pose);
    }

    private void hang(Humanoid body, Axes axes, Pose pose) {
        pose.modelPosition(lower, from).sub(pose.modelPosition(upper, shoulder));
        if (collar != Skeleton.NONE && from.dot(axes.up()) > -HELD_OUT * from.length()) {
            pose.turnInModel(collar, axes.turnDegrees(0, 0, -COLLAR_DROP * side, turn));
        }
        int hip = body.joint(side > 0 ? Slot.LEFT_UPPER_LEG : Slot.RIGHT_UPPER_LEG);
        float hipOutside = side
                * pose.modelPosition(hip, to)
                        .sub(pose.modelPosition(upper, shoulder))
                        .dot(axes.left());
        float spread = Scalars.clamp(
                        Trig.asin((hipOutside + HIP_CLEARANCE * body.legLength()) / length), MIN_SPREAD, MAX_SPREAD)
                + STOUT_SPREAD * stoutness(body);
        Vector3f goal = axes.vector(side * Trig.sin(spread), -Trig.cos(spread), HAND_AHEAD, new Vector3f());
        reach(
                pose,
                goal.normalize(EXTENSION * length).add(shoulder),
                axes.vector(ELBOW_OUT * side, 0, -1, new Vector3f()));
        // Arms so long that they would sweep the floor are carried bent, and out from the knees.
        for (int bend = 0; bend < MAX_STEPS && lowest(pose, axes) < LOWEST_HAND * body.legLength(); bend++) {
            pose.turnInModel(lower, axes.turnDegrees(-STEP_BEND, 0, 0, turn));
            pose.turnInModel(upper, axes.turnDegrees(0, STEP_TURN * side, STEP_LIFT * side, turn));
        }
    }

    private float lowest(Pose pose, Axes axes) {
        float lowest = Float.POSITIVE_INFINITY;
        for (int joint = lower; joint < pose.skeleton().jointCount(); joint++) {
            if (pose.skeleton().isAncestor(lower, joint)) {
                lowest = Math.min(lowest, pose.modelPosition(joint, to).dot(axes.up()));
            }
        }
        return lowest;
    }

    /** Takes the hand to a goal, with the elbow sticking out the given way. With no hand, the arm points there. */
    void reach(Pose pose, Vector3fc goal, Vector3fc elbow) {
        pose.modelPosition(upper, shoulder);
        if (solver != null) {
            solver.apply(pose, goal, shoulder.fma(length, elbow));
        } else if (Vectors.normalize(goal.sub(shoulder, to))) {
            pose.modelPosition(lower, from).sub(shoulder);
            pose.turnInModel(upper, Rotations.fromTo(from, to.fma(HANDLESS_LEAN, elbow), turn));
        }
    }
}
