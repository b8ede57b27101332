package dev.sinew.tracking;

import dev.sinew.bend.BendSolver;
import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.Spring;
import dev.sinew.smoothing.VectorSpring;
import java.util.Arrays;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Poses hips, spine, neck and head. What is not tracked is guessed from the head and hands. */
final class TrackedTorso {
    /** In seconds: how far the body's heading lags the head and hands. */
    private static final float FACING_LAG = 0.12f;

    /** The turns that the last solve gave. */
    final Quaternionf hipsTurn = new Quaternionf(), chestTurn = new Quaternionf();

    private final Avatar avatar;
    private final Device head, chest, hips, leftHand, rightHand;
    private final int[] spine, neck;
    private final @Nullable BendSolver spineBend;
    private final BendSolver neckBend;
    private final Vector3fc standingHead;
    private final VectorSpring facing = new VectorSpring();

    private final Quaternionf heading = new Quaternionf(), headTurn = new Quaternionf();
    private final Quaternionf turn = new Quaternionf(), twist = new Quaternionf();
    private final Vector3f a = new Vector3f(), b = new Vector3f(), c = new Vector3f();

    TrackedTorso(Avatar avatar, Devices devices) {
        this.avatar = avatar;
        head = devices.of(Role.HEAD);
        chest = devices.of(Role.CHEST);
        hips = devices.of(Role.HIPS);
        leftHand = devices.of(Role.LEFT_HAND);
        rightHand = devices.of(Role.RIGHT_HAND);
        spine = above(avatar.hips, avatar.chest);
        neck = above(avatar.chest, avatar.head);
        spineBend = spine.length == 0 ? null : bend(spine);
        neckBend = bend(neck);
        standingHead = avatar.place(avatar.head);
    }

    private int[] above(int base, int tip) {
        int[] chain = base == tip ? new int[] {base} : avatar.skeleton.chain(base, tip);
        return Arrays.copyOfRange(chain, 1, chain.length);
    }

    /** Bends about left and backward, and twists about up, as the chain has those at rest. */
    private BendSolver bend(int[] chain) {
        Quaternionf axes =
                Rotations.fromAxes(avatar.left, avatar.forward.negate(new Vector3f()), avatar.up, new Quaternionf());
        axes.premul(avatar.turn(new Pose(avatar.skeleton), chain[0], new Quaternionf()));
        return new BendSolver(avatar.skeleton, chain[0], chain[chain.length - 1], axes).twist(chain.length, 1);
    }

    /** {@code pose} comes in as the T-pose. */
    void solve(Pose pose, float dt, boolean settle) {
        face(dt, settle);
        guessTurns();
        avatar.setTurn(pose, avatar.hips, hipsTurn);
        pose.setModelPosition(avatar.hips, hips.position);
        if (spineBend != null) {
            spineBend.solve(pose, angles(hipsTurn, chestTurn));
            avatar.setTurn(pose, avatar.chest, chestTurn);
        }
        neckBend.solve(pose, angles(chestTurn, headTurn));
        limit(pose);
        hangFromHead(pose);
        reachChest(pose);
        reach(pose, spine, spine.length, avatar.head, head.position, head.weight() * (1 - chest.weight()));
        reach(pose, neck, neck.length - 1, avatar.head, head.position, head.weight() * chest.weight());
        avatar.setTurn(pose, avatar.head, headTurn);
        limit(pose);
        avatar.turn(pose, avatar.chest, chestTurn);
    }

    private void limit(Pose pose) {
        for (int joint : spine) {
            avatar.limits.clamp(pose, joint, turn);
        }
        for (int joint : neck) {
            avatar.limits.clamp(pose, joint, turn);
        }
    }

    /** The body faces between where the head does and square to the line of the hands. */
    private void face(float dt, boolean settle) {
        // The line of the ears stays level as the head nods, and the nose as it tilts.
        Rotations.rotate(head.turn, avatar.left, a).cross(avatar.up);
        Vectors.reject(Rotations.rotate(head.turn, avatar.forward, b), avatar.up, b);
        a.fma(0.3f, b).mul(head.turnWeight());
        leftHand.position.sub(rightHand.position, b).cross(avatar.up).div(0.25f * avatar.size);
        b.mul(leftHand.weight() * rightHand.weight() / Math.max(1, b.length()));
        // Crossed arms say nothing.
        a.fma(Scalars.smoothstep(-0.6f, 0, a.dot(b)), b).fma(1e-3f, avatar.forward);
        facing.follow(a, settle ? 0 : Spring.halfLifeForLag(FACING_LAG), dt);
        Rotations.axisAngle(avatar.up, Vectors.signedAngle(avatar.forward, facing.value(a), avatar.up), heading);
    }

    private void guessTurns() {
        // A head that is low and looks down belongs to a body that bends over; one that looks ahead, to a squat.
        float drop = Scalars.clamp(standingHead.sub(head.position, a).dot(avatar.up) / avatar.size, 0, 0.45f);
        float nod = -Rotations.rotate(head.turn, avatar.forward, a).dot(avatar.up) * head.turnWeight();
        float lean = drop * (2.2f + 1.5f * nod) + 0.1f * nod;
        heading.mul(Rotations.axisAngle(avatar.left, 0.6f * lean, turn), hipsTurn);
        Rotations.slerp(hipsTurn, chest.turn, 0.7f * chest.turnWeight(), hipsTurn);
        Rotations.slerp(hipsTurn, hips.turn, hips.turnWeight(), hipsTurn);
        Rotations.slerp(hipsTurn, head.turn, head.turnWeight(), headTurn);

        heading.mul(Rotations.axisAngle(avatar.left, 1.2f * lean, turn), chestTurn);
        Rotations.slerp(hipsTurn, headTurn, 0.45f, turn);
        turnWithArms(turn);
        Rotations.slerp(chestTurn, turn, hips.turnWeight(), chestTurn);
        Rotations.slerp(chestTurn, chest.turn, chest.turnWeight(), chestTurn);
    }

    /** A chest turns part of the way to the line of the hands, as in a run or a punch, unless the arms are crossed. */
    private void turnWithArms(Quaternionf guess) {
        Rotations.rotate(guess, avatar.left, a);
        Rotations.rotate(guess, avatar.up, c);
        Vectors.reject(leftHand.position.sub(rightHand.position, b), c, b).div(0.4f * avatar.size);
        b.mul(leftHand.weight() * rightHand.weight() / Math.max(1, b.length()));
        float share = 0.3f * Scalars.smoothstep(-0.3f, 0.1f, a.dot(b));
        guess.premul(Rotations.axisAngle(c, share * a.cross(b).dot(c), twist));
    }

    /** The bend and twist that lead from one turn to another. */
    private Vector3fc angles(Quaternionfc from, Quaternionfc to) {
        from.conjugate(turn).mul(to);
        float roll = Rotations.twistAngle(turn, avatar.up);
        Rotations.toVector(turn.mul(Rotations.axisAngle(avatar.up, -roll, twist)), a);
        return a.set(a.dot(avatar.left), -a.dot(avatar.forward), roll);
    }

    /** Hips that are not tracked go wherever puts the head in its place. */
    private void hangFromHead(Pose pose) {
        head.position.sub(pose.modelPosition(avatar.head, a), a);
        pose.setModelPosition(
                avatar.hips,
                a.mul(hips.weight() < 1 ? share(head.weight(), hips.weight()) : 0)
                        .add(hips.position));
    }

    /** How much the head has to say. Two that fade away together keep their shares. */
    private static float share(float head, float hips) {
        return head > 0 ? 1 - hips / Math.max(head, hips) : 0;
    }

    private void reachChest(Pose pose) {
        if (spine.length > 1 && chest.weight() > 0) {
            reach(pose, spine, spine.length - 1, avatar.chest, chest.position, chest.weight() * hips.weight());
            avatar.turn(pose, avatar.chest, turn);
            avatar.setTurn(pose, avatar.chest, Rotations.slerp(turn, chestTurn, chest.turnWeight(), turn));
        }
    }

    /** Swings the tip toward a goal, with the first {@code count} joints each taking its share of what is left. */
    private void reach(Pose pose, int[] chain, int count, int tip, Vector3fc goal, float weight) {
        if (weight <= 0) {
            return;
        }
        pose.modelPosition(tip, c).lerp(goal, weight);
        for (int i = 0; i < count; i++) {
            pose.modelPosition(chain[i], a);
            pose.modelPosition(tip, b).sub(a);
            c.sub(a, a);
            // By the cross product, which dies away where a goal behind the joint would flip the turn.
            float lengths = b.length() * Math.max(a.length(), b.length());
            if (lengths > 1e-6f * avatar.size * avatar.size) {
                float share = Math.min(1, 1.5f / (count - i)) / lengths;
                pose.turnInModel(chain[i], Rotations.fromVector(b.cross(a).mul(share), turn));
            }
        }
    }

    void visitState(StateVisitor visitor) {
        if (visitor.isVersion(1)) {
            facing.restoreFirstOrder(visitor, FACING_LAG);
        } else {
            facing.visitState(visitor);
        }
    }
}
