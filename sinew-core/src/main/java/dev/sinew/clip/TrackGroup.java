package dev.sinew.clip;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Tracks with the same key times, sampled together so that the key is searched for once. */
final class TrackGroup {
    private final KeyTimes times;
    private final Curve[] curves;
    private final float[][] values;
    private final int[] indices;
    /** The linear rotations come first, up to here. */
    private final int rotationsEnd;
    /** Then the linear vectors, up to here; then the rest. */
    private final int vectorsEnd;

    private final RotationKeys rotations;

    TrackGroup(List<Track> tracks) {
        times = tracks.get(0).curve().times();
        List<Track> sorted = new ArrayList<>();
        tracks.stream().filter(track -> isLinear(track, 4)).forEach(sorted::add);
        rotationsEnd = sorted.size();
        tracks.stream().filter(track -> isLinear(track, 3)).forEach(sorted::add);
        vectorsEnd = sorted.size();
        tracks.stream()
                .filter(track -> !isLinear(track, 3) && !isLinear(track, 4))
                .forEach(sorted::add);
        curves = sorted.stream().map(Track::curve).toArray(Curve[]::new);
        values = sorted.stream().map(track -> track.curve().values).toArray(float[][]::new);
        indices = sorted.stream()
                .mapToInt(track -> track.property().index(track.joint()))
                .toArray();
        rotations = new RotationKeys(
                Arrays.copyOf(values, rotationsEnd), Arrays.copyOf(indices, rotationsEnd), times.count());
    }

    private static boolean isLinear(Track track, int width) {
        return track.curve().interpolation() == Interpolation.LINEAR
                && track.curve().width() == width;
    }

    void sample(float time, float[] locals) {
        int key = times.keyAt(time);
        float share = times.shareAt(key, time);
        int done = 0;
        if (share > 0) {
            rotations.slerp(key, share, locals);
            lerpVectors(key * 3, share, locals);
            done = vectorsEnd;
        }
        for (int i = done; i < curves.length; i++) {
            curves[i].write(key, share, locals, indices[i]);
        }
    }

    private void lerpVectors(int from, float t, float[] locals) {
        for (int i = rotationsEnd; i < vectorsEnd; i++) {
            float[] v = values[i];
            int to = indices[i];
            locals[to] = v[from] + (v[from + 3] - v[from]) * t;
            locals[to + 1] = v[from + 1] + (v[from + 4] - v[from + 1]) * t;
            locals[to + 2] = v[from + 2] + (v[from + 5] - v[from + 2]) * t;
        }
    }
}
