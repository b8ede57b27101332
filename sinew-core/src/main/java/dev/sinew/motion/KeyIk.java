package dev.sinew.motion;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyWriter;
import dev.sinew.math.internal.SavedState;
import dev.sinew.rig.Rig;
import dev.sinew.skeleton.Pose;

/** Keys what a rig does at one moment, where {@link Baker} keys all of it. */
public final class KeyIk {
    private KeyIk() {}

    /**
     * A copy of the clip that gives the solved pose at {@code time}, in seconds, with no rig. Only what the rig moves gets a key, as
     * {@link KeyWriter#key} says. The rig solves where it is placed, fully settled, with its clock at that time; its
     * clock, fades and smoothing are then put back.
     */
    public static Clip key(Rig rig, Clip clip, float time) {
        Pose pose = clip.sample(time, new Pose(rig.skeleton()));
        SavedState state = SavedState.of(rig::visitState);
        try {
            rig.time(time).reset();
            return KeyWriter.key(clip, time, rig.solve(pose, 0, pose));
        } finally {
            state.restore(rig::visitState);
        }
    }
}
