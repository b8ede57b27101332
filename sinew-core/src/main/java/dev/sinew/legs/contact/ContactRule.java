package dev.sinew.legs.contact;

import dev.sinew.math.Scalars;

/**
 * What it is for a foot to be planted: it is low, and the point that bears its weight is slow over the ground. Heights
 * are in leg lengths, and speeds in leg lengths a second. The bounds are fitted to the sample walks and runs.
 */
public final class ContactRule {
    /** A foot is low under the first height, and clear of the ground over the second. Captured feet stand well above it. */
    public static final float LOW = 0.12f, HIGH = 0.2f;

    /** A foot that only rolls from heel to toe is slower than this. Any more is a slip. */
    public static final float ROLLING = 0.12f;

    /** A foot stands below this speed plus a share of the body's, since fast gaits land and leave less cleanly. */
    private static final float SLOW = 0.3f, SHARE_OF_BODY = 0.15f;

    /** No gait is faster than this. A clip that loops back to its start is. */
    private static final float FASTEST_BODY = 8;

    private ContactRule() {}

    /** The speed up to which a foot stands, under a body of this speed. At twice that it swings. */
    public static float speedLimit(float bodySpeed) {
        return SLOW + SHARE_OF_BODY * Math.min(bodySpeed, FASTEST_BODY);
    }

    /** 1 for a foot that stands, falling smoothly to 0 for one that swings. */
    public static float stillness(float speed, float limit) {
        return 1 - Scalars.smoothstep(limit, 2 * limit, speed);
    }

    /** 1 for a low foot, falling smoothly to 0 for one that is clear of the ground. */
    public static float lowness(float height) {
        return 1 - Scalars.smoothstep(LOW, HIGH, height);
    }
}
