package dev.sinew.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.SkinningControl;
import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.animation.DynamicAnimControl;
import com.jme3.bullet.animation.RangeOfMotion;
import com.jme3.bullet.collision.PhysicsCollisionObject;
import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.control.BetterCharacterControl;
import com.jme3.bullet.control.RigidBodyControl;
import com.jme3.bullet.objects.PhysicsGhostObject;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.sinew.feet.FootPlacement;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, architectures = "amd64", disabledReason = "the tests have only this native library")
class MinieGroundTest {
    private final PhysicsSpace space = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);
    private final MinieGround ground = new MinieGround(space);
    private final GroundHit hit = new GroundHit();

    @BeforeAll
    static void loadBullet(@TempDir Path folder) throws IOException {
        try (InputStream library = MinieGroundTest.class.getResourceAsStream("/native/linux/x86_64/libbulletjme.so")) {
            Files.copy(library, folder.resolve("libbulletjme.so"));
        }
        System.load(folder.resolve("libbulletjme.so").toString());
    }

    /** With its top at this height. */
    private PhysicsRigidBody slab(float top, float mass) {
        PhysicsRigidBody slab = new PhysicsRigidBody(new BoxCollisionShape(4, top, 4), mass);
        space.add(slab);
        return slab;
    }

    private float height(float x, int layers) {
        return ground.raycast(new org.joml.Vector3f(x, 3, 0), new org.joml.Vector3f(0, -1, 0), 5, layers, hit)
                ? 3 - hit.distance()
                : Float.NaN;
    }

    @Test
    void findsATiltedBoxWhereGeometryPutsIt() {
        slab(0.5f, 0).setPhysicsRotation(new Quaternion().fromAngles(0, 0, 0.3f));
        space.update(Scenes.DT, 0);
        assertThat(height(1, Ground.ALL_LAYERS))
                .isCloseTo((float) (0.5 / Math.cos(0.3) + Math.tan(0.3)), within(2e-3f));
        assertThat(hit.normal().distance((float) -Math.sin(0.3), (float) Math.cos(0.3), 0))
                .isLessThan(0.02f);
        assertThat(height(9, Ground.ALL_LAYERS)).isNaN();
    }

    @Test
    void passesThroughTriggersWhatIsIgnoredAndOtherLayers() {
        slab(0.1f, 0);
        slab(0.5f, 0).setCollisionGroup(PhysicsCollisionObject.COLLISION_GROUP_03);
        slab(1, 0).setContactResponse(false);
        ground.ignore(slab(1.5f, 0));
        space.add(new PhysicsGhostObject(new BoxCollisionShape(2)));
        assertThat(height(0, Ground.ALL_LAYERS)).isCloseTo(0.5f, within(2e-3f));
        assertThat(height(0, 1)).isCloseTo(0.1f, within(2e-3f));
        assertThat(height(0, 1 << 2)).isCloseTo(0.5f, within(2e-3f));
    }

    @Test
    void passesThroughACharactersOwnBodyAndRagdoll() {
        slab(0.1f, 0);
        Spatial hero = Scenes.mannequin();
        IkControl.addTo(hero);
        RigidBodyControl box = new RigidBodyControl(new BoxCollisionShape(1), 1);
        hero.addControl(box);
        space.add(box);
        DynamicAnimControl ragdoll = new DynamicAnimControl();
        ragdoll.link("leftUpperLeg", 1, new RangeOfMotion(1));
        Scenes.control(hero, SkinningControl.class).getSpatial().addControl(ragdoll);
        ragdoll.setPhysicsSpace(space);
        Scenes.step(hero, 1);
        assertThat(space.rayTest(new Vector3f(0.1f, 3, 0), new Vector3f(0.1f, -2, 0)))
                .hasSizeGreaterThan(2);
        assertThat(height(0.1f, Ground.ALL_LAYERS)).isCloseTo(0.1f, within(2e-3f));
    }

    @Test
    void aHitSaysHowADynamicBodyMoves() {
        PhysicsRigidBody raft = slab(0.1f, 100);
        raft.setLinearVelocity(new Vector3f(0.3f, 0, 0));
        raft.setAngularVelocity(new Vector3f(0, 0.5f, 0));
        height(2, Ground.ALL_LAYERS);
        assertThat(hit.velocity().distance(0.3f, 0, -2 * 0.5f)).isLessThan(1e-4f);
    }

    @Test
    void aHitSaysHowAKinematicBodyMoves() {
        Node lift = new Node("lift"), scene = Scenes.sceneOf(lift);
        RigidBodyControl body = new RigidBodyControl(new BoxCollisionShape(4, 0.1f, 4), 1);
        body.setKinematic(true);
        lift.addControl(body);
        space.add(body);
        for (int frame = 0; frame < 4; frame++) {
            lift.move(0, 0.6f * Scenes.DT, 0);
            Scenes.step(scene, 1);
            space.update(Scenes.DT, 0);
            height(2, Ground.ALL_LAYERS);
        }
        assertThat(hit.velocity().distance(0, 0.6f, 0)).isLessThan(1e-3f);
    }

    @Test
    void feetStandOnAColliderAndNotOnTheCharactersCapsule() {
        Spatial model = Scenes.mannequin();
        Node player = Scenes.sceneOf(model), scene = Scenes.sceneOf(player);
        player.addControl(new BetterCharacterControl(0.3f, 1.8f, 80));
        space.add(player.getControl(BetterCharacterControl.class));
        slab(0.1f, 0);
        assertThat(height(0, Ground.ALL_LAYERS)).isCloseTo(0.1f, within(2e-3f));
        IkControl ik = IkControl.addTo(model);
        Scenes.step(scene, 1);
        float ankle = Scenes.drawnAt(model, "leftFoot").y;
        ik.rig().ground(ground).add(FootPlacement.of(ik.body()));
        Scenes.step(scene, 1);
        assertThat(Scenes.drawnAt(model, "leftFoot").y).isCloseTo(ankle + 0.1f, within(3e-3f));
    }
}
