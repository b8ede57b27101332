package dev.sinew.clip.sampled;

import dev.sinew.clip.KeyTimes;
import dev.sinew.math.Scalars;
import org.joml.Vector3f;

/** Tells a clip's travel from the sway of its hips, so that a clip played in place still sways over its feet. */
public final class TravelPath {
    /** In leg lengths: hips that stray further than this from a steady straight line are on a course of their own. */
    public static final float SWAY = 0.35f;
    /** In seconds, to each side: about a stride in all. */
    private static final float WINDOW = 0.5f;

    private TravelPath() {}

    /** A steady straight line from the first spot to the last if the spots stay near one; else their smoothed course. */
    public static Vector3f[] through(Vector3f[] spots, KeyTimes times, float leg) {
        int count = spots.length;
        Vector3f[] path = new Vector3f[count], strays = new Vector3f[count];
        float furthest = 0;
        for (int key = 0; key < count; key++) {
            path[key] = spots[0].lerp(spots[count - 1], key == 0 ? 0 : times.time(key) / times.last(), new Vector3f());
            strays[key] = spots[key].sub(path[key], new Vector3f());
            furthest = Math.max(furthest, strays[key].length());
        }
        if (furthest <= SWAY * leg) {
            return path;
        }
        for (int key = 1; key < count - 1; key++) {
            // The window narrows toward the ends, where the path must meet the spots.
            float time = times.time(key), window = Math.min(WINDOW, Math.min(time, times.last() - time));
            Vector3f sum = new Vector3f();
            float total = 0;
            for (int near = times.keyAt(time - window); near < count && times.time(near) <= time + window; near++) {
                float weight = 1 - Scalars.smoothstep(0, window, Math.abs(times.time(near) - time));
                sum.fma(weight, strays[near]);
                total += weight;
            }
            path[key].fma(1 / total, sum);
        }
        return path;
    }
}
