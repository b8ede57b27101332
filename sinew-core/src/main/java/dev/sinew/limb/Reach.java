package dev.sinew.limb;

import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Puts a limb's grip point on a position and turns its tip toward a rotation. Keeps no history. */
final class Reach {
    /** Each round brings the wrist, and so the elbow's aim at the pole, several times nearer. */
    private static final int ROUNDS = 2;

    final TwoBoneSolver solver;
    private final int tip;
    private final GripFit fit = new GripFit();
    private final int[] joints;
    private final float[] incoming = new float[3 * Pose.STRIDE];

    private final Vector3f wristGoal = new Vector3f();
    private final Vector3f grip = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Quaternionf animated = new Quaternionf();
    private final Quaternionf turned = new Quaternionf();
    private final Orientation frame = new Orientation();

    Reach(TwoBoneSolver solver) {
        this.solver = solver;
        tip = solver.tip();
        joints = new int[] {solver.upper(), solver.middle(), tip};
    }

    int[] joints() {
        return joints.clone();
    }

    /**
     * Solves; positions and the rotation are in model space.
     *
     * @param gripPoint along the tip's axes, in model units
     * @param soft whether the solver falls short on purpose
     */
    void apply(
            Pose pose,
            Vector3fc position,
            Quaternionfc rotation,
            float rotationWeight,
            Vector3fc gripPoint,
            @Nullable Vector3fc pole,
            boolean soft) {
        if (gripPoint.lengthSquared() == 0) {
            solver.apply(pose, position, pole);
            turnTip(pose, rotation, rotationWeight);
            return;
        }
        // Where the wrist goes depends on how the hand is turned, which is known only at full rotation weight.
        pose.modelOrientation(tip, frame);
        frame.set(Rotations.slerp(frame.rotation(), rotation, rotationWeight, turned), frame.mirrored());
        boolean exact = rotationWeight == 1;
        keepIncoming(pose);
        for (int round = 0; round < (exact ? 1 : ROUNDS); round++) {
            position.sub(frame.toOuter(gripPoint, scratch), wristGoal);
            if (round > 0) {
                restoreIncoming(pose);
            }
            solver.apply(pose, wristGoal, pole);
            turnTip(pose, rotation, rotationWeight);
            pose.modelOrientation(tip, frame);
        }
        if (!exact && !solver.hasLooseTip()) {
            // Softness leaves the wrist short of its goal, and the grip is to fall short by the same.
            Vector3fc goal = soft
                    ? pose.modelPosition(tip, scratch).sub(wristGoal, wristGoal).add(position)
                    : position;
            if (gripPosition(pose, gripPoint, grip).distance(goal) > 1e-6f * solver.length(pose)) {
                fit.apply(pose, solver, grip, goal);
            }
        }
    }

    /** Where the grip point is, in model space. */
    Vector3f gripPosition(Pose pose, Vector3fc gripPoint, Vector3f dest) {
        pose.modelPosition(tip, dest);
        return gripPoint.lengthSquared() == 0
                ? dest
                : dest.add(pose.modelOrientation(tip, frame).toOuter(gripPoint, scratch));
    }

    private void turnTip(Pose pose, Quaternionfc rotation, float weight) {
        if (weight > 0) {
            pose.rotation(tip, animated);
            pose.setModelRotation(tip, rotation);
            if (weight < 1) {
                pose.setRotation(tip, Rotations.slerp(animated, pose.rotation(tip, turned), weight, turned));
            }
        }
    }

    private void keepIncoming(Pose pose) {
        for (int i = 0; i < joints.length; i++) {
            System.arraycopy(pose.locals(), joints[i] * Pose.STRIDE, incoming, i * Pose.STRIDE, Pose.STRIDE);
        }
    }

    private void restoreIncoming(Pose pose) {
        for (int i = 0; i < joints.length; i++) {
            System.arraycopy(incoming, i * Pose.STRIDE, pose.locals(), joints[i] * Pose.STRIDE, Pose.STRIDE);
            pose.changed(joints[i]);
        }
    }
}
