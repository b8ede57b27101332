package dev.sinew.legs.contact;

import dev.sinew.clip.sampled.SampledClip;
import dev.sinew.math.Rotations;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Where one lap of a loop takes the body, in {@link BodySpace}.
 *
 * @param frames how many it lasts; 0 if the clip is no loop
 * @param turn about up, in radians
 * @param start where the body's root is before it
 * @param end where that is after it
 */
public record Lap(int frames, float turn, Vector3fc start, Vector3fc end) {
    static final Lap NONE = new Lap(0, 0, new Vector3f(), new Vector3f());

    /** A path by sample, from one by frame. */
    Vector3f[] unroll(SampledClip clip, Vector3f[] byFrame) {
        Vector3f[] path = new Vector3f[clip.count];
        Quaternionf lap = rotation(turn);
        int margin = clip.sample(clip.first);
        for (int i = margin; i < clip.count; i++) {
            path[i] = clip.lap(i) == 0
                    ? byFrame[clip.frame(i)]
                    : Rotations.rotate(lap, path[i - frames].sub(start, new Vector3f()), new Vector3f())
                            .add(end);
        }
        for (int i = margin - 1; i >= 0; i--) {
            path[i] = Rotations.unrotate(lap, path[i + frames].sub(end, new Vector3f()), new Vector3f())
                    .add(start);
        }
        return path;
    }

    /** Where a point is so many laps later. */
    public Vector3f moved(Vector3fc point, int laps) {
        Vector3f moved = new Vector3f(point);
        Quaternionf lap = rotation(laps < 0 ? -turn : turn);
        for (int i = 0; i < Math.abs(laps); i++) {
            Rotations.rotate(lap, moved.sub(laps < 0 ? end : start), moved).add(laps < 0 ? start : end);
        }
        return moved;
    }

    /** Makes a correction end a lap as it began it, by spreading what little difference there is over the lap. */
    public void close(SampledClip clip, Vector3f[] correction) {
        int margin = clip.sample(clip.first);
        Vector3f gap = Rotations.rotate(rotation(turn), correction[margin], new Vector3f())
                .sub(correction[margin + frames]);
        for (int i = 1; i <= frames; i++) {
            correction[margin + i].fma((float) i / frames, gap);
        }
    }

    static Quaternionf rotation(float turn) {
        return Rotations.axisAngle(0, 1, 0, turn, new Quaternionf());
    }
}
