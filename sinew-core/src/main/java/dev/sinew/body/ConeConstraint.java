package dev.sinew.body;

import dev.sinew.math.Rotations;
import dev.sinew.math.Scalars;
import dev.sinew.math.Trig;
import dev.sinew.math.Vectors;
import dev.sinew.solver.Limits;
import dev.sinew.solver.limit.FittedLimit;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * The limit of a hip or shoulder as a constraint of {@link PullSolver}, in body space: the trunk turns until the goal
 * lies in a direction that the limb can take.
 */
final class ConeConstraint {
    /**
     * The share of the angle between the upper bone and the limb's line that counts as reach beyond the cone. All of it
     * would need the elbow or knee on the best side, where the limit on twist may not let it be.
     */
    private static final float BEND_SHARE = 0.5f;
    /** In radians: how far inside its cone a limb is brought. */
    private static final float MARGIN = 0.05f;
    /** The sine of the angle from the cone's very back within which it fades out, as there is no side to turn to. */
    private static final float BEHIND = 0.4f;

    /** In leg lengths: how far inside its cone a goal still counts. Further in, it has no {@link #direction}. */
    static final float NEAR = 0.1f;

    final ReachConstraint tip;
    /** As of {@link #measure}: the limb's end if it pointed at the goal, the way that the cone is to move there, and how far. */
    final Vector3f point = new Vector3f(), direction = new Vector3f();

    float excess;

    private final @Nullable FittedLimit limit;
    private final TrunkModel trunk;
    private float upper, lower, tolerated;
    private final Vector3f line = new Vector3f();

    ConeConstraint(TrunkModel trunk, ReachConstraint tip, Limits limits) {
        this.trunk = trunk;
        this.tip = tip;
        FittedLimit fitted = limits.fitted(trunk.joints[tip.node]);
        limit = fitted != null && fitted.hasCone && !fitted.isHinge ? fitted : null;
    }

    void setBones(float upper, float lower) {
        this.upper = upper;
        this.lower = lower;
    }

    /** Follows {@link TrunkModel#articulate}. A limb that comes in beyond its cone may stay that far beyond. */
    void begin() {
        excess = 0;
        if (limit != null && tip.strength > 0) {
            tip.anchor.sub(tip.displacement, line).sub(trunk.positions[tip.node]);
            tolerated = Math.max(0, beyond(limit));
        }
    }

    /** How far the goal is outside, by how hard it pulls. It is negative inside. */
    float measure() {
        if (limit == null || !(strength() > 0)) {
            excess = Float.NEGATIVE_INFINITY;
            return 0;
        }
        float lever = Math.min(tip.anchor.sub(trunk.positions[tip.node], line).length(), upper + lower);
        point.set(trunk.positions[tip.node]).fma(lever / Math.max(line.length(), 1e-9f), line);
        excess = (beyond(limit) - tolerated) * lever;
        if (excess <= -NEAR) {
            return excess * strength();
        }
        float sine = Vector3f.length(line.x, 0, line.z), clear = line.y < 0 ? Scalars.smoothstep(0, BEHIND, sine) : 1;
        // Away from the cone's middle, at right angles to the line.
        direction.set(line.x * line.y, -sine * sine, line.z * line.y).div(Math.max(sine, 1e-6f));
        trunk.fromParent(tip.node, Rotations.rotate(limit.before, direction, direction));
        excess *= excess > 0 ? clear : 1;
        return excess * strength();
    }

    /** A pinned foot holds its place with no pull. */
    float strength() {
        return tip.strength * Scalars.lerp(1, tip.effector.pull, tip.effector.targeted);
    }

    /** In radians, for {@link #line}, which it leaves as a unit vector in the limit's frame. */
    private float beyond(FittedLimit cone) {
        float distance = Math.min(line.length(), upper + lower);
        Rotations.unrotate(cone.before, trunk.toParent(tip.node, line), line);
        if (!Vectors.normalize(line) || !(upper * distance > 1e-9f)) {
            line.set(0, 1, 0);
            return -Trig.PI;
        }
        // The bend opens as a square root from full stretch, which no step could follow; its square does not.
        float cosine = (upper * upper + distance * distance - lower * lower) / (2 * upper * distance);
        float bend = Trig.PI / 2 * Scalars.clamp(2 * (1 - cosine), 0, 1);
        return Trig.acos(line.y) - cone.coneToward(line.z, -line.x) - BEND_SHARE * bend + MARGIN;
    }
}
