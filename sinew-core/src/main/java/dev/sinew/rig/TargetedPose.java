package dev.sinew.rig;

import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.jspecify.annotations.Nullable;

/** The pose that targets on one rig's bones read. */
final class TargetedPose {
    private final Skeleton skeleton;

    /** The pose being solved, else the one solved last; null for the rest pose. */
    private @Nullable Pose current;

    /** What other rigs read instead, where they may be solved at the same time as this one. */
    private @Nullable Pose posted;

    /** The program's pose that the rig solved into last, and its {@link Pose#solveCount} then. */
    private @Nullable Pose result;

    private int resultCount;

    /**
     * A copy of that result, for once another rig has solved into the same pose. It is null, and spares each solve the
     * copying, until a target is made on one of the bones.
     */
    private @Nullable Pose resultCopy;

    private @Nullable Runnable onFirstTarget;

    TargetedPose(Skeleton skeleton) {
        this.skeleton = skeleton;
    }

    Pose pose(boolean forOwnRig) {
        if (!forOwnRig && posted != null) {
            return posted;
        }
        if (current == null) {
            current = new Pose(skeleton);
        }
        boolean takenOver = current == result && current.solveCount != resultCount;
        return takenOver && resultCopy != null ? resultCopy : current;
    }

    /** Makes this the current pose, and returns the last. */
    @Nullable
    Pose show(@Nullable Pose pose) {
        Pose before = current;
        current = pose;
        return before;
    }

    void beginSolve(Pose pose) {
        current = pose;
        result = pose;
        resultCount = ++pose.solveCount;
    }

    void endSolve(Pose pose) {
        if (resultCopy != null) {
            resultCopy.set(pose);
        }
    }

    void post(Pose pose) {
        posted = pose;
        current = pose;
    }

    void stopPosting() {
        current = posted;
        posted = null;
        onFirstTarget = null;
    }

    /** Runs the action once, as soon as there is a target on one of the bones. */
    void whenTargeted(Runnable action) {
        if (resultCopy != null) {
            action.run();
        } else {
            onFirstTarget = action;
        }
    }

    void noteTarget() {
        if (resultCopy == null) {
            resultCopy = current == null ? new Pose(skeleton) : new Pose(skeleton).set(current);
            if (onFirstTarget != null) {
                onFirstTarget.run();
            }
        }
    }
}
