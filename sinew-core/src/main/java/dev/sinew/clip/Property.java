package dev.sinew.clip;

import dev.sinew.Internal;
import dev.sinew.skeleton.Pose;

/** The part of a joint's local transform that a track animates. */
public enum Property {
    TRANSLATION(Pose.TRANSLATION, 3),
    ROTATION(Pose.ROTATION, 4),
    SCALE(Pose.SCALE, 3);

    private final int offset;
    private final int width;

    Property(int offset, int width) {
        this.offset = offset;
        this.width = width;
    }

    /** Where this property of {@code joint} starts in {@link Pose#locals}. */
    @Internal
    public int index(int joint) {
        return joint * Pose.STRIDE + offset;
    }

    /** Floats in a value. */
    public int width() {
        return width;
    }

    /** A curve of the kind that this property takes. */
    public Curve curve(KeyTimes times, Interpolation interpolation, float... values) {
        return this == ROTATION
                ? Curve.ofRotations(times, interpolation, values)
                : Curve.ofVectors(times, interpolation, values);
    }
}
