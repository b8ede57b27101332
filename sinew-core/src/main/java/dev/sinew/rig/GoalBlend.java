package dev.sinew.rig;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.StateVisitor;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** The way from one target to another. It starts on the old one, plus what an interrupted change had left to go. */
final class GoalBlend {
    final Goal start = new Goal();
    private boolean hasStart;
    private final Goal leftOver = new Goal();
    private boolean hasLeftOver;
    /** From the start's rotation to the end's. Its sign says which way round, and is kept as both move. */
    private final Quaternionf turn = new Quaternionf();

    private final Goal source = new Goal();
    private final Quaternionf scratch = new Quaternionf();
    private final Vector3f axis = new Vector3f();

    /** Starts on the old target, which was last seen at {@code seen}. */
    void startOnTarget(@Nullable Goal seen) {
        hasLeftOver = false;
        hasStart = seen != null;
        if (seen != null) {
            start.set(seen);
        }
    }

    /** Starts at {@code goal}, which keeps its offset from the old target, now at {@code old}. */
    void startBeside(Goal old, Goal goal) {
        start.set(goal);
        leftOver.set(goal);
        leftOver.position.sub(old.position);
        leftOver.rotation.premul(old.rotation.conjugate(scratch));
        hasStart = true;
        hasLeftOver = true;
    }

    void forgetWayRound() {
        turn.identity();
    }

    /** Moves the start with the old target, or leaves it if that is gone. False if it was never anywhere. */
    boolean follow(@Nullable Target old, Rig rig, int turned) {
        if (old != null && old.resolveFor(rig, turned, source) && source.isFinite()) {
            start.set(source);
            if (hasLeftOver) {
                start.position.add(leftOver.position);
                start.rotation.mul(leftOver.rotation);
                start.rotationShare = leftOver.rotationShare;
            }
            hasStart = true;
        }
        return hasStart;
    }

    /**
     * Replaces the destination, {@code goal}, with the goal that is {@code progress} of the way there.
     *
     * @param weighed whether the rotation will be weighed by its share, so that an end without one needs no say in it
     */
    void toward(Goal goal, float progress, boolean weighed) {
        float share = Scalars.lerp(start.rotationShare, goal.rotationShare, progress);
        float turned = weighed && share > 0 ? goal.rotationShare * progress / share : progress;
        start.position.lerp(goal.position, progress, goal.position);
        goal.rotationShare = share;

        start.rotation.conjugate(scratch).mul(goal.rotation);
        float sign = scratch.dot(turn) < 0 ? -1 : 1;
        turn.set(sign * scratch.x, sign * scratch.y, sign * scratch.z, sign * scratch.w);
        if (turn.w >= 0) {
            Rotations.slerp(start.rotation, goal.rotation, turned, goal.rotation);
        } else {
            float angle = 2 * Trig.atan2(axis.set(turn.x, turn.y, turn.z).length(), turn.w);
            if (Vectors.normalize(axis)) {
                start.rotation.mul(Rotations.axisAngle(axis, angle * turned, scratch), goal.rotation);
            }
        }
    }

    void visitState(StateVisitor visitor) {
        start.visitState(visitor);
        hasStart = visitor.flag(hasStart);
        leftOver.visitState(visitor);
        hasLeftOver = visitor.flag(hasLeftOver);
        visitor.rotation(turn);
    }
}
