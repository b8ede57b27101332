package dev.sinew.spring;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.shape.parts.Capsule;
import dev.sinew.shape.parts.PosedCapsule;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;

/** One capsule of the body's shape. */
final class BodyCollider extends Collider {
    final PosedCapsule posed;
    private final Capsule capsule;

    BodyCollider(Humanoid body, Pose reference, Capsule capsule) {
        this.capsule = capsule;
        posed = new PosedCapsule(body, reference, capsule);
    }

    @Override
    void place(Pose pose) {
        posed.moveTo(pose);
        pose.pointToModel(posed.joint, capsule.start(), start);
        pose.pointToModel(posed.joint, capsule.end(), end);
        reach = posed.reach();
    }

    @Override
    float distance(Vector3f offset, float along, float within, Vector3f normal) {
        return posed.distance(offset.fma(1 - along, start).fma(along, end), within, normal);
    }
}
