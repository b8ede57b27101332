package dev.sinew.clip;

import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Gives linear tracks a key at each other's times, so that one search and one share serve them all. A part of a line or
 * of an arc is a line or an arc, so the motion is the same but for rounding.
 */
final class SharedKeys {
    /** Tracks times keys: about 100 s of a usual humanoid. A longer take is spared the memory. */
    private static final int MOST_KEYS = 200_000;

    private SharedKeys() {}

    /** The same tracks in the same order, with the linear ones on one set of times unless that is too large. */
    static List<Track> of(List<Track> tracks) {
        List<KeyTimes> own = tracks.stream()
                .filter(SharedKeys::isLinear)
                .map(track -> track.curve().times())
                .toList();
        List<KeyTimes> distinct = own.stream().distinct().toList();
        if (distinct.size() < 2 || own.stream().mapToLong(KeyTimes::count).sum() > MOST_KEYS) {
            return tracks;
        }
        KeyTimes all = KeyTimes.union(distinct);
        return (long) all.count() * own.size() > MOST_KEYS
                ? tracks
                : tracks.stream()
                        .map(track -> isLinear(track) ? keyedAt(all, track) : track)
                        .toList();
    }

    private static boolean isLinear(Track track) {
        return track.curve().interpolation() == Interpolation.LINEAR;
    }

    private static Track keyedAt(KeyTimes times, Track track) {
        Curve curve = track.curve();
        if (curve.times().count() == times.count()) {
            return track;
        }
        int width = curve.width();
        float[] values = new float[width * times.count()];
        Quaternionf rotation = new Quaternionf();
        Vector3f vector = new Vector3f();
        for (int key = 0, at = 0; key < times.count(); key++, at += width) {
            if (track.property() == Property.ROTATION) {
                curve.rotation(times.time(key), rotation);
                vector.set(rotation.x, rotation.y, rotation.z);
                values[at + 3] = rotation.w;
            } else {
                curve.vector(times.time(key), vector);
            }
            values[at] = vector.x;
            values[at + 1] = vector.y;
            values[at + 2] = vector.z;
        }
        return new Track(track.joint(), track.property(), track.property().curve(times, Interpolation.LINEAR, values));
    }
}
