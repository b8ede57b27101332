package dev.sinew.legs;

import dev.sinew.math.Scalars;
import org.joml.Vector3fc;

/** The one rule for lowering a body until its legs reach their feet. Lengths are in any one unit. */
public final class LegReach {
    /** The share of a leg's length that counts as straight. Beyond it a knee turns far for a little reach. */
    private static final float STRAIGHT = 0.99f;

    /** The share of the bend that is left which a leg may give up, so that no knee snaps straight. */
    private static final float USABLE_BEND = 0.5f;

    /** The hip's height over the foot, in reaches: below the first the leg lies level, and from the second it stands. */
    private static final float LYING = 0.2f, STANDING = 0.6f;

    /** The most of its reach that a leg stretches out level. Beyond it, lifting the foot hardly helps. */
    private static final float WIDEST = 0.88f;

    private LegReach() {}

    /** How far a foot must rise to come within {@code reach}. Unlike drawing it toward the hip, that does not slide it. */
    public static float lift(Vector3fc footToHip, Vector3fc up, float reach) {
        float above = footToHip.dot(up);
        float asideSquared = Math.min(footToHip.lengthSquared() - above * above, WIDEST * WIDEST * reach * reach);
        return Math.max(0, above - Scalars.sqrt(reach * reach - asideSquared));
    }

    /** How far from the hip the foot may be put, for a leg of this length whose ends the animation has {@code span} apart. */
    public static float of(float span, float length) {
        return span + USABLE_BEND * Math.max(0, STRAIGHT * length - span);
    }

    /**
     * How far a hip may rise, or must sink if that is negative, for its foot to be within {@code reach}.
     *
     * @param deepest the most that a standing leg asks the hip to sink. Sinking does nothing for one that lies level or
     *     points up, which asks for none
     */
    public static float headroom(Vector3fc footToHip, Vector3fc up, float reach, float deepest) {
        float above = footToHip.dot(up), asideSquared = footToHip.lengthSquared() - above * above;
        float room = Scalars.sqrt(Math.max(0, reach * reach - asideSquared)) - above;
        return Math.max(room, -deepest * Scalars.smoothstep(LYING * reach, STANDING * reach, above));
    }
}
