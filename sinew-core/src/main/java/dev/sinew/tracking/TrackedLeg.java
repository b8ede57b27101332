package dev.sinew.tracking;

import dev.sinew.humanoid.Slot;
import dev.sinew.legs.stepping.SteppingFoot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Poses a leg and a foot, from the foot's tracker or else from its own steps. */
final class TrackedLeg {
    /** The steepest that a stepping foot stands on its toes, in radians. */
    private static final float TIPTOE = 0.9f;

    final Device foot;
    final TwoBoneSolver solver;

    private final Avatar avatar;
    private final TrackedHinge hinge;
    private final float length, ankleHeight;
    /** From the ball of the foot to the ankle. */
    private final Vector3fc instep;

    private final Vector3f hip = new Vector3f(), goal = new Vector3f();
    private final Vector3f a = new Vector3f(), b = new Vector3f();
    private final Quaternionf turn = new Quaternionf(), pitch = new Quaternionf();

    TrackedLeg(Avatar avatar, Device foot, Device knee) {
        this.avatar = avatar;
        this.foot = foot;
        Slot.Side side = Avatar.side(foot.role);
        solver = TwoBoneSolver.of(avatar.body, Slot.LEFT_FOOT.on(side)).limits(avatar.limits);
        hinge = new TrackedHinge(avatar, Slot.LEFT_LOWER_LEG.on(side), solver, knee);
        length = solver.length(avatar.tPose);
        ankleHeight = avatar.place(solver.tip()).dot(avatar.up);
        instep = avatar.up.mul(ankleHeight, new Vector3f()).fma(-0.16f * length, avatar.forward);
    }

    void solve(Pose pose, Quaternionfc hipsTurn, SteppingFoot step, RoomMotion room) {
        pose.modelPosition(solver.upper(), hip);
        stand(step, room);
        goal.lerp(foot.position, foot.weight());
        Rotations.slerp(turn, foot.turn, foot.turnWeight(), turn);
        // The knee's axis lies between the hips' and the ankle's.
        Rotations.rotate(turn, avatar.left, a).fma(0.5f, Rotations.rotate(hipsTurn, avatar.left, b));
        Vectors.normalize(goal.sub(hip, b).cross(a));
        hinge.solve(pose, goal, b);
        avatar.setTurn(pose, solver.tip(), turn);
        avatar.limits.clamp(pose, solver.tip(), turn);
    }

    /** The heel rises where the leg would not reach a flat foot behind it, and the toes hang early in a swing. */
    private void stand(SteppingFoot step, RoomMotion room) {
        room.toRoom(step.rotation(), turn);
        room.toRoom(step.position(), goal).fma(ankleHeight, avatar.up);
        float ahead = goal.sub(hip, a).dot(Rotations.rotate(turn, avatar.forward, b)) / length;
        float lacking = Math.max(0, a.length() / length - 0.995f) * (1 - Scalars.smoothstep(0, 0.2f, ahead));
        float hang = 0.5f * Trig.sin(Trig.PI * step.swing()) * (1 - step.swing());
        goal.sub(Rotations.rotate(turn, instep, a));
        turn.mul(Rotations.axisAngle(avatar.left, Math.min(TIPTOE, lacking / 0.14f + hang), pitch));
        goal.add(Rotations.rotate(turn, instep, a));
    }
}
