package dev.sinew.legs.contact;

import dev.sinew.legs.Legs;
import dev.sinew.skeleton.Pose;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Model space turned so that Y is up, and measured in leg lengths. */
public final class BodySpace {
    private final Vector3fc x;
    private final Vector3fc y;
    private final Vector3fc z;
    private final float leg;

    public BodySpace(Legs legs) {
        x = legs.axes.left();
        y = legs.axes.up();
        z = legs.axes.forward();
        leg = legs.length;
    }

    public Vector3f fromModel(Vector3fc model) {
        return new Vector3f(model.dot(x), model.dot(y), model.dot(z)).div(leg);
    }

    public Vector3f toModel(Vector3fc point) {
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
