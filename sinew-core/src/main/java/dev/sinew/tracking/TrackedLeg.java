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
    private static final float MAX_PITCH = 0.9f;
    /** In leg lengths: how far the ball of the foot is ahead of the ankle. */
    private static final float BALL_AHEAD = 0.16f;
    /** In leg lengths: the extension beyond which the heel rises, and the reach that a radian of that gives. */
    private static final float MAX_EXTENSION = 0.995f, REACH_PER_RADIAN = 0.14f;
    /** In leg lengths: the heel of a foot that is this far ahead of the hip stays down. */
    private static final float IN_FRONT = 0.2f;
    /** In radians: the scale of the toes' hang in a swing. */
    private static final float TOE_HANG = 0.5f;
    /** The weight of the hips' left in the knee's axis, where the foot's has 1. */
    private static final float HIPS_WEIGHT = 0.5f;

    final Device foot;
    final TwoBoneSolver solver;

    private final Avatar avatar;
    private final TrackedHinge hinge;
    private final float length, ankleHeight;
    /** From the ball of the foot to the ankle. */
    private final Vector3fc ballToAnkle;

    private final Vector3f hip = new Vector3f(), goal = new Vector3f();
    private final Vector3f scratchA = new Vector3f(), scratchB = new Vector3f();
    private final Quaternionf turn = new Quaternionf(), pitch = new Quaternionf();

    TrackedLeg(Avatar avatar, Device foot, Device knee) {
        this.avatar = avatar;
        this.foot = foot;
        Slot.Side side = Avatar.side(foot.role);
        solver = TwoBoneSolver.of(avatar.body, Slot.LEFT_FOOT.on(side)).limits(avatar.limits);
        hinge = new TrackedHinge(avatar, Slot.LEFT_LOWER_LEG.on(side), solver, knee);
        length = solver.length(avatar.tPose);
        ankleHeight = avatar.place(solver.tip()).dot(avatar.up);
        ballToAnkle = avatar.up.mul(ankleHeight, new Vector3f()).fma(-BALL_AHEAD * length, avatar.forward);
    }

    void solve(Pose pose, Quaternionfc hipsTurn, SteppingFoot step, RoomMotion room) {
        pose.modelPosition(solver.upper(), hip);
        followStep(step, room);
        goal.lerp(foot.position, foot.weight());
        Rotations.slerp(turn, foot.turn, foot.turnWeight(), turn);
        // The knee's axis lies between the hips' and the ankle's.
        Rotations.rotate(turn, avatar.left, scratchA)
                .fma(HIPS_WEIGHT, Rotations.rotate(hipsTurn, avatar.left, scratchB));
        Vectors.normalize(goal.sub(hip, scratchB).cross(scratchA));
        hinge.solve(pose, goal, scratchB);
        avatar.setTurn(pose, solver.tip(), turn);
        avatar.limits.clamp(pose, solver.tip(), turn);
    }

    /** The heel rises where the leg would not reach a flat foot behind it, and the toes hang early in a swing. */
    private void followStep(SteppingFoot step, RoomMotion room) {
        room.toRoom(step.rotation(), turn);
        room.toRoom(step.position(), goal).fma(ankleHeight, avatar.up);
        float ahead = goal.sub(hip, scratchA).dot(Rotations.rotate(turn, avatar.forward, scratchB)) / length;
        float shortfall =
                Math.max(0, scratchA.length() / length - MAX_EXTENSION) * (1 - Scalars.smoothstep(0, IN_FRONT, ahead));
        float hang = TOE_HANG * Trig.sin(Trig.PI * step.swing()) * (1 - step.swing());
        goal.sub(Rotations.rotate(turn, ballToAnkle, scratchA));
        turn.mul(Rotations.axisAngle(avatar.left, Math.min(MAX_PITCH, shortfall / REACH_PER_RADIAN + hang), pitch));
        goal.add(Rotations.rotate(turn, ballToAnkle, scratchA));
    }
}
