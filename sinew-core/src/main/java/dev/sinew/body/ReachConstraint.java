package dev.sinew.body;

import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;

/** What an effector asks of the trunk: that a node be within a range of distances of a goal, its anchor, in body space. */
final class ReachConstraint {
    final ResolvedEffector effector;
    final int node;
    /** The hardest that it can drag. Of two that conflict, the one with more force wins. */
    final float maxForce;

    final Vector3f anchor = new Vector3f();
    /** Both are 0 for an effector on the trunk itself. */
    float minDistance, maxDistance;
    /** From 0 to 1. */
    float strength;
    /** From the effector's part to the anchor, as the pose came in. */
    final Vector3f displacement = new Vector3f();

    /** As of {@link #measure}: from the node to the anchor, and how far that is. */
    final Vector3f toAnchor = new Vector3f();

    float distance;

    ReachConstraint(ResolvedEffector effector, int node, float maxForce) {
        this.effector = effector;
        this.node = node;
        this.maxForce = maxForce;
    }

    /** Anchors it at the effector's goal, brought nearer by the share of the excess that the effector does not pull for. */
    void set(TrunkModel trunk, float minDistance, float maxDistance, float strength) {
        this.minDistance = minDistance;
        this.maxDistance = maxDistance;
        this.strength = strength;
        trunk.toBody(effector.position, anchor);
        if (effector.pull < 1 && measure(trunk) > 0 && Vectors.normalize(toAnchor)) {
            float reached = Scalars.clamp(distance, minDistance, maxDistance);
            trunk.positions[node].fma(Scalars.lerp(reached, distance, effector.pull), toAnchor, anchor);
        }
        anchor.sub(trunk.toBody(effector.start, displacement), displacement);
    }

    /** How far the node is out of range. */
    float measure(TrunkModel trunk) {
        distance = anchor.sub(trunk.positions[node], toAnchor).length();
        return excess();
    }

    float excess() {
        return Math.max(0, Math.max(distance - maxDistance, minDistance - distance));
    }
}
