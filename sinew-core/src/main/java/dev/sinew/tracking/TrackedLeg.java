package dev.sinew.tracking;

import dev.sinew.humanoid.Slot;
import dev.sinew.legs.FootShape;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Poses a leg and a foot, from the foot's tracker or else from its own steps. */
final class TrackedLeg {
    /** The steepest that a stepping foot stands on its toes, in radians. */
    private static final float MAX_PITCH = 0.9f;
    /** In leg lengths: how far ahead of the ankle earlier versions rolled every foot. */
    private static final float BALL_AHEAD = 0.16f;
    /** In leg lengths: the extension beyond which the heel rises. */
    private static final float MAX_EXTENSION = 0.995f;
    /** The reach that a radian of that gives, as a share of the pivot's distance ahead of the ankle. */
    private static final float REACH_PER_RADIAN = 0.875f;
    /** In leg lengths: a shorter foot rolls as one of this length, or its heel would snap up. */
    private static final float LEAST_LEVER = 0.12f;
    /** In leg lengths: the heel of a foot that is this far ahead of the hip stays down. */
    private static final float IN_FRONT = 0.2f;
    /** In radians: the scale of the toes' hang in a swing. */
    private static final float TOE_HANG = 0.5f;
    /** The weight of the hips' left in the knee's axis, where the foot's has 1. */
    private static final float HIPS_WEIGHT = 0.5f;
    /** In leg lengths: how far the hip rises before a stepping foot does, and how far that gets from under it. */
    private static final float TIPTOE = 0.04f, FARTHEST = 0.55f;

    final Device foot, knee;
    final TwoBoneSolver solver;
    final TrackedToes toes;
    /** Where the last solve wanted the ankle. */
    final Vector3f goal = new Vector3f();

    private final Avatar avatar;
    private final TrackedHinge hinge;
    private final LimitFold fold;
    private final float length, ankleHeight, standingHip;
    /** To the ankle from what the foot rolls about: the toes' joint, or a stiff shoe's tip. And the same of old. */
    private final Vector3fc pivotToAnkle, ballToAnkle;

    private final Vector3f hip = new Vector3f(), lever = new Vector3f();
    private final Vector3f scratchA = new Vector3f(), scratchB = new Vector3f();
    private final Quaternionf turn = new Quaternionf(), pitch = new Quaternionf();

    TrackedLeg(Avatar avatar, Device foot, Device knee) {
        this.avatar = avatar;
        this.foot = foot;
        this.knee = knee;
        fold = new LimitFold(avatar.limits);
        Slot.Side side = Avatar.side(foot.role);
        solver = TwoBoneSolver.of(avatar.body, Slot.LEFT_FOOT.on(side)).limits(avatar.limits);
        hinge = new TrackedHinge(avatar, Slot.LEFT_LOWER_LEG.on(side), solver, knee);
        length = solver.length(avatar.tPose);
        ankleHeight = avatar.place(solver.tip()).dot(avatar.up);
        standingHip = avatar.place(solver.upper()).dot(avatar.up);
        ballToAnkle = avatar.up.mul(ankleHeight, new Vector3f()).fma(-BALL_AHEAD * length, avatar.forward);
        FootShape sole = avatar.shape.sole(Slot.LEFT_FOOT.on(side));
        toes = new TrackedToes(avatar, sole);
        Vector3f pivot =
                toes.joint == Skeleton.NONE ? sole.toe(avatar.tPose, new Vector3f()) : avatar.place(toes.joint);
        pivotToAnkle = avatar.place(solver.tip()).sub(pivot);
    }

    /** {@code drawing} is the weight with which a stepping foot rolls on its own sole, and is drawn after a body that leaves it. */
    void solve(Pose pose, Quaternionfc hipsTurn, Footsteps steps, int side, float drawing) {
        pose.modelPosition(solver.upper(), hip);
        float hang = TOE_HANG * steps.foot(side, goal, turn);
        goal.fma(ankleHeight, avatar.up);
        drawAfterHip(drawing);
        roll(ballToAnkle.lerp(pivotToAnkle, drawing, lever), hang);
        goal.lerp(foot.position, foot.weight());
        Rotations.slerp(turn, foot.turn, foot.turnWeight(), turn);
        // The knee's axis lies between the hips' and the ankle's.
        Rotations.rotate(turn, avatar.left, scratchA)
                .fma(HIPS_WEIGHT, Rotations.rotate(hipsTurn, avatar.left, scratchB));
        Vectors.normalize(goal.sub(hip, scratchB).cross(scratchA));
        hinge.solve(pose, goal, scratchB);
        avatar.setTurn(pose, solver.tip(), turn);
        fold.apply(pose, solver.tip());
    }

    /** A user who jumps or climbs takes the feet up along, and one who darts off drags them. */
    private void drawAfterHip(float weight) {
        float rise = Math.max(0, hip.dot(avatar.up) - standingHip - TIPTOE * length);
        float away =
                Vectors.reject(goal.sub(hip, scratchA), avatar.up, scratchA).length() / length;
        goal.fma(weight * rise, avatar.up).fma(away > FARTHEST ? weight * (FARTHEST / away - 1) : 0, scratchA);
    }

    /** The heel rises where the leg would not reach a flat foot behind it, and the toes hang early in a swing. */
    private void roll(Vector3fc toAnkle, float hang) {
        float ahead = goal.sub(hip, scratchA).dot(Rotations.rotate(turn, avatar.forward, scratchB)) / length;
        float shortfall =
                Math.max(0, scratchA.length() / length - MAX_EXTENSION) * (1 - Scalars.smoothstep(0, IN_FRONT, ahead));
        float reach = REACH_PER_RADIAN * Math.max(LEAST_LEVER, -toAnkle.dot(avatar.forward) / length);
        goal.sub(Rotations.rotate(turn, toAnkle, scratchA));
        turn.mul(Rotations.axisAngle(avatar.left, Math.min(MAX_PITCH, shortfall / reach + hang), pitch));
        goal.add(Rotations.rotate(turn, toAnkle, scratchA));
    }
}
