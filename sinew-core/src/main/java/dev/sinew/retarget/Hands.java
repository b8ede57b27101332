package dev.sinew.retarget;

import dev.sinew.body.BodyGoals;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.humanoid.Slot.Side;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import dev.sinew.shape.parts.PosedCapsule;
import dev.sinew.skeleton.Pose;
import dev.sinew.smoothing.Spring;
import java.util.Objects;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Keeps hands together that touch or carry something in the source, or puts them at the source's own places. */
final class Hands {
    /** Between the source's palms, in arm lengths: nearer than the first they touch, and beyond the second are free. */
    private static final float TOUCHING = 0.16f, APART = 0.38f;
    /** From a person's wrist to the middle of the palm, in arm lengths. */
    private static final float PALM = 0.12f;
    /** The share of an arm's length that is used to bring the hands together. */
    private static final float REACH = 0.98f;

    /** In leg lengths: a palm this near the floor may be resting on it. */
    private static final float LEANING = 0.08f;
    /** In arm lengths: the most that a wrist is lifted out of the floor. */
    private static final float MOST_LIFT = 0.2f;

    /** In arm lengths ahead of the hips: hands carry nothing up to the first, and may from the second. */
    private static final float BESIDE = 0.25f, AHEAD = 0.4f;

    /** The same for the cosine between the line of the hands and that of the shoulders. */
    private static final float ASKEW = 0.75f, ABREAST = 0.9f;

    /** In arm lengths, and those a second: the widest thing that is carried, and how fast hands shift on it. */
    private static final float WIDEST_LOAD = 1.1f, STEADY = 0.15f;

    /** In seconds, of taking hold and letting go. Until carrying is this sure, the hands are free. */
    private static final float GRIP_HALF_LIFE = 0.12f, NO_HOLD = 0.2f;

    /** An arm that has a hand, with its palm's middle in the hand's own space. */
    private static final class Arm {
        final Slot slot;
        final int shoulder;
        final int hand;
        final float length;
        final float palmLength;
        private final Vector3f palm = new Vector3f();
        /** Where the wrist is to go, in model space. */
        final Vector3f goal = new Vector3f();

        Arm(Humanoid body, Side side) {
            slot = Slot.LEFT_HAND.on(side);
            shoulder = body.joint(Slot.LEFT_UPPER_ARM.on(side));
            hand = body.joint(slot);
            length = body.armLength();
            Pose standing = body.referencePose(new Pose(body.skeleton()));
            Vector3f wrist = standing.modelPosition(hand, new Vector3f());
            Slot knuckle = Slot.LEFT_MIDDLE_PROXIMAL.on(side);
            if (body.has(knuckle) && body.has(Slot.LEFT_MIDDLE_INTERMEDIATE.on(side))) {
                standing.modelPosition(body.joint(knuckle), palm).sub(wrist).mul(0.7f);
            } else {
                standing.modelPosition(body.joint(Slot.LEFT_LOWER_ARM.on(side)), palm);
                wrist.sub(palm, palm).mul(PALM * length / Math.max(palm.length(), Float.MIN_NORMAL));
            }
            palmLength = Math.max(palm.length(), 0.02f * length);
            standing.vectorFromModel(hand, palm, palm);
        }

        static @Nullable Arm of(Humanoid body, Side side) {
            return body.has(Slot.LEFT_HAND.on(side)) ? new Arm(body, side) : null;
        }

        Vector3f palm(Pose pose, Vector3f dest) {
            return pose.pointToModel(hand, palm, dest);
        }
    }

    /** From 0 to 1: how firmly the last frame held the hands at their distance. */
    float together;

    private final Space space;

    /** Whether avoidance follows, which then brings the hands together and keeps their skin out of the floor. */
    private final boolean avoids;

    private final int sourceHips;
    private final float sourceHandedness;

    /** The distance between the source's palms, in arm lengths; and how surely they carry something. */
    private final Spring sourceSpacing = new Spring(), carrying = new Spring();

    /** The character's spacing over the source's, as it was when they took hold. */
    private float spacingRatio;

    private final @Nullable Arm leftLeader;
    private final @Nullable Arm rightLeader;
    private final @Nullable Arm left;
    private final @Nullable Arm right;
    private final Vector3f gap = new Vector3f();
    private final Vector3f middle = new Vector3f();
    private final Vector3f point = new Vector3f();

    Hands(Humanoid source, Humanoid body, Space space, boolean mirror, boolean avoids) {
        this.avoids = avoids;
        sourceHips = source.joint(Slot.HIPS);
        sourceHandedness =
                (mirror ? -1 : 1) * PosedCapsule.handedness(source, source.referencePose(new Pose(source.skeleton())));
        this.space = space;
        leftLeader = Arm.of(source, mirror ? Side.RIGHT : Side.LEFT);
        rightLeader = Arm.of(source, mirror ? Side.LEFT : Side.RIGHT);
        left = Arm.of(body, Side.LEFT);
        right = Arm.of(body, Side.RIGHT);
    }

    /** Sets or removes the hands' effectors. */
    void aim(Pose source, float floor, Pose pose, BodyGoals goals, float dt, boolean fresh) {
        if (leftLeader == null || rightLeader == null || left == null || right == null) {
            return;
        }
        leanOnFloor(source, floor, pose, leftLeader, left, goals);
        leanOnFloor(source, floor, pose, rightLeader, right, goals);
        if (space.matchesWorld) {
            match(source, floor, leftLeader, left, goals);
            match(source, floor, rightLeader, right, goals);
            return;
        }
        leftLeader.palm(source, gap).sub(rightLeader.palm(source, point));
        float touching = 1 - Scalars.smoothstep(TOUCHING, APART, gap.length() / leftLeader.length);
        float carries =
                carrying.follow(carries(source, leftLeader, rightLeader, dt, fresh), fresh ? 0 : GRIP_HALF_LIFE, dt);
        if (dt == 0 || fresh || carries < NO_HOLD) {
            float own = left.palm(pose, middle).distance(right.palm(pose, point));
            spacingRatio = own / Math.max(gap.length(), TOUCHING * leftLeader.length);
        }
        together = Math.max(touching, Scalars.smoothstep(NO_HOLD, 1, carries));
        if (together == 0) {
            return;
        }
        // Larger hands touch with their palms further apart.
        space.frame
                .toOuter(gap, gap)
                .mul(Scalars.lerp(spacingRatio, left.palmLength / leftLeader.palmLength, touching));
        left.palm(pose, middle).add(right.palm(pose, point)).mul(0.5f);
        place(left, pose, 0.5f);
        place(right, pose, -0.5f);
        for (int round = 0; round < 3; round++) {
            bringInReach(left, right, pose);
            bringInReach(right, left, pose);
        }
        if (!avoids) {
            goals.effector(left.slot).position(left.goal).reachT(together).reachR(1);
            goals.effector(right.slot).position(right.goal).reachT(together).reachR(1);
        }
    }

    /** How far the left (0) or right hand is to move, while they are {@link #together}. */
    Vector3f shift(int side, Pose pose, Vector3f dest) {
        Arm arm = Objects.requireNonNull(side == 0 ? left : right);
        return arm.goal.sub(pose.modelPosition(arm.hand, dest), dest).mul(together);
    }

    /** Hands carry something while they are side by side ahead of the body, at a distance that does not change. */
    private float carries(Pose source, Arm left, Arm right, float dt, boolean fresh) {
        float spacing = gap.length() / left.length;
        sourceSpacing.follow(spacing, fresh ? 0 : GRIP_HALF_LIFE, dt);
        source.modelPosition(left.shoulder, middle).sub(source.modelPosition(right.shoulder, point));
        if (!Vectors.normalize(middle) || !(spacing > 0)) {
            return 0;
        }
        float abreast = middle.dot(gap) / gap.length();
        middle.cross(space.sourceUp).mul(sourceHandedness);
        float hips = source.modelPosition(sourceHips, point).dot(middle);
        float ahead = Math.min(
                        left.palm(source, point).dot(middle),
                        right.palm(source, point).dot(middle))
                - hips;
        return Scalars.smoothstep(BESIDE, AHEAD, ahead / left.length)
                * Scalars.smoothstep(ASKEW, ABREAST, abreast)
                * (1 - Scalars.smoothstep(WIDEST_LOAD, WIDEST_LOAD + APART, spacing))
                * (1 - Scalars.smoothstep(STEADY, 2 * STEADY, Math.abs(sourceSpacing.velocity)));
    }

    /**
     * Keeps a hand out of the floor while the source's is near it, and frees it otherwise: a long arm that had to clear
     * the floor in every crouch would fold up.
     */
    private void leanOnFloor(Pose source, float floor, Pose pose, Arm leader, Arm arm, BodyGoals goals) {
        float above = space.travel * space.height(leader.palm(source, point), floor) - LEANING * space.size;
        if (!avoids && above < 0.4f * space.size) {
            float highest = pose.modelPosition(arm.hand, point).dot(space.up) + MOST_LIFT * arm.length;
            space.up.mul(Math.min(highest, -4 * Math.max(0, above)), point);
            goals.effector(arm.slot).reachT(0).reachR(0).floor(point, space.up);
        } else {
            goals.remove(arm.slot);
        }
    }

    private void match(Pose source, float floor, Arm leader, Arm arm, BodyGoals goals) {
        float height = space.travel * space.height(source.modelPosition(leader.hand, point), floor);
        goals.effector(arm.slot)
                .position(space.ground(point, point).fma(height, space.up))
                .reachT(1)
                .reachR(1)
                .pull(1);
    }

    private void place(Arm arm, Pose pose, float shareOfGap) {
        pose.modelPosition(arm.hand, arm.goal)
                .sub(arm.palm(pose, point))
                .add(middle)
                .fma(shareOfGap, gap);
    }

    /** Moves both goals toward a shoulder that is too far from its own. */
    private void bringInReach(Arm arm, Arm other, Pose pose) {
        pose.modelPosition(arm.shoulder, middle);
        float reach = Math.max(REACH * arm.length, middle.distance(pose.modelPosition(arm.hand, point)));
        float distance = middle.sub(arm.goal).length();
        if (distance > reach) {
            middle.mul(1 - reach / distance);
            arm.goal.add(middle);
            other.goal.add(middle);
        }
    }
}
