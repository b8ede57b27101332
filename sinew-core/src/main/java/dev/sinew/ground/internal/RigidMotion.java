package dev.sinew.ground.internal;

import dev.sinew.ground.GroundHit;
import dev.sinew.math.Rotations;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Where a rigid body is and how it moves, in world space. Nothing here allocates. For one thread at a time. */
public final class RigidMotion {
    public final Vector3f position = new Vector3f();
    public final Quaternionf rotation = new Quaternionf();
    /** Of the point at {@link #position}, in units a second. */
    public final Vector3f velocity = new Vector3f();
    /** In radians a second. */
    public final Vector3f spin = new Vector3f();

    private final Vector3f scratch = new Vector3f();
    private final Quaternionf turn = new Quaternionf();

    /** Takes the velocities from a move of {@code dt} seconds; 0 puts it there at rest. */
    public void moveTo(Vector3fc position, Quaternionfc rotation, float dt) {
        float perSecond = dt > 0 ? 1 / dt : 0;
        position.sub(this.position, velocity).mul(perSecond);
        this.position.set(position);
        this.rotation.conjugate(turn);
        turn.premul(Rotations.normalize(this.rotation.set(rotation)));
        Rotations.toVector(turn, spin).mul(perSecond);
        // The origin's mean velocity is a chord of the arc that a steady spin gives; this is the tangent at its end.
        velocity.fma(dt / 2, spin.cross(velocity, scratch));
    }

    /** Tells the hit of a ray on this body how the point that was hit moves. */
    public void addTo(GroundHit hit, Vector3fc origin, Vector3fc direction) {
        origin.sub(position, scratch).fma(hit.distance(), direction);
        hit.moving(spin.cross(scratch, scratch).add(velocity), spin);
    }
}
