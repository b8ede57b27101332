package dev.sinew.io.format;

import dev.sinew.clip.Curve;
import dev.sinew.clip.internal.KeyCuts;

/**
 * Which stretch of a file's clip another was made from, so that its morphs and other channels can keep in step.
 *
 * @param start where the stretch starts, in seconds
 * @param period the seconds after which it goes back to its start; infinite if it does not
 */
public record Cut(float start, float period) {
    public static final Cut WHOLE = from(0);

    public static Cut from(float start) {
        return new Cut(start, Float.POSITIVE_INFINITY);
    }

    public static Cut looping(float period) {
        return new Cut(0, period);
    }

    /** The stretch for a clip that is this one's, cut again. Only the later cut's laps are kept. */
    Cut then(Cut next) {
        return new Cut(start + next.start, next.period);
    }

    /** A curve of the file's clip, for a result of this many seconds. */
    public Curve of(Curve curve, float duration) {
        return duration > period
                ? KeyCuts.repeat(KeyCuts.cut(curve, start, start + period), duration)
                : KeyCuts.cut(curve, start, start + duration);
    }
}
