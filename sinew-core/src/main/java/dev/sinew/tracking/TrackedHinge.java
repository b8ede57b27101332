package dev.sinew.tracking;

import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Points an elbow or knee the way that its tracker says, as far as there is one. */
final class TrackedHinge {
    private final TwoBoneSolver solver;
    private final Device device;
    private final float length;
    /** The way that the joint sticks out as it bends from the T-pose. */
    private final Vector3f point = new Vector3f();

    private final Vector3f top = new Vector3f(), chord = new Vector3f();
    private final Vector3f seen = new Vector3f(), pole = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    TrackedHinge(Avatar avatar, Slot slot, TwoBoneSolver solver, Device device) {
        this.solver = solver;
        this.device = device;
        length = solver.length(avatar.tPose);
        Pose tPose = avatar.tPose;
        Vector3f tip = tPose.pointFromModel(solver.middle(), avatar.place(solver.tip()), new Vector3f());
        Rotations.rotate(Rotations.axisAngle(avatar.body.hingeAxis(slot, seen), 0.1f, turn), tip, tip);
        Vectors.normalize(avatar.place(solver.tip()).sub(tPose.pointToModel(solver.middle(), tip, tip), point));
    }

    /** Solves the limb. {@code guess} is the way that the joint points without a tracker. */
    void solve(Pose pose, Vector3fc goal, Vector3fc guess) {
        pose.modelPosition(solver.upper(), top);
        pole.set(guess);
        if (device.weight() > 0 && Vectors.normalize(goal.sub(top, chord))) {
            // The tracker's place tells most about a bent limb, and only its rotation about a straight one.
            Rotations.rotate(device.turn, point, seen)
                    .mul(0.15f * length)
                    .lerp(pole.mul(0.02f * length), 1 - device.turnWeight());
            seen.add(device.position).sub(top);
            float angle = Vectors.signedAngle(guess, seen, chord);
            Rotations.rotate(Rotations.axisAngle(chord, angle * device.weight(), turn), guess, pole);
        }
        solver.apply(pose, goal, top.fma(length, pole));
    }
}
