package dev.sinew.body;

import dev.sinew.math.Scalars;
import dev.sinew.math.Vectors;
import org.joml.Vector3f;

/** What an effector asks of the trunk: that a node be within a range of distances of an anchor, in body space. */
final class ReachConstraint {
    final ResolvedEffector pin;
    final int node;
    /** The hardest that it can drag. Of two that conflict, the one with more force has its way. */
    final float force;

    final Vector3f anchor = new Vector3f();
    /** Both are 0 for an effector on the trunk itself. */
    float nearest, farthest;
    /** From 0 to 1. */
    float strength;
    /** From the effector's part to the anchor, as the pose came in. */
    final Vector3f travel = new Vector3f();

    /** As of {@link #measure}: from the node to the anchor, and how far that is. */
    final Vector3f line = new Vector3f();

    float distance;

    ReachConstraint(ResolvedEffector pin, int node, float force) {
        this.pin = pin;
        this.node = node;
        this.force = force;
    }

    /** Ties it to the pin's goal, less the share of what is out of range that the pin does not pull for. */
    void tie(TrunkModel trunk, float nearest, float farthest, float strength) {
        this.nearest = nearest;
        this.farthest = farthest;
        this.strength = strength;
        trunk.toBody(pin.position, anchor);
        if (pin.pull < 1 && measure(trunk) > 0 && Vectors.normalize(line)) {
            float reached = Scalars.clamp(distance, nearest, farthest);
            trunk.at[node].fma(Scalars.lerp(reached, distance, pin.pull), line, anchor);
        }
        anchor.sub(trunk.toBody(pin.start, travel), travel);
    }

    /** How far the node is out of range. */
    float measure(TrunkModel trunk) {
        distance = anchor.sub(trunk.at[node], line).length();
        return excess();
    }

    float excess() {
        return Math.max(0, Math.max(distance - farthest, nearest - distance));
    }
}
