package dev.sinew.impulse;

import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Placement;
import dev.sinew.skeleton.Skeleton;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** One blow while it acts, in model space. */
final class Hit {
    /** What was struck; {@link Skeleton#NONE} once it has died away. */
    int joint = Skeleton.NONE;
    /** How far the blow alone would move that. */
    final Vector3f push = new Vector3f();
    /** In radians: how far it tips up the side that it comes from. */
    float climb;
    /** Seconds since it struck. */
    float age;

    void set(int joint, Vector3fc worldPush, float climb, Placement placement) {
        this.joint = joint;
        this.climb = climb;
        placement.vectorToModel(worldPush, push);
        age = 0;
    }

    void visitState(StateVisitor visitor, int jointCount) {
        int saved = visitor.integer(joint);
        joint = saved >= 0 && saved < jointCount ? saved : Skeleton.NONE;
        visitor.vector(push);
        climb = visitor.number(climb);
        age = visitor.number(age);
    }
}
