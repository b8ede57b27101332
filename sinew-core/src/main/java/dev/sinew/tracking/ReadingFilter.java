package dev.sinew.tracking;

import dev.sinew.smoothing.JitterFilter;
import org.jspecify.annotations.Nullable;

/** Takes the jitter out of one device's readings, which come in order. */
final class ReadingFilter {
    /** In metres: the jitter of a rotation is measured this far from the device, about the length of a shin. */
    private static final float LEVER = 0.4f;

    private final JitterFilter filter = new JitterFilter();
    /** NaN while the device is lost. */
    private double lastTime = Double.NaN;

    /** {@code most} is the farthest that the reading may be moved, in metres. Null says that the device is lost. */
    @Nullable
    Reading next(double time, @Nullable Reading reading, float most) {
        if (reading == null) {
            lastTime = Double.NaN;
            return null;
        }
        if (time >= lastTime) {
            filter.follow(reading.position(), reading.rotation(), most, most / LEVER, (float) (time - lastTime));
        } else {
            filter.settle(reading.position(), reading.rotation());
        }
        lastTime = time;
        return new Reading(filter.position(), filter.rotation());
    }
}
