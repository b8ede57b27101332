package dev.sinew.crowd.lanes;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.clip.Track;
import dev.sinew.crowd.simd.Program;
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
 * <p>A <em>sheet</em> is a pose's rotations in four planes, x, y, z and w, each padded to whole vectors.
 */
final class LaneClip {
    /** The entries of translations and scales that this clip takes from rest. */
    private final int[] entries;

    private final int plane;
    private final KeyTimes times;
    /** The pose at the first key. */
    private final float[] first;
    /** A sheet for each key. */
    private final float[] rotations;
    /** A plane of 1 for the joints whose rotation is keyed here, and 0 for the others. */
    private final float[] keyed;
    /** For each key, the joints whose turn to the next {@linkplain Slerps#isWide is wide}. */
    private final int[][] wide;

    private final int[] vectorEntries;
    /** For each key, a value for each of {@link #vectorEntries}. */
    private final float[] vectors;
    /** The moving tracks with other times or interpolation, which are sampled on the single path. */
    private final Clip others;

    private final int[] otherEntries;

    LaneClip(Clip clip, float[] rest) {
        plane = planeLength(clip.skeleton().jointCount());
        List<Track> moving = clip.sampledTracks();
        Map<KeyTimes, List<Track>> groups = moving.stream()
                .filter(track -> track.curve().interpolation() == Interpolation.LINEAR)
                .collect(
                        Collectors.groupingBy(track -> track.curve().times(), LinkedHashMap::new, Collectors.toList()));
        List<Track> main = groups.values().stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
        times = main.isEmpty() ? KeyTimes.of(0) : main.get(0).curve().times();

        first = clip.sample(times.time(0), new Pose(clip.skeleton())).locals();
        keyed = new float[plane];
        rotations = new float[Math.multiplyExact(times.count(), 4 * plane)];
        // The padding holds no turn, so that it is never too far apart for the series.
        Arrays.fill(rotations, 3 * plane, 4 * plane, 1);
        IntStream.range(0, first.length)
                .filter(LaneClip::isRotation)
                .forEach(entry -> rotations[place(entry, plane)] = first[entry]);
        for (int key = 1; key < times.count(); key++) {
            System.arraycopy(rotations, 0, rotations, key * 4 * plane, 4 * plane);
        }
        vectorEntries = entriesOf(main).filter(entry -> !isRotation(entry)).toArray();
        vectors = new float[times.count() * vectorEntries.length];
        copyKeys(main);
        wide = IntStream.range(0, times.count() - 1).mapToObj(this::wideAfter).toArray(int[][]::new);

        Clip.Builder remainder = Clip.builder(clip.skeleton(), clip.name());
        moving.forEach(remainder::track);
        main.forEach(track -> remainder.remove(track.joint(), track.property()));
        Clip left = remainder.build();
        // Fewer linear tracks might be given shared keys where all were not, and would then be rounded otherwise.
        others = groups.size() > 1 ? clip : left;
        otherEntries = entriesOf(left.tracks()).toArray();
        entries = IntStream.concat(
                        entriesOf(moving),
                        IntStream.range(0, first.length).filter(entry -> first[entry] != rest[entry]))
                .filter(entry -> !isRotation(entry))
                .distinct()
                .toArray();
    }

    static int planeLength(int joints) {
        return (joints + Program.WIDTH - 1) / Program.WIDTH * Program.WIDTH;
    }

    static boolean isRotation(int entry) {
        return entry % Pose.STRIDE >= Pose.ROTATION && entry % Pose.STRIDE < Pose.SCALE;
    }

    /** Where a rotation's entry of {@link Pose#locals} is in a sheet. */
    static int place(int entry, int plane) {
        return (entry % Pose.STRIDE - Pose.ROTATION) * plane + entry / Pose.STRIDE;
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
                    vectors[i / 3 * vectorEntries.length + column + i % 3] = values[i];
                }
            }
            keyed[track.joint()] += rotation ? 1 : 0;
            column += rotation ? 0 : 3;
        }
    }

    private int[] wideAfter(int key) {
        return IntStream.range(0, plane)
                .filter(joint -> keyed[joint] > 0)
                .filter(joint -> Slerps.isWide(Slerps.keyDot(rotations, key * 4 * plane + joint, plane)))
                .toArray();
    }

    /** Where a sample goes. Of translations and scales, only the {@code live} entries of the pose are written. */
    static final class Destination {
        final float[] sheets;
        int sheet;
        /** Entry {@code e} is at {@code first + e × stride}. */
        float[] vectors = {};

        int first;
        final int stride;

        Destination(float[] sheets, int stride) {
            this.sheets = sheets;
            this.stride = stride;
        }

        float vector(int entry) {
            return vectors[first + entry * stride];
        }

        void setVector(int entry, float value) {
            vectors[first + entry * stride] = value;
        }
    }

    void sample(float time, LanePose pose, Destination dest, Slerps slerps, Pose scratch) {
        for (int entry : entries) {
            pose.makeLive(entry);
        }
        int key = times.keyAt(time);
        float share = times.shareAt(key, time);
        if (share > 0) {
            slerps.betweenKeys(rotations, key * 4 * plane, keyed, wide[key], share, dest.sheets, dest.sheet);
        } else {
            System.arraycopy(rotations, key * 4 * plane, dest.sheets, dest.sheet, 4 * plane);
        }
        for (int i = 0; i < pose.liveCount; i++) {
            dest.setVector(pose.live[i], first[pose.live[i]]);
        }
        int count = vectorEntries.length;
        for (int i = 0, from = key * count; i < count; i++, from++) {
            dest.setVector(
                    vectorEntries[i],
                    share > 0 ? Scalars.lerp(vectors[from], vectors[from + count], share) : vectors[from]);
        }
        if (otherEntries.length > 0) {
            float[] locals = others.sample(time, scratch).locals();
            for (int entry : otherEntries) {
                if (isRotation(entry)) {
                    dest.sheets[dest.sheet + place(entry, plane)] = locals[entry];
                } else {
                    dest.setVector(entry, locals[entry]);
                }
            }
        }
    }
}
