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

    /**
     * The rig's own copy of its last result, since the program may go on to use that pose for another character. It is
     * null, and spares each solve the copying, until a target is made on one of the bones.
     */
    private @Nullable Pose lastSolved;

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
        return current;
    }

    /** Makes this the current pose, and returns the last. */
    @Nullable
    Pose show(@Nullable Pose pose) {
        Pose before = current;
        current = pose;
        return before;
    }

    void endSolve(Pose solved) {
        if (lastSolved != null) {
            current = lastSolved.set(solved);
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
        if (lastSolved != null) {
            action.run();
        } else {
            onFirstTarget = action;
        }
    }

    void noteTarget() {
        if (lastSolved == null) {
            lastSolved = new Pose(skeleton);
            if (onFirstTarget != null) {
                onFirstTarget.run();
            }
        }
    }
}
