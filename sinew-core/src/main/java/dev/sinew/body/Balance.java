package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;

/**
 * Pull's care for the centre of mass, in body space. A standing body is always loath to move it, which sends the hips
 * back as the trunk bows; with balance it also brings it over the feet.
 */
final class Balance {
    /** Shares of a person's mass, lumped at the base of the neck and at each knee, foot and hand; the rest is at the hips. */
    private static final float AT_NECK = 0.4f, AT_KNEE = 0.075f, AT_FOOT = 0.035f, AT_HAND = 0.025f;
    /** In leg lengths: how far ahead of the ankle the middle of a sole is, and how far from that the mass may be. */
    private static final float AHEAD = 0.05f, SUPPORT = 0.06f;
    /** The compliance of the centre of mass with no balance, and with all. */
    private static final float LOOSE = 0.06f, FIRM = 0.004f;

    private final TrunkModel trunk;
    private final ReachConstraint[] tips;
    private final Vector3f mass = new Vector3f(), off = new Vector3f(), stance = new Vector3f();
    private float balance;

    /** {@code tips} are those of the legs and then the arms, left first. */
    Balance(TrunkModel trunk, ReachConstraint[] tips) {
        this.trunk = trunk;
        this.tips = tips;
    }

    /** How far the centre of mass has to go, given the share of balance that is asked for. */
    float measure(float share) {
        ReachConstraint left = tips[0], right = tips[1];
        balance = share;
        off.zero();
        if (share == 0 || left.strength + right.strength == 0) {
            return 0;
        }
        trunk.at[trunk.hips].lerp(trunk.at[trunk.chest], AT_NECK, mass);
        for (int i = 0; i < tips.length; i++) {
            ReachConstraint tip = tips[i];
            if (tip.strength > 0) {
                tip.anchor.sub(trunk.at[trunk.hips], stance);
                float lump = i < 2 ? AT_FOOT + AT_KNEE / 2 : AT_HAND;
                mass.fma(lump * tip.strength / Math.max(1, stance.length() / 1.5f), stance);
                if (i < 2) {
                    // The knee stands out square to the leg's line, by what the leg's length leaves over.
                    float out = 0.5f * Scalars.sqrt(Math.max(0, 0.95f - stance.lengthSquared()));
                    Rotations.rotate(trunk.turned[0], trunk.hipsUp.cross(trunk.hipsForward, off), off);
                    mass.fma(AT_KNEE * tip.strength * out / Math.max(0.2f, stance.length()), stance.cross(off));
                }
            }
        }
        mass.fma(-AHEAD, Rotations.rotate(trunk.turned[0], trunk.hipsForward, stance));
        // The nearest point on the line between the feet; a foot that is raised or lets go gives up its end.
        float raised = right.anchor.sub(left.anchor, stance).dot(trunk.up) * left.strength * right.strength;
        float onLeft = left.strength * (1 - Scalars.smoothstep(0.1f, 0.3f, -raised));
        float onRight = right.strength * (1 - Scalars.smoothstep(0.1f, 0.3f, raised));
        float most = Math.max(onLeft, onRight);
        Vectors.reject(stance, trunk.up, stance);
        float along = mass.sub(left.anchor, off).dot(stance) / (stance.lengthSquared() + 1e-6f);
        stance.mul(Scalars.clamp(along, 1 - onLeft / most, onRight / most));
        float distance = Vectors.reject(stance.sub(off, off), trunk.up, off).length();
        return off.mul(share * Math.min(0.5f, Math.max(0, distance - SUPPORT)) / Math.max(SUPPORT, distance))
                .length();
    }

    /** Adds the rows for what {@link #measure} found. */
    void addRows(ConstraintSystem rows, TrunkDofs mobility) {
        float compliance = 1 / (mobility.standing * Scalars.lerp(1 / LOOSE, 1 / FIRM, balance));
        mobility.selectToward(trunk.chest, AT_NECK / (1 - 2 * AT_FOOT - AT_KNEE));
        for (int axis = 0; axis <= 2; axis += 2) {
            float wanted = off.dot(mobility.axis(axis));
            rows.add(wanted, wanted, compliance + 0.1f * off.length());
            mobility.moveRow(rows, mobility.axis(axis));
        }
    }
}
