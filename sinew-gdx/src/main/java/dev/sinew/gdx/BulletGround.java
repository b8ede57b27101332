package dev.sinew.gdx;

import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.physics.bullet.collision.AllHitsRayResultCallback;
import com.badlogic.gdx.physics.bullet.collision.btCollisionObject;
import com.badlogic.gdx.physics.bullet.collision.btCollisionObject.CollisionFlags;
import com.badlogic.gdx.physics.bullet.collision.btCollisionObjectConstArray;
import com.badlogic.gdx.physics.bullet.collision.btCollisionWorld;
import com.badlogic.gdx.physics.bullet.collision.btGhostObject;
import com.badlogic.gdx.physics.bullet.dynamics.btRigidBody;
import com.badlogic.gdx.physics.bullet.linearmath.btScalarArray;
import com.badlogic.gdx.physics.bullet.linearmath.btVector3Array;
import com.badlogic.gdx.utils.Disposable;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.ground.internal.RigidMotion;
import java.util.Map;
import java.util.WeakHashMap;
import org.joml.Vector3fc;

/**
 * The colliders of a Bullet world as ground. It passes through ghosts, character objects and bodies with no contact
 * response. The bits of a collider's filter group are its layers. A hit on a rigid body says how that moves, so planted
 * feet ride it.
 *
 * <p>The program supplies gdx-bullet. Rays allocate nothing, and must be cast on the thread that uses Bullet.
 */
public final class BulletGround implements Ground, Disposable {
    /** In world units. Bullet takes a segment, and gives a hit as a share of its length. */
    private static final float LONGEST_RAY = 1e4f;

    private static final int NOT_GROUND = CollisionFlags.CF_NO_CONTACT_RESPONSE | CollisionFlags.CF_CHARACTER_OBJECT;

    private final btCollisionWorld world;
    private final Map<btCollisionObject, Boolean> ignored = new WeakHashMap<>();
    private final Vector3 from = new Vector3();
    private final Vector3 to = new Vector3();
    private final AllHitsRayResultCallback hits = new AllHitsRayResultCallback(from, to);
    private final btCollisionObjectConstArray colliders = hits.getCollisionObjects();
    private final btScalarArray shares = hits.getHitFractions();
    private final btVector3Array normals = hits.getHitNormalWorld();
    private final btVector3Array points = hits.getHitPointWorld();
    private final RigidMotion motion = new RigidMotion();

    /** The ground of a world, which stays the program's to dispose of. {@code Bullet.init()} must have been called. */
    public BulletGround(btCollisionWorld world) {
        this.world = world;
    }

    /** Leaves out a collider, such as the rigid body that moves a character. */
    public BulletGround ignore(btCollisionObject collider) {
        ignored.put(collider, true);
        return this;
    }

    @Override
    public boolean raycast(Vector3fc origin, Vector3fc direction, float maxDistance, int layers, GroundHit dest) {
        if (hits.isDisposed()) {
            throw new IllegalStateException("this BulletGround has been disposed of");
        }
        float length = Math.min(maxDistance, LONGEST_RAY);
        if (!(length > 0 && origin.isFinite() && direction.isFinite())) {
            return false;
        }
        Convert.toGdx(direction, to).scl(length).add(Convert.toGdx(origin, from));
        findAll(layers);
        int nearest = -1;
        for (int i = 0; i < colliders.size(); i++) {
            if ((nearest < 0 || shares.atConst(i) < shares.atConst(nearest)) && counts(colliders.atConst(i))) {
                nearest = i;
            }
        }
        if (nearest < 0) {
            return false;
        }
        Vector3 normal = normals.atConst(nearest);
        dest.set(shares.atConst(nearest) * length, normal.x, normal.y, normal.z);
        if (colliders.atConst(nearest) instanceof btRigidBody body) {
            Convert.toJoml(body.getCenterOfMassPosition(), motion.position);
            Convert.toJoml(body.getLinearVelocity(), motion.velocity);
            Convert.toJoml(body.getAngularVelocity(), motion.spin);
            motion.addTo(dest, origin, direction);
        }
        return true;
    }

    /** Frees the native memory of the ray test. */
    @Override
    public void dispose() {
        hits.dispose();
    }

    private void findAll(int layers) {
        colliders.resizeNoInitialize(0);
        shares.resizeNoInitialize(0);
        normals.resizeNoInitialize(0);
        points.resizeNoInitialize(0);
        hits.setRayFromWorld(from);
        hits.setRayToWorld(to);
        hits.setCollisionFilterGroup(ALL_LAYERS);
        hits.setCollisionFilterMask(layers);
        world.rayTest(from, to, hits);
    }

    private boolean counts(btCollisionObject collider) {
        return (collider.getCollisionFlags() & NOT_GROUND) == 0
                && !(collider instanceof btGhostObject)
                && !ignored.containsKey(collider);
    }
}
