package dev.sinew.body;

/** How much work a full-body solve does. */
public enum Detail {
    FULL,
    /**
     * For distant characters. Pull takes a few long steps, and joint limits, the clavicles' help, fingertips, the
     * floor contact of fingers and toes, and roll are left out.
     */
    LOW
}
