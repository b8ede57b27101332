package dev.sinew.legs.stepping;

import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;

/** The path of a foot through the air. {@code swing} is its progress, from 0 at lift-off to 1 at landing. */
public final class SwingPath {
    /** In leg lengths: the rises over which a swing changes from one over level ground to one onto a stair. */
    private static final float LEVEL_RISE = 0.05f, STAIR_RISE = 0.35f;

    // Shares of the swing. The further apart a foot moves up and moves on, the better it clears an edge, but the more
    // angular its path is.
    /** Going up a stair: when the foot starts to move on, and when it has risen. */
    private static final float UP_LEAVES_AT = 0.15f, UP_RISEN_AT = 0.7f;
    /** Going down: how long it stays level at first, and how early it is over its foothold. */
    private static final float DOWN_DELAY = 0.25f;

    /** The share of the arch's height within which its ends are rounded. At 0 the foot would land at full speed. */
    private static final float ROUNDING = 0.3f;

    private SwingPath() {}

    /** The share of the level distance that is covered, on the way to a foothold {@code rise} leg lengths higher. */
    static float along(float rise, float swing) {
        float steep = Scalars.smoothstep(LEVEL_RISE, STAIR_RISE, Math.abs(rise));
        return rise > 0
                ? Scalars.smoothstep(UP_LEAVES_AT * steep, 1, swing)
                : Scalars.smoothstep(0, 1 - DOWN_DELAY * steep, swing);
    }

    /**
     * The part of {@code rise} that is done. A foot climbs early and comes down late, so as to miss the edge between.
     */
    static float risen(float rise, float swing) {
        return rise * (rise > 0 ? Scalars.smoothstep(0, UP_RISEN_AT, swing) : Scalars.smoothstep(DOWN_DELAY, 1, swing));
    }

    /** Half a sine from 0 to 1 and back, with level ends. */
    public static float arch(float swing) {
        float sine = Math.max(0, Trig.sin(Trig.PI * swing));
        return (1 + ROUNDING) * sine * sine / (sine + ROUNDING);
    }
}
