package dev.sinew.motion;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Model space turned so that Y is up, and measured in leg lengths. */
final class BodySpace {
    private final Vector3fc x;
    private final Vector3fc y;
    private final Vector3fc z;
    private final float leg;

    BodySpace(Humanoid body) {
        y = body.up(new Vector3f());
        z = body.forward(new Vector3f());
        x = y.cross(z, new Vector3f());
        leg = body.legLength();
    }

    Vector3f fromModel(Vector3fc model) {
        return new Vector3f(model.dot(x), model.dot(y), model.dot(z)).div(leg);
    }

    Vector3f toModel(Vector3fc point) {
        return new Vector3f()
                .fma(point.x(), x)
                .fma(point.y(), y)
                .fma(point.z(), z)
                .mul(leg);
    }

    Vector3f position(Pose pose, int joint) {
        return fromModel(pose.modelPosition(joint, new Vector3f()));
    }
}
