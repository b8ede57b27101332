package dev.sinew.retarget;

import dev.sinew.body.BodyGoals;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.humanoid.Slot.Side;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Keeps hands together that are together in the source, or puts them at the source's own places. */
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

    private final Space space;
    private final @Nullable Arm leftLeader;
    private final @Nullable Arm rightLeader;
    private final @Nullable Arm left;
    private final @Nullable Arm right;
    private final Vector3f gap = new Vector3f();
    private final Vector3f middle = new Vector3f();
    private final Vector3f point = new Vector3f();

    Hands(Humanoid source, Humanoid body, Space space, boolean mirror) {
        this.space = space;
        leftLeader = Arm.of(source, mirror ? Side.RIGHT : Side.LEFT);
        rightLeader = Arm.of(source, mirror ? Side.LEFT : Side.RIGHT);
        left = Arm.of(body, Side.LEFT);
        right = Arm.of(body, Side.RIGHT);
    }

    /** Sets or removes the hands' effectors. */
    void aim(Pose source, float floor, Pose pose, BodyGoals goals) {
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
        float together = 1 - Scalars.smoothstep(TOUCHING, APART, gap.length() / leftLeader.length);
        if (together == 0) {
            return;
        }
        // Larger hands touch with their palms further apart.
        space.frame.toOuter(gap, gap).mul(left.palmLength / leftLeader.palmLength);
        left.palm(pose, middle).add(right.palm(pose, point)).mul(0.5f);
        place(left, pose, 0.5f);
        place(right, pose, -0.5f);
        for (int round = 0; round < 3; round++) {
            bringInReach(left, right, pose);
            bringInReach(right, left, pose);
        }
        goals.effector(left.slot).position(left.goal).reachT(together).reachR(1);
        goals.effector(right.slot).position(right.goal).reachT(together).reachR(1);
    }

    /**
     * Keeps a hand out of the floor while the source's is near it, and frees it otherwise: a long arm that had to clear
     * the floor in every crouch would fold up.
     */
    private void leanOnFloor(Pose source, float floor, Pose pose, Arm leader, Arm arm, BodyGoals goals) {
        float above = space.travel * space.height(leader.palm(source, point), floor) - LEANING * space.size;
        if (above < 0.4f * space.size) {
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
