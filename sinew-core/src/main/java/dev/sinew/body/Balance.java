package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;

/**
 * The centre of mass as a constraint of {@link PullSolver}, in body space. A standing body always resists moving it, which
 * sends the hips back as the trunk bows. With balance, it is also brought over the feet.
 */
final class Balance {
    /** Shares of a person's mass, lumped at the base of the neck and at each knee, foot and hand; the rest is at the hips. */
    private static final float NECK_MASS = 0.4f, KNEE_MASS = 0.075f, FOOT_MASS = 0.035f, HAND_MASS = 0.025f;
    /** In leg lengths: how far ahead of the ankle the middle of a sole is, and how far from that the mass may be. */
    private static final float SOLE_OFFSET = 0.05f, SUPPORT_RADIUS = 0.06f;
    /**
     * The compliance of the centre of mass with no balance, and with all. Less holds it harder against the effectors.
     */
    private static final float FREE_COMPLIANCE = 0.06f, BALANCED_COMPLIANCE = 0.004f;
    /** In leg lengths: a hand or foot whose goal is farther from the hips than this counts as only this far. */
    private static final float MAX_LEVER = 1.5f;
    /** In leg lengths: the squared length of a leg that counts as straight, and the shortest that one counts as. */
    private static final float STRAIGHT_LEG_SQUARED = 0.95f, MIN_LEG_SPAN = 0.2f;
    /** In leg lengths: a foot gives up its share of the weight as it rises above the other over this range. */
    private static final float UNLOAD_START = 0.1f, UNLOAD_END = 0.3f;
    /** In leg lengths: the most that one step is asked to move the centre of mass. */
    private static final float MAX_CORRECTION = 0.5f;
    /** The compliance added for each leg length of error, which bounds the force. */
    private static final float ERROR_COMPLIANCE = 0.1f;

    private final TrunkModel trunk;
    private final ReachConstraint[] tips;
    private final Vector3f centreOfMass = new Vector3f(), correction = new Vector3f(), scratch = new Vector3f();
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
        correction.zero();
        if (share == 0 || left.strength + right.strength == 0) {
            return 0;
        }
        trunk.positions[trunk.hips].lerp(trunk.positions[trunk.chest], NECK_MASS, centreOfMass);
        for (int i = 0; i < tips.length; i++) {
            ReachConstraint tip = tips[i];
            if (tip.strength > 0) {
                tip.anchor.sub(trunk.positions[trunk.hips], scratch);
                float limbMass = i < 2 ? FOOT_MASS + KNEE_MASS / 2 : HAND_MASS;
                centreOfMass.fma(limbMass * tip.strength / Math.max(1, scratch.length() / MAX_LEVER), scratch);
                if (i < 2) {
                    // The knee stands out square to the leg's line, by what the leg's length leaves over.
                    float out = 0.5f * Scalars.sqrt(Math.max(0, STRAIGHT_LEG_SQUARED - scratch.lengthSquared()));
                    Rotations.rotate(trunk.rotations[0], trunk.hipsUp.cross(trunk.hipsForward, correction), correction);
                    centreOfMass.fma(
                            KNEE_MASS * tip.strength * out / Math.max(MIN_LEG_SPAN, scratch.length()),
                            scratch.cross(correction));
                }
            }
        }
        centreOfMass.fma(-SOLE_OFFSET, Rotations.rotate(trunk.rotations[0], trunk.hipsForward, scratch));
        // The nearest point on the line between the feet; a foot that is raised or lets go gives up its end.
        float raised = right.anchor.sub(left.anchor, scratch).dot(trunk.up) * left.strength * right.strength;
        float onLeft = left.strength * (1 - Scalars.smoothstep(UNLOAD_START, UNLOAD_END, -raised));
        float onRight = right.strength * (1 - Scalars.smoothstep(UNLOAD_START, UNLOAD_END, raised));
        float most = Math.max(onLeft, onRight);
        Vectors.reject(scratch, trunk.up, scratch);
        float along = centreOfMass.sub(left.anchor, correction).dot(scratch) / (scratch.lengthSquared() + 1e-6f);
        scratch.mul(Scalars.clamp(along, 1 - onLeft / most, onRight / most));
        float distance = Vectors.reject(scratch.sub(correction, correction), trunk.up, correction)
                .length();
        return correction
                .mul(share
                        * Math.min(MAX_CORRECTION, Math.max(0, distance - SUPPORT_RADIUS))
                        / Math.max(SUPPORT_RADIUS, distance))
                .length();
    }

    /** Adds the rows for what {@link #measure} found. */
    void addRows(ConstraintSystem system, TrunkDofs dofs) {
        float compliance = 1 / (dofs.standing * Scalars.lerp(1 / FREE_COMPLIANCE, 1 / BALANCED_COMPLIANCE, balance));
        dofs.selectToward(trunk.chest, NECK_MASS / (1 - 2 * FOOT_MASS - KNEE_MASS));
        for (int axis = 0; axis <= 2; axis += 2) {
            float wanted = correction.dot(dofs.axis(axis));
            system.add(wanted, wanted, compliance + ERROR_COMPLIANCE * correction.length());
            dofs.fillPositionRow(system, dofs.axis(axis));
        }
    }
}
