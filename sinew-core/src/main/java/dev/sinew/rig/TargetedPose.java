package dev.sinew.rig;

import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import org.jspecify.annotations.Nullable;

/** The pose that targets on one rig's bones, its riders, read. */
final class TargetedPose {
    private final Skeleton skeleton;
    /** The pose being solved, else the one solved last; null for the rest pose. */
    private @Nullable Pose current;
    /** What other rigs read instead, where they may be solved at the same time as this one. */
    private @Nullable Pose posted;

    private boolean ridden;
    private @Nullable Runnable onFirstRider;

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

    void post(Pose pose) {
        posted = pose;
        current = pose;
    }

    void stopPosting() {
        current = posted;
        posted = null;
        onFirstRider = null;
    }

    void whenRidden(Runnable action) {
        if (ridden) {
            action.run();
        } else {
            onFirstRider = action;
        }
    }

    void noteRider() {
        if (!ridden && onFirstRider != null) {
            onFirstRider.run();
        }
        ridden = true;
    }
}
