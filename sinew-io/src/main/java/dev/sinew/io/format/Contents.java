package dev.sinew.io.format;

import dev.sinew.clip.Clip;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a format's reader found, and what its writer is given.
 *
 * @param clipOrigins for each clip, the index in the file of the one that it is or replaces, or {@link #NEW}
 */
public record Contents(
        Skeleton skeleton,
        List<Clip> clips,
        List<Skin> skins,
        List<String> warnings,
        Original original,
        List<Integer> clipOrigins) {
    /** The origin of a clip that replaces none. */
    public static final int NEW = -1;

    public Contents {
        clips = List.copyOf(clips);
        skins = List.copyOf(skins);
        warnings = List.copyOf(warnings);
        clipOrigins = List.copyOf(clipOrigins);
    }

    /** With the file's own clips, in its order. */
    public Contents(Skeleton skeleton, List<Clip> clips, List<Skin> skins, List<String> warnings, Original original) {
        this(
                skeleton,
                clips,
                skins,
                warnings,
                original,
                IntStream.range(0, clips.size()).boxed().toList());
    }

    /** Each of these replaces the clip that has its index, if there is one. */
    public Contents withClips(List<Clip> others) {
        List<Integer> origins = IntStream.range(0, others.size())
                .mapToObj(index -> index < clips.size() ? clipOrigins.get(index) : Integer.valueOf(NEW))
                .toList();
        return new Contents(skeleton, others, skins, warnings, original, origins);
    }

    public Contents withOnlyClip(int index) {
        return new Contents(
                skeleton, List.of(clips.get(index)), skins, warnings, original, List.of(clipOrigins.get(index)));
    }

    /** Of the clip at this index. One that replaces another keeps them. */
    public List<MorphTrack> morphTracks(int index) {
        return clipOrigins.get(index) == NEW ? List.of() : original.morphTracks(clipOrigins.get(index));
    }
}
