package dev.sinew.clip;

import dev.sinew.skeleton.Pose;

/** Whatever poses a character before IK, frame by frame, such as {@code player::advance}. */
@FunctionalInterface
public interface PoseSource {
    /**
     * Poses one frame.
     *
     * @param dt seconds since the last frame
     * @param dest holds the engine's animated pose, to be changed or replaced
     */
    void advance(float dt, Pose dest);
}
