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

    @Test
    void passesThroughWhatIsHiddenUnlessItHasALayer() {
        Node trigger = Scenes.sceneOf(new Geometry("trigger", new Box(1, 1, 1)));
        trigger.setCullHint(Spatial.CullHint.Always);
        SceneGround ground = new SceneGround(Scenes.sceneOf(trigger, new Geometry("floor", new Box(4, 0.1f, 4))));
        assertThat(height(ground, Ground.ALL_LAYERS)).isCloseTo(0.1f, within(1e-5f));
        assertThat(height(ground.layer(trigger, 0), Ground.ALL_LAYERS)).isCloseTo(1, within(1e-5f));
    }

    @Test
    void aSpatialWithALayerCountsUnderAHiddenNode() {
        Geometry ramp = new Geometry("ramp", new Box(1, 1, 1));
        Node unseen = Scenes.sceneOf(ramp, new Geometry("trigger", new Box(1, 2, 1)));
        unseen.setCullHint(Spatial.CullHint.Always);
        SceneGround ground = new SceneGround(Scenes.sceneOf(unseen)).layer(ramp, 0);
        assertThat(height(ground, Ground.ALL_LAYERS)).isCloseTo(1, within(1e-5f));
        assertThat(height(ground.ignore(unseen), Ground.ALL_LAYERS)).isNaN();
    }

    @Test
    void aSpatialHasItsOwnLayerOrElseItsParents() {
        Geometry crate = new Geometry("crate", new Box(1, 1, 1)), lid = new Geometry("lid", new Box(1, 2, 1));
        Node props = Scenes.sceneOf(crate, lid);
        SceneGround ground = new SceneGround(Scenes.sceneOf(props, new Geometry("floor", new Box(4, 0.1f, 4))))
                .layer(props, 3)
                .layer(lid, 31);
        assertThat(height(ground, 1)).isCloseTo(0.1f, within(1e-5f));
        assertThat(height(ground, 1 | 1 << 3)).isCloseTo(1, within(1e-5f));
        assertThat(height(ground, 1 << 31)).isCloseTo(2, within(1e-5f));
        assertThat(height(ground, 2)).isNaN();
    }

    @Test
    void aHitSaysHowASpatialMovesUntilItStops() {
        Node table = Scenes.sceneOf(new Geometry("top", new Box(4, 0.1f, 4)).move(0.5f, 0, 0));
        Node scene = Scenes.sceneOf(table);
        SceneGround ground = new SceneGround(scene);
        for (int frame = 0; frame < 4; frame++) {
            table.move(0, 0.6f * Scenes.DT, 0).rotate(0, 0.5f * Scenes.DT, 0);
            Scenes.step(scene, 1);
            ground.raycast(new org.joml.Vector3f(2, 3, 0), DOWN, 5, Ground.ALL_LAYERS, hit);
        }
        assertThat(hit.velocity().distance(0, 0.6f, -2 * 0.5f)).isLessThan(1e-3f);
        assertThat(hit.spin().distance(0, 0.5f, 0)).isLessThan(1e-3f);
        Scenes.step(scene, 1);
        height(ground, Ground.ALL_LAYERS);
        assertThat(hit.velocity().length() + hit.spin().length()).isZero();
    }

    @Test
    void lockedFeetRideAMovingSpatial() {
        Spatial model = Scenes.mannequin();
        Node deck = Scenes.sceneOf(new Geometry("deck", new Box(4, 0.1f, 4)).move(0, -0.1f, 0), model);
        Node scene = Scenes.sceneOf(deck);
        IkControl ik = IkControl.addTo(model);
        ik.rig().ground(new SceneGround(scene)).add(FootPlacement.of(ik.body()).lock(true));
        Scenes.step(scene, 30);
        Vector3f planted = deck.worldToLocal(Scenes.drawnAt(model, "leftFoot"), null);
        for (int frame = 0; frame < 90; frame++) {
            deck.move(0.1f * Scenes.DT, 0, 0).rotate(0, 0.2f * Scenes.DT, 0);
            Scenes.step(scene, 1);
            assertThat(deck.worldToLocal(Scenes.drawnAt(model, "leftFoot"), null)
                            .distance(planted))
                    .isLessThan(3e-3f);
        }
    }

    private float height(Ground ground, int layers) {
        return ground.raycast(new org.joml.Vector3f(0, 3, 0), DOWN, 5, layers, hit) ? 3 - hit.distance() : Float.NaN;
    }
}
