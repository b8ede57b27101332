package dev.sinew.feet;

/** What the caller knows of a foot, for {@link FootPlacement#contact}. */
public enum Contact {
    /** Nothing: the foot is planted while it is low and slow. */
    DETECT,
    /** It bears weight, and is held until it is dragged too far. */
    PLANTED,
    /** It is free. */
    LIFTED
}
