package dev.sinew.jme;

import com.jme3.bullet.CollisionSpace;
import com.jme3.bullet.animation.PhysicsLink;
import com.jme3.bullet.collision.PhysicsCollisionObject;
import com.jme3.bullet.collision.PhysicsRayTestResult;
import com.jme3.bullet.control.BetterCharacterControl;
import com.jme3.bullet.objects.PhysicsCharacter;
import com.jme3.bullet.objects.PhysicsGhostObject;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.ground.internal.RigidMotion;
import dev.sinew.ground.internal.WatchedMotion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * The colliders of a Minie physics space as ground. It passes through ghosts, bodies with no contact response, the
 * capsules of character controls, ragdolls, and the body of a model that has an {@link IkControl}.
 * Collision group 1 is layer 0, group 2 is layer 1, and so on. Planted feet ride a
 * dynamic body, and a kinematic one that follows a spatial.
 *
 * <p>The program supplies Minie, which allocates a result for each hit. Cast no rays while the space is being stepped.
 */
public final class MinieGround implements Ground {
    /** In world units. Bullet takes a segment, and gives a hit as a share of its length. */
    private static final float LONGEST_RAY = 1e4f;

    private final CollisionSpace space;
    private final Map<PhysicsCollisionObject, Boolean> ignored = new WeakHashMap<>();
    private final Map<Spatial, WatchedMotion> kinematic = new WeakHashMap<>();
    private final List<PhysicsRayTestResult> results = new ArrayList<>();
    private final RigidMotion motion = new RigidMotion();
    private final Vector3f from = new Vector3f();
    private final Vector3f to = new Vector3f();
    private final Vector3f vector = new Vector3f();

    /** The ground of a space, such as {@code bulletAppState.getPhysicsSpace()}. */
    public MinieGround(CollisionSpace space) {
        this.space = space;
    }

    /** Leaves out a collider, such as a prop that the character carries. */
    public MinieGround ignore(PhysicsCollisionObject collider) {
        ignored.put(collider, true);
        return this;
    }

    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        float length = Math.min(maxDistance, LONGEST_RAY);
        if (!(length > 0 && origin.isFinite() && direction.isFinite())) {
            return false;
        }
        Convert.toJme(direction, to).multLocal(length).addLocal(Convert.toJme(origin, from));
        PhysicsRayTestResult nearest = null;
        for (PhysicsRayTestResult result : space.rayTestRaw(from, to, results)) {
            if ((nearest == null || result.getHitFraction() < nearest.getHitFraction())
                    && counts(result.getCollisionObject(), layers)) {
                nearest = result;
            }
        }
        if (nearest == null) {
            return false;
        }
        // In spite of its name, this is in world space.
        nearest.getHitNormalLocal(vector);
        dest.set(nearest.getHitFraction() * length, vector.x, vector.y, vector.z);
        if (nearest.getCollisionObject() instanceof PhysicsRigidBody body) {
            addMotion(body, origin, direction, dest);
        }
        return true;
    }

    private boolean counts(PhysicsCollisionObject collider, int layers) {
        return (collider.getCollisionGroup() & layers) != 0
                && collider.isContactResponse()
                && !(collider instanceof PhysicsGhostObject || collider instanceof PhysicsCharacter)
                && !isCharacter(collider.getUserObject())
                && !ignored.containsKey(collider);
    }

    private static boolean isCharacter(@Nullable Object owner) {
        return owner instanceof PhysicsLink
                || (owner instanceof Spatial spatial
                        && (spatial.getControl(BetterCharacterControl.class) != null
                                || spatial.getControl(UndoControl.class) != null));
    }

    private void addMotion(PhysicsRigidBody body, Vector3fc origin, Vector3fc direction, GroundHit dest) {
        if (body.isDynamic()) {
            Convert.toJoml(body.getPhysicsLocation(vector), motion.position);
            Convert.toJoml(body.getLinearVelocity(vector), motion.velocity);
            Convert.toJoml(body.getAngularVelocity(vector), motion.spin);
            motion.addTo(dest, origin, direction);
        } else if (body.isKinematic() && body.getUserObject() instanceof Spatial spatial) {
            // Minie gives velocities only for dynamic bodies.
            WatchedMotion watched = kinematic.computeIfAbsent(spatial, unused -> new WatchedMotion());
            watched.see(
                    Convert.toJoml(spatial.getWorldTranslation(), motion.position),
                    Convert.toJoml(spatial.getWorldRotation(), motion.rotation),
                    SceneClock.of(spatial).time);
            watched.addTo(dest, origin, direction);
        }
    }
}
