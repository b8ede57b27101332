package dev.sinew.feet;

import org.joml.Vector3fc;

/** Hears of each step that a {@link FootPlacement} sets down. */
@FunctionalInterface
public interface FootstepListener {
    /**
     * Called at the end of the solve in which a foot lands, on the thread that solves. The vectors are used again.
     *
     * @param foot its index in the component's feet; for a humanoid's own, 0 is the left and 1 the right
     * @param place on the ground under the middle of the sole, in the world
     * @param normal the ground's there, in the world and of unit length
     */
    void footstep(int foot, Vector3fc place, Vector3fc normal);
}
