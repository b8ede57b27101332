package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Pull at low detail: the trunk is one rigid body, and each constraint in turn moves it back into range. It turns about a
 * point in the belly, so the hips go back as it bows. In body space.
 */
final class RigidPullSolver {
    /** The passes over the constraints. More meet the goals better, and cost more. */
    static final int ROUNDS = 4;

    /** How readily it shifts along the level and up or down, in leg lengths, against a turn in radians. */
    private static final float LEVEL_COMPLIANCE = 0.035f, RISE_COMPLIANCE = 0.1f;
    /** The same for a turn about the axis that points forward, which tips the pelvis sideways. */
    private static final float LEAN_COMPLIANCE = 0.25f;
    /** The pivot's share of the way from the hips to the neck. */
    private static final float PIVOT_HEIGHT = 0.35f;
    /** In leg lengths: the most that a constraint corrects in one round, beyond which the turn is far from linear. */
    private static final float MAX_CORRECTION = 0.35f;
    /**
     * For each leg length of distance, the share of its force that a limb's constraint has: it fades out as the anchor
     * nears the node.
     */
    private static final float FORCE_PER_DISTANCE = 10;

    /** The result: a turn about the hips, and their shift. */
    final Quaternionf turn = new Quaternionf();

    final Vector3f shift = new Vector3f();

    private final TrunkModel trunk;
    private final Vector3f pivot = new Vector3f(), centre = new Vector3f(), lever = new Vector3f();

    RigidPullSolver(TrunkModel trunk) {
        this.trunk = trunk;
    }

    /** The first constraints are applied last, and so win. {@code shifts} and {@code turns} are freedoms from 0 to 1. */
    void solve(ReachConstraint[] constraints, int count, RootEstimate root, float shifts, float turns) {
        Vector3f hips = trunk.positions[trunk.hips];
        hips.lerp(trunk.positions[trunk.chest], PIVOT_HEIGHT * shifts, pivot);
        turn.set(root.turn);
        Rotations.rotate(turn, pivot.sub(hips, centre), centre).add(hips).add(root.shift);
        for (int round = 0; round < ROUNDS; round++) {
            // A body that turned on for a goal out of all reach would end up lying down.
            float turning = turns / (1 + round);
            for (int i = count - 1; i >= 0; i--) {
                project(constraints[i], shifts, turning);
            }
        }
        Rotations.rotate(turn, hips.sub(pivot, shift), shift).add(centre).sub(hips);
    }

    private void project(ReachConstraint constraint, float shifts, float turns) {
        Rotations.rotate(turn, trunk.positions[constraint.node].sub(pivot, lever), lever);
        float x = constraint.anchor.x - centre.x - lever.x;
        float y = constraint.anchor.y - centre.y - lever.y;
        float z = constraint.anchor.z - centre.z - lever.z;
        float distance = Scalars.sqrt(x * x + y * y + z * z);
        float excess = distance - Scalars.clamp(distance, constraint.minDistance, constraint.maxDistance);
        if (excess == 0 || distance < 1e-6f) {
            return;
        }
        // For a force along the line (x, y, z): the shift is s and the turn t, and the node gains s·line + t·torque.
        Vector3f up = trunk.up, forward = trunk.hipsForward;
        float rise = (RISE_COMPLIANCE - LEVEL_COMPLIANCE) * shifts * up.dot(x, y, z), level = LEVEL_COMPLIANCE * shifts;
        float sx = level * x + rise * up.x, sy = level * y + rise * up.y, sz = level * z + rise * up.z;
        lever.cross(x, y, z);
        float lean = (LEAN_COMPLIANCE - 1) * lever.dot(forward);
        float tx = turns * (lever.x + lean * forward.x);
        float ty = turns * (lever.y + lean * forward.y);
        float tz = turns * (lever.z + lean * forward.z);
        float gain = sx * x + sy * y + sz * z + lever.dot(tx, ty, tz) + 1e-3f * distance * distance;
        float reach = constraint.maxDistance > 0 ? Math.min(1, FORCE_PER_DISTANCE * distance) : 1;
        float force =
                reach * constraint.strength * Scalars.clamp(excess, -MAX_CORRECTION, MAX_CORRECTION) * distance / gain;
        centre.add(force * sx, force * sy, force * sz);
        force *= 0.5f;
        Rotations.normalize(turn.premul(force * tx, force * ty, force * tz, 1));
    }
}
