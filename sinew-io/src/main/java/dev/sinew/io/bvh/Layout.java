package dev.sinew.io.bvh;

import dev.sinew.io.format.AddedRoot;
import dev.sinew.io.format.Original;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * What a BVH file said beyond its skeleton and clip, kept so that it is written the same way. Never changed once made.
 *
 * @param channels by joint
 * @param endSites the joints that were End Sites
 * @param idlePositions the joints whose position channels were zero in every frame
 * @param zeroOffsets the joints whose OFFSET was zero, and which rest as one of the frames has them
 * @param frameTime in seconds
 */
record Layout(List<List<Channel>> channels, BitSet endSites, BitSet idlePositions, BitSet zeroOffsets, double frameTime)
        implements Original {
    /** For files and clips with too few frames to have one. */
    static final double DEFAULT_FRAME_TIME = 0.0333333;

    @Override
    public Original withRoot(AddedRoot root) {
        List<List<Channel>> more = new ArrayList<>(channels);
        more.add(root.joint, Channel.BOTH);
        return new Layout(more, moved(endSites, root), moved(idlePositions, root), moved(zeroOffsets, root), frameTime);
    }

    private static BitSet moved(BitSet joints, AddedRoot root) {
        return joints.stream().map(root::moved).collect(BitSet::new, BitSet::set, BitSet::or);
    }
}
