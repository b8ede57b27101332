package dev.sinew.crowd.lanes;

import static dev.sinew.crowd.lanes.Rows.STEP;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.math.Scalars;
import dev.sinew.skeleton.Pose;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A clip laid out for sampling many joints a step. (Characters are at different keys, so sampling many characters a step
 * would have to gather every value, which is several times slower than turning the results round afterwards.)
 *
 * <p>A <em>sheet</em> is a pose in ten planes, one for each float of a joint, each padded to whole vectors.
 */
final class LaneClip {
    /** The entries of a pose that this clip takes from rest. */
    final int[] entries;

    private final int plane;
    private final KeyTimes times;
    /** The pose at the first key, as a sheet. */
    private final float[] first;
    /** For each key, the four planes of the rotations. */
    private final float[] rotations;
    /** A plane of 1 for the joints whose rotation is keyed here, and 0 for the others. */
    private final float[] keyed;

    private final int[] vectorPlaces;
    /** For each key, a value for each of {@link #vectorPlaces}. */
    private final float[] vectors;
    /** The moving tracks with other times or interpolation, which are sampled on the single path. */
    private final Clip others;

    private final int[] otherEntries;

    LaneClip(Clip clip, float[] rest) {
        int joints = clip.skeleton().jointCount();
        plane = planeLength(joints);
        List<Track> moving = clip.tracks().stream()
                .filter(track -> !track.curve().isConstant())
                .toList();
        Map<KeyTimes, List<Track>> groups = moving.stream()
                .filter(track -> track.curve().interpolation() == Interpolation.LINEAR)
                .collect(
                        Collectors.groupingBy(track -> track.curve().times(), LinkedHashMap::new, Collectors.toList()));
        List<Track> main = groups.values().stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
        times = main.isEmpty() ? KeyTimes.of(0) : main.get(0).curve().times();

        float[] start = clip.sample(times.time(0), new Pose(clip.skeleton())).locals();
        first = new float[Pose.STRIDE * plane];
        // The padding holds no turn, so that it is never too far apart for the series.
        Arrays.fill(first, (Pose.ROTATION + 3) * plane, Pose.SCALE * plane, 1);
        for (int entry = 0; entry < start.length; entry++) {
            first[place(entry, plane)] = start[entry];
        }
        keyed = new float[plane];
        rotations = new float[Math.multiplyExact(times.count(), 4 * plane)];
        for (int key = 0; key < times.count(); key++) {
            System.arraycopy(first, Pose.ROTATION * plane, rotations, key * 4 * plane, 4 * plane);
        }
        vectorPlaces = entriesOf(main.stream()
                        .filter(track -> track.property() != Property.ROTATION)
                        .toList())
                .map(entry -> place(entry, plane))
                .toArray();
        vectors = new float[times.count() * vectorPlaces.length];
        copyKeys(main);

        Clip.Builder remainder = Clip.builder(clip.skeleton(), clip.name());
        moving.forEach(remainder::track);
        main.forEach(track -> remainder.remove(track.joint(), track.property()));
        others = remainder.build();
        otherEntries = entriesOf(others.tracks()).toArray();
        entries = IntStream.concat(
                        entriesOf(moving),
                        IntStream.range(0, start.length).filter(entry -> start[entry] != rest[entry]))
                .toArray();
    }

    static int planeLength(int joints) {
        return (joints + STEP - 1) / STEP * STEP;
    }

    /** Where an entry of {@link Pose#locals} is in a sheet. */
    static int place(int entry, int plane) {
        return entry % Pose.STRIDE * plane + entry / Pose.STRIDE;
    }

    private static IntStream entriesOf(List<Track> tracks) {
        return tracks.stream()
                .flatMapToInt(track -> IntStream.range(0, track.property().width())
                        .map(part -> track.property().index(track.joint()) + part));
    }

    private void copyKeys(List<Track> main) {
        int column = 0;
        for (Track track : main) {
            float[] values = track.curve().values();
            boolean rotation = track.property() == Property.ROTATION;
            for (int i = 0; i < values.length; i++) {
                if (rotation) {
                    rotations[i * plane + track.joint()] = values[i];
                } else {
                    vectors[i / 3 * vectorPlaces.length + column + i % 3] = values[i];
                }
            }
            keyed[track.joint()] += rotation ? 1 : 0;
            column += rotation ? 0 : 3;
        }
    }

    /** Samples into the sheet that starts at {@code at}. */
    void sample(float time, float[] sheets, int at, SheetBlend blend, Pose scratch) {
        int key = times.keyAt(time);
        float share = times.shareAt(key, time);
        System.arraycopy(first, 0, sheets, at, Pose.ROTATION * plane);
        System.arraycopy(first, Pose.SCALE * plane, sheets, at + Pose.SCALE * plane, 3 * plane);
        if (share > 0) {
            blend.betweenKeys(rotations, key * 4 * plane, keyed, share, sheets, at + Pose.ROTATION * plane);
        } else {
            System.arraycopy(rotations, key * 4 * plane, sheets, at + Pose.ROTATION * plane, 4 * plane);
        }
        int count = vectorPlaces.length;
        for (int i = 0, from = key * count; i < count; i++, from++) {
            sheets[at + vectorPlaces[i]] =
                    share > 0 ? Scalars.lerp(vectors[from], vectors[from + count], share) : vectors[from];
        }
        if (otherEntries.length > 0) {
            float[] locals = others.sample(time, scratch).locals();
            for (int entry : otherEntries) {
                sheets[at + place(entry, plane)] = locals[entry];
            }
        }
    }
}
