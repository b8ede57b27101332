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

/** A humanoid's arm, which may have no hand. All is in model space. */
final class ArmPoser {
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
        return 1 - Scalars.smoothstep(0.22f, 0.42f, body.legLength() / body.height());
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
        if (collar != Skeleton.NONE && from.dot(axes.up()) > -0.3f * from.length()) {
            pose.turnInModel(collar, axes.turnDegrees(0, 0, -4f * side, turn));
        }
        int hip = body.joint(side > 0 ? Slot.LEFT_UPPER_LEG : Slot.RIGHT_UPPER_LEG);
        float inside = side
                * pose.modelPosition(hip, to)
                        .sub(pose.modelPosition(upper, shoulder))
                        .dot(axes.left());
        float out = Scalars.clamp(Trig.asin((inside + 0.2f * body.legLength()) / length), 0.13f, 0.35f)
                + 0.35f * stoutness(body);
        Vector3f goal = axes.vector(side * Trig.sin(out), -Trig.cos(out), 0.1f, new Vector3f());
        reach(pose, goal.normalize(0.985f * length).add(shoulder), axes.vector(0.2f * side, 0, -1, new Vector3f()));
        // Arms so long that they would sweep the floor are carried bent, and out from the knees.
        for (int bend = 0; bend < 6 && lowest(pose, axes) < 0.45f * body.legLength(); bend++) {
            pose.turnInModel(lower, axes.turnDegrees(-10, 0, 0, turn));
            pose.turnInModel(upper, axes.turnDegrees(0, 2 * side, 3 * side, turn));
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
            pose.turnInModel(upper, Rotations.fromTo(from, to.fma(0.2f, elbow), turn));
        }
    }
}
