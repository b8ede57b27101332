package dev.sinew.clip.internal;

import dev.sinew.clip.Clip;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.List;

/** Gives a skeleton poses from its own clips and skin, from which humanoid detection learns how it stands and bends. */
public final class PoseSamples {
    /** Bounds on the samples. More show more of how joints bend, but take longer to load. */
    private static final int MOST_POSES = 48;

    private static final int FEWEST_POSES = 4;
    private static final int MOST_JOINTS_IN_ALL = 24_000;
    private static final double GOLDEN_SHARE = 0.6180339887498949;

    private PoseSamples() {}

    /** The same joints, with the samples and the bind pose among their hints. */
    public static Skeleton addTo(Skeleton skeleton, List<Clip> clips, List<Skin> skins) {
        List<Clip> moving =
                clips.stream().filter(clip -> !clip.tracks().isEmpty()).toList();
        SkeletonHints hints =
                BindPose.of(skeleton, skins).map(skeleton.hints()::withBindPose).orElse(skeleton.hints());
        int count =
                Math.max(FEWEST_POSES, Math.min(MOST_POSES, MOST_JOINTS_IN_ALL / Math.max(1, skeleton.jointCount())));
        List<Pose> poses = new ArrayList<>();
        for (int i = 0; i < count && !moving.isEmpty(); i++) {
            Clip clip = moving.get(i * moving.size() / count);
            // Steps of the golden ratio spread evenly however few a clip gets, and never fall in with a gait.
            poses.add(clip.sample((float) (clip.duration() * (i * GOLDEN_SHARE % 1)), new Pose(skeleton)));
        }
        return skeleton.withHints(hints.withSamples(poses));
    }
}
