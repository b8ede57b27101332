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

/**
 * Poses hips, spine, neck and head. What is not tracked is estimated from the head and hands, by rules that were tuned
 * on the captures of {@code TrackingAccuracyTest}.
 */
final class TrackedTorso {
    /** In seconds: how far the body's heading lags the head and hands. */
    private static final float FACING_LAG = 0.12f;
    /** The weight of the nose's direction in the heading, where the line of the ears has 1. */
    private static final float NOSE_WEIGHT = 0.3f;
    /** In body heights: how far apart the hands must be to count fully, for the heading and for the chest. */
    private static final float HEADING_HAND_SPAN = 0.25f, CHEST_HAND_SPAN = 0.4f;
    /** How far the hands' heading must oppose the head's, as a dot product, for the arms to count as crossed. */
    private static final float HEADING_CROSSED = -0.6f;
    /** Likewise for the chest: crossed below the first, and uncrossed from the second. */
    private static final float CHEST_CROSSED = -0.3f, CHEST_UNCROSSED = 0.1f;
    /** In leg lengths a second: the speeds over which the hands lose this share of their say in the heading. */
    private static final float WALKING_FROM = 0.2f, WALKING_TO = 0.6f, HANDS_WHILE_WALKING = 0.9f;
    /** Likewise, the speeds along the heading over which the way of travel gains this weight in it. */
    private static final float ONWARD_FROM = 0.3f, ONWARD_TO = 0.8f, TRAVEL_WEIGHT = 0.8f;
    /** The share of the way to the line of the hands that the chest turns. */
    private static final float CHEST_FOLLOWS_HANDS = 0.3f;

    // The lean forward, in radians, from the head's drop, in body heights, and the sine of its nod downward.
    /** The most drop that counts. */
    private static final float MAX_DROP = 0.45f;
    /** The lean for each unit of drop, of their product, and of nod. */
    private static final float LEAN_PER_DROP = 2.2f, LEAN_PER_NODDING_DROP = 1.5f, LEAN_PER_NOD = 0.1f;
    /** The lean and the sideways tilt for each leg length a second of speed that the head has gained of late. */
    private static final float LEAN_PER_GAIN = 0.05f, TILT_PER_GAIN = 0.1f;
    /** The tilt for each body height that one hand is higher, and that both are to one side; and the most. */
    private static final float TILT_PER_HIGHER = 0.3f, TILT_PER_ASIDE = 0.2f, MAX_TILT = 0.2f;
    /** The hips' pitch and the chest's, as multiples of the lean. */
    private static final float HIPS_LEAN = 0.6f, CHEST_LEAN = 1.2f;

    /** The share of the way that untracked hips turn to a tracked chest, and a chest from tracked hips to the head. */
    private static final float HIPS_FOLLOW_CHEST = 0.7f, CHEST_FOLLOWS_HEAD = 0.45f;
    /** A joint takes this many times its even share of what is left of a swing, so that lower joints bend more. */
    private static final float SWING_BIAS = 1.5f;

    /** The turn that the last solve gave. */
    final Quaternionf hipsTurn = new Quaternionf();

    private final Avatar avatar;
    private final Device head, chest, hips, leftHand, rightHand;
    private final HeadMotion motion;
    private final LimitFold fold;
    private final int[] spine, neck;
    private final @Nullable BendSolver spineBend;
    private final BendSolver neckBend;
    private final Vector3fc standingHead;
    private final VectorSpring facing = new VectorSpring();

    private final Quaternionf heading = new Quaternionf(), headTurn = new Quaternionf(), chestTurn = new Quaternionf();
    private final Quaternionf turn = new Quaternionf(), twist = new Quaternionf();
    private final Vector3f scratchA = new Vector3f(), scratchB = new Vector3f(), scratchC = new Vector3f();

    TrackedTorso(Avatar avatar, Devices devices, HeadMotion motion) {
        this.motion = motion;
        fold = new LimitFold(avatar.limits);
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

    /** {@code pose} comes in as the T-pose. {@code dynamics} is the weight of the rules for a body in motion. */
    void solve(Pose pose, float dynamics, float dt, boolean settle) {
        findHeading(dynamics, dt, settle);
        estimateTurns(dynamics);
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
    }

    private void limit(Pose pose) {
        for (int joint : spine) {
            fold.apply(pose, joint);
        }
        for (int joint : neck) {
            fold.apply(pose, joint);
        }
    }

    /** Finds the heading, between the head's and the one at right angles to the line of the hands or, for a user
     * who walks, and whose hands swing, the way of travel. */
    private void findHeading(float dynamics, float dt, boolean settle) {
        // The line of the ears stays level as the head nods, and the nose as it tilts.
        Vector3f ahead = Rotations.rotate(head.turn, avatar.left, scratchA).cross(avatar.up);
        Vector3f nose = Vectors.reject(Rotations.rotate(head.turn, avatar.forward, scratchB), avatar.up, scratchB);
        ahead.fma(NOSE_WEIGHT, nose).mul(head.turnWeight());
        Vector3f byHands = leftHand.position.sub(rightHand.position, scratchB).cross(avatar.up);
        byHands.div(HEADING_HAND_SPAN * avatar.size);
        Vector3f velocity = Vectors.reject(motion.velocity(scratchC), avatar.up, scratchC);
        float walking = dynamics * Scalars.smoothstep(WALKING_FROM, WALKING_TO, velocity.length());
        byHands.mul((1 - HANDS_WHILE_WALKING * walking)
                * leftHand.weight()
                * rightHand.weight()
                / Math.max(1, byHands.length()));
        // The line of crossed hands points the wrong way, so it is left out.
        ahead.fma(Scalars.smoothstep(HEADING_CROSSED, 0, ahead.dot(byHands)), byHands);
        float onward = Scalars.smoothstep(ONWARD_FROM, ONWARD_TO, velocity.dot(ahead) / (ahead.length() + 0.01f));
        ahead.fma(dynamics * TRAVEL_WEIGHT * onward, velocity);
        // A trace of forward decides when nothing else does.
        facing.follow(ahead.fma(1e-3f, avatar.forward), settle ? 0 : Spring.halfLifeForLag(FACING_LAG), dt);
        Rotations.axisAngle(avatar.up, Vectors.signedAngle(avatar.forward, facing.value(ahead), avatar.up), heading);
    }

    /** Tilts the heading sideways: into a change of speed, away from the higher hand, and from where the hands are held. */
    private void tilt(Vector3fc gain, float weight) {
        float both = leftHand.weight() * rightHand.weight() / avatar.size;
        float higher = (leftHand.position.dot(avatar.up) - rightHand.position.dot(avatar.up)) * both;
        leftHand.position.lerp(rightHand.position, 0.5f, scratchA).sub(head.position);
        float aside = Rotations.unrotate(heading, scratchA, scratchA).dot(avatar.left) * both;
        float byHands = Scalars.clamp(TILT_PER_HIGHER * higher + TILT_PER_ASIDE * aside, -MAX_TILT, MAX_TILT);
        heading.mul(
                Rotations.axisAngle(avatar.forward, weight * (byHands - TILT_PER_GAIN * gain.dot(avatar.left)), turn));
    }

    private void estimateTurns(float dynamics) {
        // A head that is low and looks down belongs to a body that bends over; one that looks ahead, to a squat.
        float drop = Scalars.clamp(standingHead.sub(head.position, scratchA).dot(avatar.up) / avatar.size, 0, MAX_DROP);
        float nod = -Rotations.rotate(head.turn, avatar.forward, scratchA).dot(avatar.up) * head.turnWeight();
        float lean = drop * (LEAN_PER_DROP + LEAN_PER_NODDING_DROP * nod) + LEAN_PER_NOD * nod;
        Vector3f gain = Rotations.unrotate(heading, motion.gain(scratchB), scratchB);
        lean += dynamics * LEAN_PER_GAIN * gain.dot(avatar.forward);
        tilt(gain, dynamics);
        heading.mul(Rotations.axisAngle(avatar.left, HIPS_LEAN * lean, turn), hipsTurn);
        Rotations.slerp(hipsTurn, chest.turn, HIPS_FOLLOW_CHEST * chest.turnWeight(), hipsTurn);
        Rotations.slerp(hipsTurn, hips.turn, hips.turnWeight(), hipsTurn);
        Rotations.slerp(hipsTurn, head.turn, head.turnWeight(), headTurn);

        heading.mul(Rotations.axisAngle(avatar.left, CHEST_LEAN * lean, turn), chestTurn);
        Rotations.slerp(
                hipsTurn, headTurn, CHEST_FOLLOWS_HEAD * LimitFold.fade(Rotations.angle(hipsTurn, headTurn)), turn);
        turnWithArms(turn);
        Rotations.slerp(chestTurn, turn, hips.turnWeight(), chestTurn);
        Rotations.slerp(chestTurn, chest.turn, chest.turnWeight(), chestTurn);
    }

    /** A chest turns part of the way to the line of the hands, as in a run or a punch, unless the arms are crossed. */
    private void turnWithArms(Quaternionf estimate) {
        Vector3f chestLeft = scratchA, handLine = scratchB, chestUp = scratchC;
        Rotations.rotate(estimate, avatar.left, chestLeft);
        Rotations.rotate(estimate, avatar.up, chestUp);
        Vectors.reject(leftHand.position.sub(rightHand.position, handLine), chestUp, handLine)
                .div(CHEST_HAND_SPAN * avatar.size);
        handLine.mul(leftHand.weight() * rightHand.weight() / Math.max(1, handLine.length()));
        float share = CHEST_FOLLOWS_HANDS * Scalars.smoothstep(CHEST_CROSSED, CHEST_UNCROSSED, chestLeft.dot(handLine));
        estimate.premul(
                Rotations.axisAngle(chestUp, share * chestLeft.cross(handLine).dot(chestUp), twist));
    }

    /** The bend and twist that lead from one turn to another. They fade toward a half turn, where they would change sides. */
    private Vector3fc angles(Quaternionfc from, Quaternionfc to) {
        from.conjugate(turn).mul(to);
        float whole = Rotations.angle(turn), roll = Rotations.twistAngle(turn, avatar.up);
        Rotations.toVector(turn.mul(Rotations.axisAngle(avatar.up, -roll, twist)), scratchA);
        return scratchA.set(scratchA.dot(avatar.left), -scratchA.dot(avatar.forward), roll)
                .mul(LimitFold.fade(whole));
    }

    /** Hips that are not tracked go wherever puts the head in its place. */
    private void hangFromHead(Pose pose) {
        head.position.sub(pose.modelPosition(avatar.head, scratchA), scratchA);
        pose.setModelPosition(
                avatar.hips,
                scratchA.mul(hips.weight() < 1 ? headShare(head.weight(), hips.weight()) : 0)
                        .add(hips.position));
    }

    /** The head's share in placing the hips, from the two devices' weights. It holds while both fade out together. */
    private static float headShare(float head, float hips) {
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
        Vector3f toGoal = scratchA, toTip = scratchB, aim = scratchC;
        pose.modelPosition(tip, aim).lerp(goal, weight);
        for (int i = 0; i < count; i++) {
            pose.modelPosition(chain[i], toGoal);
            pose.modelPosition(tip, toTip).sub(toGoal);
            aim.sub(toGoal, toGoal);
            // By the cross product, which falls to zero where a goal behind the joint would flip the turn.
            float lengths = toTip.length() * Math.max(toGoal.length(), toTip.length());
            if (lengths > 1e-6f * avatar.size * avatar.size) {
                float share = Math.min(1, SWING_BIAS / (count - i)) / lengths;
                pose.turnInModel(
                        chain[i], Rotations.fromVector(toTip.cross(toGoal).mul(share), turn));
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
