package dev.sinew.ground.internal;

import dev.sinew.ground.GroundHit;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3fc;

/** The motion of something in an engine's scene, worked out from where rays found it in one frame and the next. */
public final class WatchedMotion {
    private final RigidMotion motion = new RigidMotion();
    /** As the engine gave it, so that a body that has not moved is exactly at rest. */
    private final Quaternionf lastRotation = new Quaternionf();

    private double lastTime = Double.NaN;

    /** Notes where it is. Only the first look of a frame counts, since a later one may already see the next frame's place. */
    public void see(Vector3fc position, Quaternionfc rotation, double time) {
        if (time != lastTime) {
            boolean moved = !(motion.position.equals(position) && lastRotation.equals(rotation));
            motion.moveTo(position, rotation, moved && time > lastTime ? (float) (time - lastTime) : 0);
            lastRotation.set(rotation);
            lastTime = time;
        }
    }

    /** See {@link RigidMotion#addTo}. */
    public void addTo(GroundHit hit, Vector3fc origin, Vector3fc direction) {
        motion.addTo(hit, origin, direction);
    }
}
