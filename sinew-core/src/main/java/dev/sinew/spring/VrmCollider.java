package dev.sinew.spring;

import dev.sinew.math.Orientation;
import dev.sinew.math.Vectors;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.SpringSet.ColliderKind;
import dev.sinew.skeleton.SpringSet.SpringCollider;
import org.joml.Vector3f;

/** A sphere, capsule or plane that came with the avatar. As in the specification, a joint's scale leaves its radius. */
final class VrmCollider extends Collider {
    private final SpringCollider shape;
    private final Vector3f planeNormal = new Vector3f();
    private final Orientation frame = new Orientation();

    VrmCollider(SpringCollider shape) {
        this.shape = shape;
        round = shape.kind() == ColliderKind.CAPSULE;
        reach = round ? shape.radius() : Float.POSITIVE_INFINITY;
    }

    @Override
    void place(Pose pose) {
        pose.pointToModel(shape.joint(), shape.start(), start);
        if (shape.kind() == ColliderKind.PLANE) {
            end.set(start);
            Vectors.normalize(pose.modelOrientation(shape.joint(), frame).toOuter(shape.end(), planeNormal));
        } else {
            pose.pointToModel(shape.joint(), shape.end(), end);
        }
    }

    @Override
    float distance(Vector3f offset, float along, float within, Vector3f normal) {
        if (shape.kind() == ColliderKind.PLANE) {
            return normal.set(planeNormal).dot(offset);
        }
        float length = offset.length();
        offset.mul(length > 0 ? -1 / length : 0, normal);
        return shape.radius() - length;
    }
}
