package dev.sinew.tracking;

import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Points an elbow or knee toward its tracker, blended by the weight of that device. */
final class TrackedHinge {
    /** In radians: a small trial bend, which shows the way that the joint sticks out. */
    private static final float TRIAL_BEND = 0.1f;
    /**
     * In limb lengths: how far the tracker's rotation, or lacking one the estimate, shifts its position. More steadies
     * a straight limb, but follows a bent one less closely.
     */
    private static final float ROTATION_LEVER = 0.15f, ESTIMATE_LEVER = 0.02f;

    private final TwoBoneSolver solver;
    private final Device device;
    private final float length;
    /** The way that the joint sticks out as it bends from the T-pose. */
    private final Vector3f bendDirection = new Vector3f();

    private final Vector3f upper = new Vector3f(), chord = new Vector3f();
    private final Vector3f measured = new Vector3f(), pole = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    TrackedHinge(Avatar avatar, Slot slot, TwoBoneSolver solver, Device device) {
        this.solver = solver;
        this.device = device;
        length = solver.length(avatar.tPose);
        Pose tPose = avatar.tPose;
        Vector3f tip = tPose.pointFromModel(solver.middle(), avatar.place(solver.tip()), new Vector3f());
        Rotations.rotate(Rotations.axisAngle(avatar.body.hingeAxis(slot, measured), TRIAL_BEND, turn), tip, tip);
        Vectors.normalize(avatar.place(solver.tip()).sub(tPose.pointToModel(solver.middle(), tip, tip), bendDirection));
    }

    /** Solves the limb. {@code estimate} is the way that the joint points without a tracker. */
    void solve(Pose pose, Vector3fc goal, Vector3fc estimate) {
        pose.modelPosition(solver.upper(), upper);
        pole.set(estimate);
        if (device.weight() > 0 && Vectors.normalize(goal.sub(upper, chord))) {
            // The tracker's place tells most about a bent limb, and only its rotation about a straight one.
            Rotations.rotate(device.turn, bendDirection, measured)
                    .mul(ROTATION_LEVER * length)
                    .lerp(pole.mul(ESTIMATE_LEVER * length), 1 - device.turnWeight());
            measured.add(device.position).sub(upper);
            float angle = Vectors.signedAngle(estimate, measured, chord);
            Rotations.rotate(Rotations.axisAngle(chord, angle * device.weight(), turn), estimate, pole);
        }
        solver.apply(pose, goal, upper.fma(length, pole));
    }
}
