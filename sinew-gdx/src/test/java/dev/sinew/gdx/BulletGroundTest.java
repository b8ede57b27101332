package dev.sinew.gdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.physics.bullet.Bullet;
import com.badlogic.gdx.physics.bullet.collision.Collision;
import com.badlogic.gdx.physics.bullet.collision.btBoxShape;
import com.badlogic.gdx.physics.bullet.collision.btCollisionDispatcher;
import com.badlogic.gdx.physics.bullet.collision.btCollisionObject;
import com.badlogic.gdx.physics.bullet.collision.btDbvtBroadphase;
import com.badlogic.gdx.physics.bullet.collision.btDefaultCollisionConfiguration;
import com.badlogic.gdx.physics.bullet.collision.btGhostObject;
import com.badlogic.gdx.physics.bullet.dynamics.btDiscreteDynamicsWorld;
import com.badlogic.gdx.physics.bullet.dynamics.btRigidBody;
import com.badlogic.gdx.physics.bullet.dynamics.btSequentialImpulseConstraintSolver;
import com.badlogic.gdx.utils.Disposable;
import dev.sinew.feet.FootPlacement;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import dev.sinew.testing.Garbage;
import java.util.ArrayDeque;
import java.util.Deque;
import org.joml.Vector3f;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class BulletGroundTest {
    private static final Vector3f DOWN = new Vector3f(0, -1, 0);

    private final Deque<Disposable> owned = new ArrayDeque<>();
    private final btDefaultCollisionConfiguration configuration = own(new btDefaultCollisionConfiguration());
    private final btDiscreteDynamicsWorld world = new btDiscreteDynamicsWorld(
            own(new btCollisionDispatcher(configuration)),
            own(new btDbvtBroadphase()),
            own(new btSequentialImpulseConstraintSolver()),
            configuration);
    private final BulletGround ground = own(new BulletGround(world));
    private final GroundHit hit = new GroundHit();
    private final Vector3f origin = new Vector3f();

    @BeforeAll
    static void loadBullet() {
        Headless.start();
        Bullet.init();
    }

    @AfterEach
    void dispose() {
        world.dispose();
        owned.forEach(Disposable::dispose);
    }

    private <T extends Disposable> T own(T thing) {
        owned.push(thing);
        return thing;
    }

    /** With its top at this height. */
    private btRigidBody slab(float top, float mass, int layer) {
        btRigidBody slab = own(new btRigidBody(
                mass, null, own(new btBoxShape(new Vector3(4, top, 4))), new Vector3(mass, mass, mass)));
        world.addRigidBody(slab, 1 << layer, -1);
        return slab;
    }

    private float height(float x, int layers) {
        return ground.raycast(origin.set(x, 3, 0), DOWN, 5, layers, hit) ? 3 - hit.distance() : Float.NaN;
    }

    @Test
    void findsATiltedBoxWhereGeometryPutsIt() {
        slab(0.5f, 0, 0).setWorldTransform(new Matrix4().rotateRad(Vector3.Z, 0.3f));
        world.updateAabbs();
        assertThat(height(1, Ground.ALL_LAYERS))
                .isCloseTo((float) (0.5 / Math.cos(0.3) + Math.tan(0.3)), within(2e-3f));
        assertThat(hit.normal().distance((float) -Math.sin(0.3), (float) Math.cos(0.3), 0))
                .isLessThan(0.02f);
        assertThat(height(9, Ground.ALL_LAYERS)).isNaN();
    }

    @Test
    void passesThroughTriggersWhatIsIgnoredAndOtherLayers() {
        slab(0.1f, 0, 0);
        slab(0.5f, 0, 20);
        slab(1, 0, 0).setCollisionFlags(btCollisionObject.CollisionFlags.CF_NO_CONTACT_RESPONSE);
        ground.ignore(slab(1.5f, 0, 0));
        btGhostObject trigger = own(new btGhostObject());
        trigger.setCollisionShape(own(new btBoxShape(new Vector3(2, 2, 2))));
        world.addCollisionObject(trigger);
        assertThat(height(0, Ground.ALL_LAYERS)).isCloseTo(0.5f, within(2e-3f));
        assertThat(height(0, 1)).isCloseTo(0.1f, within(2e-3f));
        assertThat(height(0, 1 << 20)).isCloseTo(0.5f, within(2e-3f));
    }

    @Test
    void aHitSaysHowADynamicBodyMovesAndMakesNoGarbage() {
        btRigidBody raft = slab(0.1f, 100, 0);
        raft.setLinearVelocity(new Vector3(0.3f, 0, 0));
        raft.setAngularVelocity(new Vector3(0, 0.5f, 0));
        height(2, Ground.ALL_LAYERS);
        assertThat(hit.velocity().distance(0.3f, 0, -2 * 0.5f)).isLessThan(1e-4f);
        assertThat(Garbage.bytes(200, frame -> height(2, Ground.ALL_LAYERS))).isZero();
    }

    @Test
    void lockedFeetStandOnAKinematicBodyAndRideIt() {
        btRigidBody deck = slab(0.1f, 0, 0);
        deck.setCollisionFlags(btCollisionObject.CollisionFlags.CF_KINEMATIC_OBJECT);
        deck.setActivationState(Collision.DISABLE_DEACTIVATION);
        ModelInstance character = new ModelInstance(Headless.mannequin());
        Vector3 planted = Headless.drawnAt(character, "leftFoot").add(0, 0.1f, 0);
        IkController ik = new IkController(character);
        ik.rig().ground(ground).add(FootPlacement.of(ik.body()).lock(true));
        for (int frame = 0; frame < 120; frame++) {
            character.transform.translate(frame < 30 ? 0 : 0.1f * Headless.DT, 0, 0);
            deck.setWorldTransform(character.transform);
            world.stepSimulation(Headless.DT, 0);
            ik.update(Headless.DT);
        }
        assertThat(Headless.drawnAt(character, "leftFoot").dst(planted.mul(character.transform)))
                .isLessThan(3e-3f);
    }
}
