package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * Pull at low detail: the trunk is one rigid body, and each tether in turn moves it back into range. It turns about a
 * point in the belly, so the hips go back as it bows. In body space.
 */
final class RigidPullSolver {
    static final int ROUNDS = 4;

    /** How readily it shifts along the level and up or down, in leg lengths, against a turn in radians. */
    private static final float LEVEL = 0.035f, RISE = 0.1f;
    /** The same for a turn about the axis that points forward, which tips the pelvis sideways. */
    private static final float LEAN = 0.25f;
    /** The pivot's share of the way from the hips to the neck. */
    private static final float BELLY = 0.35f;
    /** In leg lengths: the most that a tether makes up in one round. */
    private static final float STRIDE = 0.35f;

    /** The result: a turn about the hips, and their shift. */
    final Quaternionf turn = new Quaternionf();

    final Vector3f shift = new Vector3f();

    private final TrunkModel trunk;
    private final Vector3f pivot = new Vector3f(), centre = new Vector3f(), lever = new Vector3f();

    RigidPullSolver(TrunkModel trunk) {
        this.trunk = trunk;
    }

    /** The first of the tethers have the last word. {@code shifts} and {@code turns} are freedoms from 0 to 1. */
    void solve(ReachConstraint[] tethers, int count, RootEstimate travel, float shifts, float turns) {
        Vector3f hips = trunk.at[trunk.hips];
        hips.lerp(trunk.at[trunk.chest], BELLY * shifts, pivot);
        turn.set(travel.turn);
        Rotations.rotate(turn, pivot.sub(hips, centre), centre).add(hips).add(travel.shift);
        for (int round = 0; round < ROUNDS; round++) {
            // A body that turned on for a goal out of all reach would end up lying down.
            float turning = turns / (1 + round);
            for (int i = count - 1; i >= 0; i--) {
                relax(tethers[i], shifts, turning);
            }
        }
        Rotations.rotate(turn, hips.sub(pivot, shift), shift).add(centre).sub(hips);
    }

    private void relax(ReachConstraint tether, float shifts, float turns) {
        Rotations.rotate(turn, trunk.at[tether.node].sub(pivot, lever), lever);
        float x = tether.anchor.x - centre.x - lever.x;
        float y = tether.anchor.y - centre.y - lever.y;
        float z = tether.anchor.z - centre.z - lever.z;
        float distance = Scalars.sqrt(x * x + y * y + z * z);
        float excess = distance - Scalars.clamp(distance, tether.nearest, tether.farthest);
        if (excess == 0 || distance < 1e-6f) {
            return;
        }
        // For a force along the line (x, y, z): the shift is s and the turn t, and the node gains s·line + t·torque.
        Vector3f up = trunk.up, forward = trunk.hipsForward;
        float rise = (RISE - LEVEL) * shifts * up.dot(x, y, z), level = LEVEL * shifts;
        float sx = level * x + rise * up.x, sy = level * y + rise * up.y, sz = level * z + rise * up.z;
        lever.cross(x, y, z);
        float lean = (LEAN - 1) * lever.dot(forward);
        float tx = turns * (lever.x + lean * forward.x);
        float ty = turns * (lever.y + lean * forward.y);
        float tz = turns * (lever.z + lean * forward.z);
        float gain = sx * x + sy * y + sz * z + lever.dot(tx, ty, tz) + 1e-3f * distance * distance;
        float reach = tether.farthest > 0 ? Math.min(1, 10 * distance) : 1;
        float force = reach * tether.strength * Scalars.clamp(excess, -STRIDE, STRIDE) * distance / gain;
        centre.add(force * sx, force * sy, force * sz);
        force *= 0.5f;
        Rotations.normalize(turn.premul(force * tx, force * ty, force * tz, 1));
    }
}
