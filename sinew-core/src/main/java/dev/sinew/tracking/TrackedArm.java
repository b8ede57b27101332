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

/** Poses a clavicle, an arm and a hand. */
final class TrackedArm {
    /** The farthest that a clavicle turns, in radians. */
    private static final float SHRUG = 0.6f;

    final Device hand;
    final TwoBoneSolver solver;
    /** Where the last solve wanted the wrist. */
    final Vector3f goal = new Vector3f();

    private final Avatar avatar;
    private final Device elbow;
    private final TrackedHinge hinge;
    private final int clavicle;
    private final float length;
    private final Vector3fc outward, upperArm;
    /** The middle of the arm's range, and where the elbow points there. */
    private final Vector3fc easy, easyElbow;

    private final Vector3f shoulder = new Vector3f(), pole = new Vector3f();
    private final Vector3f a = new Vector3f(), b = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    TrackedArm(Avatar avatar, Device hand, Device elbow) {
        this.avatar = avatar;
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
        easy = direction(0.6f, -0.3f, 0.75f);
        easyElbow = Vectors.reject(direction(0.45f, -0.75f, -0.5f), easy, new Vector3f())
                .normalize();
    }

    private Vector3f direction(float out, float up, float ahead) {
        return outward.mul(out, new Vector3f())
                .fma(up, avatar.up)
                .fma(ahead, avatar.forward)
                .normalize();
    }

    void solve(Pose pose, Quaternionfc chestTurn) {
        pose.modelPosition(solver.upper(), shoulder);
        shoulder.lerp(hand.position, hand.mount.reach(), goal);
        if (clavicle != Skeleton.NONE) {
            moveShoulder(pose, chestTurn);
        }
        guessElbow(chestTurn);
        hinge.solve(pose, goal, pole);
        avatar.turn(pose, solver.middle(), turn);
        avatar.setTurn(pose, solver.tip(), Rotations.slerp(turn, hand.turn, hand.turnWeight(), turn));
        avatar.limits.clamp(pose, solver.tip(), turn);
    }

    /** The shoulder goes a little way with the hand: up, down, ahead and out. An elbow's tracker shows where it is. */
    private void moveShoulder(Pose pose, Quaternionfc chestTurn) {
        float far = goal.sub(shoulder, a).length() / length;
        a.mul(0.12f * Scalars.smoothstep(0.95f, 1.2f, far) / Math.max(1, far));
        goal.sub(shoulder, pole).div(Math.max(1, far));
        Rotations.rotate(chestTurn, avatar.forward, b);
        a.fma(0.08f * pole.dot(b), b);
        float high = pole.dot(Rotations.rotate(chestTurn, avatar.up, b)) / length;
        a.fma((0.06f * Scalars.smoothstep(0.1f, 1, high) + 0.03f * Math.min(0, high)) * length, b)
                .add(shoulder);
        // An arm of another length than the user's would put the shoulder wrong.
        float trust = elbow.turnWeight() * (1 - Scalars.smoothstep(0.05f, 0.15f, Math.abs(hand.mount.reach() - 1)));
        a.lerp(elbow.position.sub(Rotations.rotate(elbow.turn, upperArm, b), b), trust);
        a.sub(pose.modelPosition(clavicle, b));
        shoulder.sub(b, b);
        if (Vectors.normalize(a) && Vectors.normalize(b)) {
            b.cross(a);
            pose.turnInModel(clavicle, Rotations.fromVector(b.div(Math.max(1, b.length() / SHRUG)), turn));
            avatar.limits.clamp(pose, clavicle, turn);
            pose.modelPosition(solver.upper(), shoulder);
        }
    }

    /** The easy elbow, swung along with the arm, and drawn toward where it would keep the wrist straight. */
    private void guessElbow(Quaternionfc chestTurn) {
        Rotations.unrotate(chestTurn, goal.sub(shoulder, a), a);
        Rotations.rotate(Rotations.fromTo(easy, a, turn).premul(chestTurn), easyElbow, pole);
        pole.fma(-0.8f * hand.turnWeight(), Rotations.rotate(hand.turn, outward, b));
    }
}
