package dev.sinew.ground;

import dev.sinew.InputException;
import dev.sinew.math.Rotations;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * A lift, deck or turntable: another ground, moved as a rigid body, whose hits say how it moves. It belongs to one
 * thread at a time; the shape that it moves may be shared.
 */
public final class MovingGround implements Ground {
    private final Ground shape;
    private final Vector3f position = new Vector3f();
    private final Quaternionf rotation = new Quaternionf();
    private final Vector3f velocity = new Vector3f();
    private final Vector3f spin = new Vector3f();

    private final Vector3f point = new Vector3f();
    private final Vector3f vector = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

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
        float perSecond = dt > 0 ? 1 / dt : 0;
        position.sub(this.position, velocity).mul(perSecond);
        this.position.set(position);
        this.rotation.conjugate(turn);
        turn.premul(Rotations.normalize(this.rotation.set(rotation)));
        Rotations.toVector(turn, spin).mul(perSecond);
        // The origin's mean velocity is a chord of the arc that a steady spin gives; this is the tangent at its end.
        velocity.fma(dt / 2, spin.cross(velocity, vector));
        return this;
    }

    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        Rotations.unrotate(rotation, origin.sub(position, point), point);
        if (!shape.raycast(point, Rotations.unrotate(rotation, direction, vector), maxDistance, layers, dest)) {
            return false;
        }
        origin.sub(position, point).fma(dest.distance(), direction);
        Rotations.rotate(rotation, dest.normal(), vector);
        dest.set(dest.distance(), vector.x, vector.y, vector.z)
                .moving(spin.cross(point, point).add(velocity), spin);
        return true;
    }
}
