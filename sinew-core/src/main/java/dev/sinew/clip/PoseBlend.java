package dev.sinew.clip;

import dev.sinew.InputException;
import dev.sinew.skeleton.Pose;

/** Blends two poses joint by joint in local space, as cross-fades and layers do. It has scratch, and allocates nothing. */
public final class PoseBlend {
    private final JointBlend blend = new JointBlend();

    /**
     * The pose {@code weight} of the way, from 0 to 1, from one to another. The ends are exact.
     *
     * @param dest may be either of them
     */
    public Pose mix(Pose from, Pose to, float weight, Pose dest) {
        int joints = dest.skeleton().jointCount();
        if (from.skeleton().jointCount() != joints || to.skeleton().jointCount() != joints) {
            throw new InputException("the poses have " + from.skeleton().jointCount() + ", "
                    + to.skeleton().jointCount() + " and " + joints + " joints; they must be of one skeleton");
        }
        if (!(weight >= 0 && weight <= 1)) {
            throw new InputException("the weight is " + weight + "; it must be from 0 to 1");
        }
        boolean reversed = dest == to;
        dest.set(reversed ? to : from);
        for (int joint = 0; joint < joints; joint++) {
            blend.mix(dest, reversed ? from : to, joint, reversed ? 1 - weight : weight);
        }
        dest.changedAll();
        return dest;
    }
}
