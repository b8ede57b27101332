package dev.sinew.interaction;

import dev.sinew.math.Rotations;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.solver.Limits;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Turns a reach's jumps into movements. The ways to a grip behind the other shoulder do not join up, nor do the two ends
 * of a wrist's twist. Where the body changes by more than its goals and animation account for, it goes on from the last
 * frame at a bounded speed, with the feet in their places and, as far as that speed allows, the hands on their grips.
 */
final class ReachSpeedLimiter {
    /** In radians a second, with goals and animation at rest. */
    private static final float MAX_SPEED = Trig.radians(300);
    /** The radians that a joint may turn for each radian of input motion: before a jump, and while it catches up. */
    private static final float JUMP_GAIN = 4, CATCH_UP_GAIN = 1.5f;
    /** How many times faster than that an arm may turn to keep its hand on the grip. */
    private static final float GRIP_GAIN = 2;
    /** In radians: the input motion that a whole reach counts as. */
    private static final float WHOLE_REACH = Trig.PI;

    private final int[] joints;
    private final Limits limits;
    private final float armLength;

    // As of the last frame.
    private final Pose animated, shown;
    private final HandGoal[] goals = {new HandGoal(), new HandGoal()};
    private boolean known, lagging;

    /** In radians, or arm lengths: how far animation and goals have moved in this frame. */
    private float motion;

    private final Pose solved;
    private final Vector3f a = new Vector3f(), b = new Vector3f();
    private final Quaternionf from = new Quaternionf(), to = new Quaternionf(), legal = new Quaternionf();

    ReachSpeedLimiter(Skeleton skeleton, int[] joints, Limits limits, float armLength) {
        this.joints = joints;
        this.limits = limits;
        this.armLength = armLength;
        animated = new Pose(skeleton);
        shown = new Pose(skeleton);
        solved = new Pose(skeleton);
    }

    /** Takes the pose before the reach. */
    void begin(Pose pose) {
        motion = largestTurn(animated, pose);
        animated.set(pose);
    }

    /** Takes it after the reach, and holds it back if it has jumped. */
    void limit(Pose pose, HandTask[] tasks, BodyReach reach, float dt, boolean fresh) {
        for (int side = 0; side < goals.length; side++) {
            HandGoal goal = tasks[side].goal, last = goals[side];
            float travel = goal.point.distance(last.point) / armLength + Rotations.angle(goal.axes, last.axes);
            motion += WHOLE_REACH * Math.abs(goal.weight - last.weight) + Math.min(goal.weight, last.weight) * travel;
            last.set(goal);
        }
        boolean reaching = goals[0].weight > 0 || goals[1].weight > 0;
        // What changes while no time passes is being placed, as in an editor.
        boolean settles = fresh || !known || !reaching || (dt == 0 && (!lagging || motion > 1e-4f));
        float change = settles ? 0 : largestTurn(shown, pose);
        lagging = change > MAX_SPEED * dt + (lagging ? CATCH_UP_GAIN : JUMP_GAIN) * motion + 1e-4f;
        if (lagging && dt == 0) {
            stepFromShown(pose, 0);
        } else if (lagging) {
            float allowed = MAX_SPEED * dt + CATCH_UP_GAIN * motion;
            solved.set(pose);
            stepFromShown(pose, allowed / change);
            reach.restoreContacts(pose, solved, tasks);
            float keeping = largestTurn(shown, pose);
            if (keeping > GRIP_GAIN * allowed) {
                stepFromShown(pose, GRIP_GAIN * allowed / keeping);
                reach.restoreFeet(pose, solved);
            }
        }
        shown.set(pose);
        known = reaching;
    }

    private void stepFromShown(Pose pose, float share) {
        for (int joint : joints) {
            float angle = share * Rotations.angle(shown.rotation(joint, from), pose.rotation(joint, to));
            // The legal way starts inside the limit, and a wrist that was put back on its grip may be outside.
            float step = Rotations.angle(from, limits.stepToward(joint, from, to, angle, legal));
            pose.setRotation(joint, step > angle ? Rotations.slerp(from, legal, angle / step, to) : legal);
            pose.setTranslation(joint, shown.translation(joint, a).lerp(pose.translation(joint, b), share));
        }
    }

    private float largestTurn(Pose before, Pose after) {
        float largest = 0;
        for (int joint : joints) {
            largest = Math.max(largest, Rotations.angle(before.rotation(joint, from), after.rotation(joint, to)));
        }
        return largest;
    }

    void visitState(StateVisitor visitor) {
        for (int joint : joints) {
            visitor.rotation(animated.rotation(joint, from));
            animated.setRotation(joint, from);
            visitor.rotation(shown.rotation(joint, from));
            shown.setRotation(joint, from);
            visitor.vector(shown.translation(joint, a));
            shown.setTranslation(joint, a);
        }
        for (HandGoal goal : goals) {
            goal.visitState(visitor);
        }
        known = visitor.flag(known);
        lagging = visitor.flag(lagging);
    }
}
