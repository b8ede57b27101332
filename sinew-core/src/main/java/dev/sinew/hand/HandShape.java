package dev.sinew.hand;

/** The ready-made poses of a hand. Each is fitted to the hand's own proportions. */
public enum HandShape {
    /** The straight pose itself. */
    OPEN(0, 0, 0, 0, 0),
    /** Hanging loose. */
    RELAXED(0.25f, 0.2f, 0.26f, 0.32f, 0.38f),
    /** Closed, with the thumb across the fingers. */
    FIST(1, 1, 1, 1, 1),
    /** Round a handle, with the thumb opposed. */
    GRIP(0.7f, 0.62f, 0.66f, 0.7f, 0.74f),
    /** A grip with the index finger out on a trigger. */
    TRIGGER(0.7f, 0.3f, 0.68f, 0.72f, 0.76f),
    /** The index finger straight and the rest closed. */
    POINT(1, 0, 1, 1, 1),
    /** The tips of thumb and index finger together. The index finger curls as far as this hand needs for that. */
    PINCH(0.5f, 0.5f, 0.3f, 0.22f, 0.16f),
    /** A fist with the thumb standing out from it. */
    THUMBS_UP(0, 1, 1, 1, 1),
    /** None of these: a curl or the spread was set by itself. */
    CUSTOM(0, 0, 0, 0, 0);

    private final float thumb;
    private final float index;
    private final float middle;
    private final float ring;
    private final float pinky;

    HandShape(float thumb, float index, float middle, float ring, float pinky) {
        this.thumb = thumb;
        this.index = index;
        this.middle = middle;
        this.ring = ring;
        this.pinky = pinky;
    }

    float curl(Finger finger) {
        return switch (finger) {
            case THUMB -> thumb;
            case INDEX -> index;
            case MIDDLE -> middle;
            case RING -> ring;
            case PINKY -> pinky;
        };
    }
}
