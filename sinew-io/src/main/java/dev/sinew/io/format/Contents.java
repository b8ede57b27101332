package dev.sinew.io.format;

import dev.sinew.clip.Clip;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.skeleton.Skin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a format's reader found, and what its writer is given.
 *
 * @param clipOrigins for each clip, the index in the file of the one that it is or replaces, or {@link #NEW}
 * @param cuts by that index, the stretch of the file's clip that one which was cut from it has
 * @param addedMorphs by their own indices, the morph tracks of clips that are {@link #NEW}
 */
public record Contents(
        Skeleton skeleton,
        List<Clip> clips,
        List<Skin> skins,
        List<String> warnings,
        Original original,
        List<Integer> clipOrigins,
        Map<Integer, Cut> cuts,
        Map<Integer, List<MorphTrack>> addedMorphs) {
    /** The origin of a clip that replaces none. */
    public static final int NEW = -1;

    public Contents {
        clips = List.copyOf(clips);
        skins = List.copyOf(skins);
        warnings = List.copyOf(warnings);
        clipOrigins = List.copyOf(clipOrigins);
        cuts = Map.copyOf(cuts);
        addedMorphs = Map.copyOf(addedMorphs);
    }

    /** With the file's own clips, in its order. */
    public Contents(Skeleton skeleton, List<Clip> clips, List<Skin> skins, List<String> warnings, Original original) {
        this(
                skeleton,
                clips,
                skins,
                warnings,
                original,
                IntStream.range(0, clips.size()).boxed().toList(),
                Map.of(),
                Map.of());
    }

    /** Each of these replaces the clip that has its index, if there is one. */
    public Contents withClips(List<Clip> others) {
        List<Integer> origins = IntStream.range(0, others.size())
                .mapToObj(index -> index < clips.size() ? clipOrigins.get(index) : Integer.valueOf(NEW))
                .toList();
        Map<Integer, List<MorphTrack>> kept = new HashMap<>(addedMorphs);
        kept.keySet().removeIf(index -> index >= others.size());
        return new Contents(skeleton, others, skins, warnings, original, origins, cuts, kept);
    }

    /** With these morph tracks for the {@link #NEW} clip at an index. */
    public Contents withMorphs(int index, List<MorphTrack> tracks) {
        Map<Integer, List<MorphTrack>> more = new HashMap<>(addedMorphs);
        more.put(index, tracks);
        return new Contents(skeleton, clips, skins, warnings, original, clipOrigins, cuts, more);
    }

    /** With a clip in place of the one at an index, of which it has this stretch. */
    public Contents withCutClip(int index, Clip clip, Cut cut) {
        List<Clip> others = new ArrayList<>(clips);
        Map<Integer, Cut> more = new HashMap<>(cuts);
        Map<Integer, List<MorphTrack>> morphs = new HashMap<>(addedMorphs);
        if (others.set(index, clip).duration() != clip.duration()) {
            morphs.computeIfPresent(index, (same, tracks) -> cut(tracks, cut, clip));
            if (clipOrigins.get(index) != NEW) {
                more.merge(clipOrigins.get(index), cut, Cut::then);
            }
        }
        return new Contents(skeleton, others, skins, warnings, original, clipOrigins, more, morphs);
    }

    public Contents withOnlyClip(int index) {
        return new Contents(
                skeleton,
                List.of(clips.get(index)),
                skins,
                warnings,
                original,
                List.of(clipOrigins.get(index)),
                cuts,
                Map.of(0, addedMorphs.getOrDefault(index, List.of())));
    }

    /** Of the clip at this index. One that replaces another keeps them, and they are cut as it was. */
    public List<MorphTrack> morphTracks(int index) {
        int origin = clipOrigins.get(index);
        List<MorphTrack> tracks =
                origin == NEW ? addedMorphs.getOrDefault(index, List.of()) : original.morphTracks(origin);
        Cut cut = cuts.get(origin);
        return cut == null ? tracks : cut(tracks, cut, clips.get(index));
    }

    private static List<MorphTrack> cut(List<MorphTrack> tracks, Cut cut, Clip result) {
        return tracks.stream()
                .map(track -> track.changed(curve -> cut.of(curve, result.duration())))
                .toList();
    }
}
