package dev.sinew.io;

import dev.sinew.clip.Clip;
import dev.sinew.io.format.Contents;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.SkeletonHints;
import java.util.ArrayList;
import java.util.List;

/** Gives a skeleton poses from its own clips and skin, from which humanoid detection learns how it stands and bends. */
final class PoseSamples {
    private static final int MOST_POSES = 48;
    private static final int FEWEST_POSES = 4;
    private static final int MOST_JOINTS_IN_ALL = 24_000;
    private static final double GOLDEN_SHARE = 0.6180339887498949;

    private PoseSamples() {}

    /** The same contents, whose skeleton has the samples, and whose clips refer to that skeleton. */
    static Contents addTo(Contents contents) {
        List<Clip> moving = contents.clips().stream()
                .filter(clip -> !clip.tracks().isEmpty())
                .toList();
        Skeleton plain = contents.skeleton();
        SkeletonHints hints = BindPose.of(plain, contents.skins())
                .map(plain.hints()::withBindPose)
                .orElse(plain.hints());
        int count = Math.max(FEWEST_POSES, Math.min(MOST_POSES, MOST_JOINTS_IN_ALL / Math.max(1, plain.jointCount())));
        List<Pose> poses = new ArrayList<>();
        for (int i = 0; i < count && !moving.isEmpty(); i++) {
            Clip clip = moving.get(i * moving.size() / count);
            // Steps of the golden ratio spread evenly however few a clip gets, and never fall in with a gait.
            poses.add(clip.sample((float) (clip.duration() * (i * GOLDEN_SHARE % 1)), new Pose(plain)));
        }
        Skeleton skeleton = plain.withHints(hints.withSamples(poses));
        List<Clip> clips =
                contents.clips().stream().map(clip -> moved(clip, skeleton)).toList();
        return new Contents(skeleton, clips, contents.skins(), contents.warnings(), contents.original());
    }

    private static Clip moved(Clip clip, Skeleton skeleton) {
        Clip.Builder builder = Clip.builder(skeleton, clip.name()).duration(clip.duration());
        clip.tracks().forEach(builder::track);
        return builder.build();
    }
}
