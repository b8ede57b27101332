package dev.sinew.clip;

import dev.sinew.math.Rotations;
import java.util.ArrayList;
import java.util.List;

/** Tracks with the same key times, sampled together so that the search and the slerp's coefficients are found once. */
final class TrackGroup {
    /** Neighbouring keys nearer than this (a turn of 16°) need only three terms of the slerp's series. */
    private static final float NEAR_COSINE = 0.99f;

    private final KeyTimes times;
    private final Curve[] curves;
    private final float[][] values;
    private final int[] indices;
    /** The linear rotations come first, up to here. */
    private final int rotationsEnd;
    /** Then the linear vectors, up to here; then the rest. */
    private final int vectorsEnd;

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
            slerpRotations(key * 4, share, locals);
            lerpVectors(key * 3, share, locals);
            done = vectorsEnd;
        }
        for (int i = done; i < curves.length; i++) {
            curves[i].write(key, share, locals, indices[i]);
        }
    }

    /** {@link Rotations#slerpWeight}, with the series' factors that depend only on the share taken out of the loop. */
    private void slerpRotations(int from, float t, float[] locals) {
        float s = 1 - t;
        float s1 = s * (s * s - 1) * (1f / 3), s2 = s1 * (s * s - 4) * 0.1f;
        float t1 = t * (t * t - 1) * (1f / 3), t2 = t1 * (t * t - 4) * 0.1f;
        for (int i = 0; i < rotationsEnd; i++) {
            float[] v = values[i];
            float ax = v[from], ay = v[from + 1], az = v[from + 2], aw = v[from + 3];
            float bx = v[from + 4], by = v[from + 5], bz = v[from + 6], bw = v[from + 7];
            float dot = (ax * bx + ay * by) + (az * bz + aw * bw);
            float cosine = Math.abs(dot);
            float c = cosine - 1;
            float near = cosine > NEAR_COSINE ? s + c * (s1 + c * s2) : Rotations.slerpWeight(cosine, s);
            float far = cosine > NEAR_COSINE ? t + c * (t1 + c * t2) : Rotations.slerpWeight(cosine, t);
            far = dot < 0 ? -far : far;
            int to = indices[i];
            locals[to] = ax * near + bx * far;
            locals[to + 1] = ay * near + by * far;
            locals[to + 2] = az * near + bz * far;
            locals[to + 3] = aw * near + bw * far;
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
