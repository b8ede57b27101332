package dev.sinew.jme;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.collision.CollisionResults;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Box;
import com.jme3.scene.shape.Sphere;
import dev.sinew.feet.FootPlacement;
import dev.sinew.ground.Ground;
import dev.sinew.ground.GroundHit;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SceneGroundTest {
    private static final org.joml.Vector3f DOWN = new org.joml.Vector3f(0, -1, 0);

    private final GroundHit hit = new GroundHit();

    @Test
    void agreesWithTheEnginesCollisionOnMovedTurnedAndScaledMeshes() {
        Geometry rock = new Geometry("rock", new Sphere(12, 12, 1)), slab = new Geometry("slab", new Box(4, 0.2f, 4));
        Node scene = Scenes.sceneOf(
                Scenes.sceneOf(rock.scale(2, 0.5f, 1).rotate(0.3f, 0.5f, 0)).move(0.5f, 0, 0), slab);
        SceneGround ground = new SceneGround(scene);
        Random random = new Random(1);
        for (int i = 0; i < 100; i++) {
            rock.rotate(0, 0.05f, 0);
            scene.updateGeometricState();
            Vector3f from = new Vector3f(4 * random.nextFloat() - 2, 3, 4 * random.nextFloat() - 2);
            CollisionResults expected = new CollisionResults();
            scene.collideWith(new Ray(from, new Vector3f(0, -1, 0)), expected);
            assertThat(ground.raycast(Convert.toJoml(from, new org.joml.Vector3f()), DOWN, 5, Ground.ALL_LAYERS, hit))
                    .isTrue();
            assertThat(hit.distance()).isCloseTo(expected.getClosestCollision().getDistance(), within(1e-4f));
            assertThat(Convert.toJme(hit.normal(), new Vector3f())
                            .distance(expected.getClosestCollision().getContactNormal()))
                    .isLessThan(1e-3f);
        }
    }

    @Test
    void passesThroughCharactersWhatTheyCarryAndWhatIsIgnored() {
        Spatial model = Scenes.mannequin();
        Scenes.attachment(model, "head").attachChild(new Geometry("hat", new Box(0.3f, 0.1f, 0.3f)));
        Geometry floor = new Geometry("floor", new Box(4, 0.1f, 4)), water = new Geometry("water", new Box(4, 0.3f, 4));
        Node scene = Scenes.sceneOf(model, floor, water);
        SceneGround ground = new SceneGround(scene).ignore(water);
        IkControl ik = IkControl.addTo(model);
        Scenes.step(scene, 1);
        float sole = Scenes.drawnAt(model, "leftFoot").y;
        ik.rig().ground(ground).add(FootPlacement.of(ik.body()));
        Scenes.step(scene, 1);
        assertThat(Scenes.drawnAt(model, "leftFoot").y).isCloseTo(sole + 0.1f, within(1e-3f));
        assertThat(ground.raycast(new org.joml.Vector3f(0, 3, 0), DOWN, 5, Ground.ALL_LAYERS, hit))
                .isTrue();
        assertThat(hit.distance()).isCloseTo(2.9f, within(1e-5f));
        assertThat(ground.raycast(new org.joml.Vector3f(0, 3, 0), DOWN, 2.8f, Ground.ALL_LAYERS, hit))
                .isFalse();
    }
}
