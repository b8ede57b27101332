package dev.sinew.crowd.lanes;

import dev.sinew.crowd.block.Block;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;

/**
 * Copies of a block's poses, for the work that runs on the single path. A copy lasts through an update, with the
 * matrices that it has worked out, and only joints that the lanes have changed since are copied again.
 */
final class SinglePoses {
    private final Pose[] poses = new Pose[Block.SIZE];

    /** The lanes that have been copied in this update. */
    private int copied;

    /** For each joint, the lanes whose copy of it is out of date; and those of any joint. */
    private final int[] stale;

    private int anyStale;

    SinglePoses(Tree tree) {
        Arrays.setAll(poses, lane -> new Pose(tree.skeleton));
        stale = new int[tree.all.length];
    }

    /** Starts an update. */
    void forget() {
        copied = 0;
        anyStale = 0;
        Arrays.fill(stale, 0);
    }

    /** Says that these joints were written to in the lanes. */
    void changed(int[] joints, int lanes) {
        for (int joint : joints) {
            stale[joint] |= lanes & copied;
        }
        anyStale |= lanes & copied;
    }

    /** The lane's pose as it is now. Whoever changes it must {@linkplain LanePose#write write} that back. */
    Pose of(LanePose lanes, int lane) {
        Pose pose = poses[lane];
        int bit = 1 << lane;
        if ((copied & bit) == 0) {
            copied |= bit;
            return lanes.read(lane, pose);
        }
        for (int joint = 0; (anyStale & bit) != 0 && joint < stale.length; joint++) {
            if ((stale[joint] & bit) != 0) {
                stale[joint] &= ~bit;
                lanes.read(lane, joint, pose.locals());
                pose.changed(joint);
            }
        }
        anyStale &= ~bit;
        return pose;
    }
}
