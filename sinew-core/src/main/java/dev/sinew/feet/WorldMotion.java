package dev.sinew.feet;

import dev.sinew.math.StateVisitor;
import dev.sinew.rig.Placement;
import org.joml.Matrix4fc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Tells how far a point of the character has moved through the world, with no loss far from the world's origin. */
final class WorldMotion {
    // In the world: the character's origin, and from there to the point.
    private final Vector3f origin = new Vector3f();
    private final Vector3f arm = new Vector3f();

    /** The way from the last point to a model-space point, along model axes, without moving on. */
    Vector3f wayTo(Placement placement, Vector3fc point, Vector3f dest) {
        Matrix4fc toWorld = placement.matrix();
        placement.vectorToWorld(point, dest).sub(arm);
        dest.add(toWorld.m30() - origin.x, toWorld.m31() - origin.y, toWorld.m32() - origin.z);
        return placement.vectorToModel(dest, dest);
    }

    /** Moves on to a model-space point, and gives the way from the last one, along model axes. */
    Vector3f moveTo(Placement placement, Vector3fc point, Vector3f dest) {
        float x = origin.x, y = origin.y, z = origin.z;
        float armX = arm.x, armY = arm.y, armZ = arm.z;
        placement.vectorToWorld(point, arm);
        placement.matrix().getTranslation(origin).sub(x, y, z, dest).add(arm.x - armX, arm.y - armY, arm.z - armZ);
        return placement.vectorToModel(dest, dest);
    }

    void visitState(StateVisitor visitor) {
        visitor.vector(origin);
        visitor.vector(arm);
    }
}
