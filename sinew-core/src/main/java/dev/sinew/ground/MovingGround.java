package dev.sinew.ground;

import dev.sinew.InputException;
import dev.sinew.ground.internal.RigidMotion;
import dev.sinew.math.Rotations;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A lift, deck or turntable: another ground, moved as a rigid body, whose hits say how it moves. It belongs to one
 * thread at a time; the shape that it moves may be shared.
 */
public final class MovingGround implements Ground {
    private final Ground shape;
    private final RigidMotion motion = new RigidMotion();
    private final Vector3f point = new Vector3f();
    private final Vector3f vector = new Vector3f();

    /** Starts with {@code shape} where it is, at rest. */
    public MovingGround(Ground shape) {
        this.shape = shape;
    }

    /**
     * Puts the shape's origin at a position and rotation in the world. Call it every frame, before rigs are solved.
     *
     * @param dt the seconds that the move took; 0 puts it there at rest
     */
    public MovingGround moveTo(Vector3fc position, Quaternionfc rotation, float dt) {
        if (!(position.isFinite() && rotation.isFinite() && dt >= 0 && Float.isFinite(dt))) {
            throw new InputException("a moving ground needs a finite position and rotation, and a dt of 0 or more");
        }
        motion.moveTo(position, rotation, dt);
        return this;
    }

    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        Rotations.unrotate(motion.rotation, origin.sub(motion.position, point), point);
        if (!shape.raycast(point, Rotations.unrotate(motion.rotation, direction, vector), maxDistance, layers, dest)) {
            return false;
        }
        Rotations.rotate(motion.rotation, dest.normal(), vector);
        motion.addTo(dest.set(dest.distance(), vector.x, vector.y, vector.z), origin, direction);
        return true;
    }
}
