package dev.sinew.limb;

import dev.sinew.limb.internal.Clavicle;
import dev.sinew.limb.internal.Stretch;
import dev.sinew.math.Orientation;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.Limits;
import dev.sinew.solver.SolverParts;
import dev.sinew.solver.TwoBoneSolver;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Puts a limb's grip point on a position and turns its tip toward a rotation. Keeps no history. */
final class GripSolver {
    /** Each round brings the wrist, and so the elbow's aim at the pole, several times nearer. */
    private static final int ROUNDS = 2;
    /**
     * In radians: the limb stops following a tip that is turned within this of a half turn, where the two ways round
     * would meet.
     */
    private static final float FOLLOW_FADE_ANGLE = Trig.radians(80);

    final TwoBoneSolver solver;
    private final int tip;
    private final GripFit fit = new GripFit();
    private final int[] joints;
    private final float[] incoming;
    private final Limits limits;
    private final boolean tipLimited;
    private final @Nullable Vector3fc plane;
    private final @Nullable Clavicle clavicle;
    private final Stretch stretch;

    private float softness;
    private float maxStretch;
    private float follow;

    private final Vector3f wristGoal = new Vector3f();
    private final Vector3f grip = new Vector3f();
    private final Vector3f scratch = new Vector3f();
    private final Vector3f line = new Vector3f();
    private final Quaternionf animated = new Quaternionf();
    private final Quaternionf turned = new Quaternionf();
    private final Orientation frame = new Orientation();

    /** {@code solver} has been given the same limits and plane. */
    GripSolver(TwoBoneSolver solver, Limits limits, @Nullable Vector3fc plane, @Nullable Clavicle clavicle) {
        this.solver = solver;
        tip = solver.tip();
        this.limits = limits;
        this.plane = plane;
        this.clavicle = clavicle;
        tipLimited = limits.has(tip);
        stretch = new Stretch(limits.skeleton(), solver);
        IntStream above =
                clavicle == null ? IntStream.of(solver.upper()) : IntStream.of(clavicle.joint, solver.upper());
        joints = IntStream.concat(above, Arrays.stream(stretch.joints())).toArray();
        incoming = new float[joints.length * Pose.STRIDE];
    }

    /** Takes {@link LimbIk}'s settings of these names. */
    void options(float softness, float stretch, float followTip) {
        solver.softness(softness);
        this.softness = softness;
        maxStretch = stretch;
        follow = followTip;
    }

    /** Whether, options aside, it is no more than its solver and a turn of the tip. */
    boolean isBare() {
        return clavicle == null && !tipLimited && SolverParts.isBare(solver);
    }

    int[] joints() {
        return joints.clone();
    }

    /**
     * Solves; positions and the rotation are in model space.
     *
     * @param gripPoint along the tip's axes, in model units
     */
    void apply(
            Pose pose,
            Vector3fc position,
            Quaternionfc rotation,
            float rotationWeight,
            Vector3fc gripPoint,
            @Nullable Vector3fc pole) {
        if (gripPoint.lengthSquared() == 0) {
            placeWrist(pose, position, pole);
            turnTip(pose, rotation, rotationWeight, pole == null);
            return;
        }
        // Where the wrist goes depends on how the hand is turned, known only at full weight with a free wrist.
        pose.modelOrientation(tip, frame);
        frame.set(Rotations.slerp(frame.rotation(), rotation, rotationWeight, turned), frame.mirrored());
        boolean exact = rotationWeight == 1 && !tipLimited && plane == null;
        keepIncoming(pose);
        for (int round = 0; round < (exact ? 1 : ROUNDS); round++) {
            position.sub(frame.toOuter(gripPoint, scratch), wristGoal);
            if (round > 0) {
                restoreIncoming(pose);
            }
            placeWrist(pose, wristGoal, pole);
            turnTip(pose, rotation, rotationWeight, pole == null);
            pose.modelOrientation(tip, frame);
        }
        if (!exact && !solver.hasLooseTip()) {
            // Softness and limits leave the wrist short of its goal, and the grip is to fall short by the same.
            Vector3fc goal = softness > 0 || limits.has(solver.upper()) || limits.has(solver.middle())
                    ? pose.modelPosition(tip, scratch).sub(wristGoal, wristGoal).add(position)
                    : position;
            if (gripPosition(pose, gripPoint, grip).distance(goal) > 1e-6f * solver.length(pose)) {
                fit.apply(pose, solver, grip, goal, plane != null);
                limits.clamp(pose, solver.middle(), turned);
                limits.clamp(pose, solver.upper(), turned);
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

    /** How far the grip point is from a model-space position; in a plane, from its shadow. */
    float error(Pose pose, Vector3fc gripPoint, Vector3fc position) {
        gripPosition(pose, gripPoint, grip).sub(position);
        return (plane == null ? grip : Vectors.reject(grip, plane, grip)).length();
    }

    private void placeWrist(Pose pose, Vector3fc goal, @Nullable Vector3fc pole) {
        if (clavicle != null) {
            clavicle.help(pose, goal);
        }
        solver.apply(pose, goal, pole);
        if (maxStretch > 0 && solver.reach() > 1 - softness) {
            // Stretch makes up for a lack of length only, not for a miss that a joint limit causes.
            float wanted = softness < 1 ? solver.reach() / (1 - softness) : Float.MAX_VALUE;
            stretch.apply(pose, goal, 1, Math.min(1 + maxStretch, wanted), plane);
        }
    }

    private void turnTip(Pose pose, Quaternionfc rotation, float weight, boolean maySwivel) {
        if (weight > 0 && plane != null) {
            Rotations.twist(pose.modelRotation(tip, turned).conjugate().premul(rotation), plane, turned);
            pose.turnInModel(tip, Rotations.scale(turned, weight, turned));
        } else if (weight > 0) {
            float roll = follow > 0 ? rollToward(pose, rotation) : 0;
            pose.rotation(tip, animated);
            pose.setModelRotation(tip, rotation);
            if (weight < 1) {
                pose.setRotation(tip, Rotations.slerp(animated, pose.rotation(tip, turned), weight, turned));
            }
            if (Math.abs(roll) > 1e-6f) {
                solver.swivel(pose, roll * weight * follow);
            }
        }
        if (tipLimited) {
            solver.limitTip(pose, maySwivel);
        }
    }

    /** The part about the limb's line of the turn that takes the tip to {@code rotation}. */
    private float rollToward(Pose pose, Quaternionfc rotation) {
        if (!Vectors.normalize(pose.modelPosition(tip, line).sub(pose.modelPosition(solver.upper(), scratch)))) {
            return 0;
        }
        pose.modelRotation(tip, turned).conjugate().premul(rotation);
        return Rotations.twistAngle(turned, line)
                * Scalars.smoothstep(0, FOLLOW_FADE_ANGLE, Trig.PI - Rotations.angle(turned));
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
