package dev.sinew.tracking;

import dev.sinew.humanoid.Slot;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limbs;
import dev.sinew.solver.TwoBoneSolver;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Poses a clavicle, an arm and a hand. The rules for an untracked shoulder and elbow were tuned on the captures of
 * {@code TrackingAccuracyTest}.
 */
final class TrackedArm {
    /** The farthest that a clavicle turns, in radians. */
    private static final float MAX_CLAVICLE_TURN = 0.6f;
    /** In arm lengths: how far the shoulder follows a hand that is out of reach. */
    private static final float STRETCH = 0.12f;
    /** In arm lengths: the hand's distances over which that sets in. */
    private static final float STRETCH_FROM = 0.95f, STRETCH_TO = 1.2f;
    /** The share of the hand's distance ahead, and below, by which the shoulder follows it. */
    private static final float FOLLOW_AHEAD = 0.08f, FOLLOW_DOWN = 0.03f;
    /** In arm lengths: how far the shoulder rises under a raised hand, and the hand's height at which it starts. */
    private static final float RAISE = 0.06f, RAISE_FROM = 0.1f;
    /** The mismatch of the two arms' lengths, as a share, over which an elbow's tracker stops placing the shoulder. */
    private static final float SAME_LENGTH = 0.05f, OTHER_LENGTH = 0.15f;
    /** How strongly the elbow is drawn to where the wrist is straight, where its neutral direction has 1. */
    private static final float STRAIGHT_WRIST_WEIGHT = 0.8f;
    /** The middle of the arm's range, and where the elbow points there, as (outward, up, ahead). */
    private static final Vector3fc NEUTRAL_ARM = new Vector3f(0.6f, -0.3f, 0.75f),
            NEUTRAL_ELBOW = new Vector3f(0.45f, -0.75f, -0.5f);

    final Device hand, elbow;
    final TwoBoneSolver solver;
    /** Where the last solve wanted the wrist. */
    final Vector3f goal = new Vector3f();

    private final Avatar avatar;
    private final LimitFold fold;
    private final TrackedHinge hinge;
    private final int clavicle;
    private final float length;
    private final Vector3fc outward, upperArm;
    /** {@link #NEUTRAL_ARM} and {@link #NEUTRAL_ELBOW} in model space, at right angles. */
    private final Vector3fc neutralArm, neutralElbow;

    private final Vector3f shoulder = new Vector3f(), pole = new Vector3f();
    private final Vector3f scratchA = new Vector3f(), scratchB = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    TrackedArm(Avatar avatar, Device hand, Device elbow) {
        this.avatar = avatar;
        fold = new LimitFold(avatar.limits);
        this.hand = hand;
        this.elbow = elbow;
        Slot.Side side = Avatar.side(hand.role);
        solver = Limbs.endingAt(
                        avatar.skeleton, avatar.body, avatar.wrist(side), avatar.placed(elbow.role), Skeleton.NONE)
                .limits(avatar.limits);
        hinge = new TrackedHinge(avatar, Slot.LEFT_LOWER_ARM.on(side), solver, elbow);
        int collar = avatar.body.joint(Slot.LEFT_SHOULDER.on(side));
        clavicle =
                collar != Skeleton.NONE && avatar.skeleton.isAncestor(collar, solver.upper()) ? collar : Skeleton.NONE;
        length = solver.length(avatar.tPose);
        outward = avatar.outward(side);
        upperArm = avatar.place(solver.middle()).sub(avatar.place(solver.upper()));
        neutralArm = direction(NEUTRAL_ARM);
        neutralElbow = Vectors.reject(direction(NEUTRAL_ELBOW), neutralArm, new Vector3f())
                .normalize();
    }

    private Vector3f direction(Vector3fc parts) {
        return outward.mul(parts.x(), new Vector3f())
                .fma(parts.y(), avatar.up)
                .fma(parts.z(), avatar.forward)
                .normalize();
    }

    void solve(Pose pose, Quaternionfc chestTurn) {
        pose.modelPosition(solver.upper(), shoulder);
        shoulder.lerp(hand.position, hand.mount.reach(), goal);
        if (clavicle != Skeleton.NONE) {
            moveShoulder(pose, chestTurn);
        }
        estimateElbow(chestTurn);
        hinge.solve(pose, goal, pole);
        avatar.turn(pose, solver.middle(), turn);
        avatar.setTurn(pose, solver.tip(), Rotations.slerp(turn, hand.turn, hand.turnWeight(), turn));
        fold.apply(pose, solver.tip());
    }

    /** Turns the clavicle toward where the shoulder should be. */
    private void moveShoulder(Pose pose, Quaternionfc chestTurn) {
        Vector3f wanted = shoulderGoal(chestTurn);
        Vector3f pivot = pose.modelPosition(clavicle, scratchB);
        wanted.sub(pivot);
        Vector3f bone = shoulder.sub(pivot, scratchB);
        if (Vectors.normalize(wanted) && Vectors.normalize(bone)) {
            Vector3f swing = bone.cross(wanted);
            swing.div(Math.max(1, swing.length() / MAX_CLAVICLE_TURN));
            pose.turnInModel(clavicle, Rotations.fromVector(swing, turn));
            avatar.limits.clamp(pose, clavicle, turn);
            pose.modelPosition(solver.upper(), shoulder);
        }
    }

    /** The shoulder goes a little way with the hand: up, down, ahead and out. An elbow's tracker shows where it is. */
    private Vector3f shoulderGoal(Quaternionfc chestTurn) {
        Vector3f shift = goal.sub(shoulder, scratchA);
        float distance = shift.length() / length;
        shift.mul(STRETCH * Scalars.smoothstep(STRETCH_FROM, STRETCH_TO, distance) / Math.max(1, distance));
        Vector3f toHand = goal.sub(shoulder, pole).div(Math.max(1, distance));
        Vector3f ahead = Rotations.rotate(chestTurn, avatar.forward, scratchB);
        shift.fma(FOLLOW_AHEAD * toHand.dot(ahead), ahead);
        Vector3f up = Rotations.rotate(chestTurn, avatar.up, scratchB);
        float height = toHand.dot(up) / length;
        float rise = RAISE * Scalars.smoothstep(RAISE_FROM, 1, height) + FOLLOW_DOWN * Math.min(0, height);
        Vector3f estimate = shift.fma(rise * length, up).add(shoulder);
        // An arm of another length than the user's would put the shoulder wrong.
        float mismatch = Scalars.smoothstep(SAME_LENGTH, OTHER_LENGTH, Math.abs(hand.mount.reach() - 1));
        Vector3f tracked = elbow.position.sub(Rotations.rotate(elbow.turn, upperArm, scratchB), scratchB);
        return estimate.lerp(tracked, elbow.turnWeight() * (1 - mismatch));
    }

    /**
     * The elbow's neutral direction, swung along with the arm, and drawn toward where it would keep the wrist straight.
     */
    private void estimateElbow(Quaternionfc chestTurn) {
        Rotations.unrotate(chestTurn, goal.sub(shoulder, scratchA), scratchA);
        Rotations.rotate(Rotations.fromTo(neutralArm, scratchA, turn).premul(chestTurn), neutralElbow, pole);
        pole.fma(-STRAIGHT_WRIST_WEIGHT * hand.turnWeight(), Rotations.rotate(hand.turn, outward, scratchB));
    }
}
