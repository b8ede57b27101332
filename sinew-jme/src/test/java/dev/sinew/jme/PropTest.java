package dev.sinew.jme;

import static dev.sinew.jme.Scenes.composer;
import static dev.sinew.jme.Scenes.drawnAt;
import static dev.sinew.jme.Scenes.nodeAt;
import static dev.sinew.jme.Scenes.sceneOf;
import static dev.sinew.jme.Scenes.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.sinew.InputException;
import org.junit.jupiter.api.Test;

class PropTest {
    private final Spatial model = Scenes.mannequin();
    private final Node enemy = nodeAt("enemy", 2, 2, 9), rifle = new Node("rifle"), scene = sceneOf(enemy, model);
    private final IkControl ik = IkControl.addTo(model, Scenes.rig("""
            { "targets": {
                "enemy": {},
                "rifle": { "parent": "upperChest", "axes": "reference", "position": [0, 0, 0.25] },
                "foregrip": { "parent": "rifle", "position": [0, 0, 0.1] } },
              "components": [
                { "type": "aim", "bone": "upperChest", "bones": 3, "indirect": "rifle", "target": "enemy" },
                { "type": "limb", "tip": "rightHand", "target": "rifle" },
                { "type": "limb", "tip": "leftHand", "target": "foregrip" }] }
            """));

    PropTest() {
        model.setName("hero");
        ik.bind("enemy", enemy);
        ik.attach("rifle", rifle);
    }

    private static void assertHeldWhileWalking(Node level) {
        Node hero = (Node) level.getChild("hero");
        composer(hero).setCurrentAction("walk");
        Spatial held = hero.getChild("rifle");
        for (int frame = 0; frame < 30; frame++) {
            hero.move(0, 0.02f, 0.04f).rotate(0, 0.01f, 0).scale(1.005f);
            step(level, 1);
            assertThat(held.getWorldTranslation().distance(drawnAt(hero, "rightHand")))
                    .isLessThan(5e-4f);
            assertThat(held.localToWorld(new Vector3f(0, 0, 0.1f), null).distance(drawnAt(hero, "leftHand")))
                    .isLessThan(5e-4f);
        }
    }

    @Test
    void isInBothHandsInTheSameFrame() {
        assertHeldWhileWalking(scene);
    }

    @Test
    void aCloneAndALoadedSceneHoldTheirOwn() {
        step(scene, 1);
        Vector3f before = rifle.getWorldTranslation().clone();
        assertHeldWhileWalking((Node) scene.clone());
        assertHeldWhileWalking(sceneOf(BinaryExporter.saveAndLoad(new DesktopAssetManager(true), scene)));
        assertThat(rifle.getWorldTranslation()).isEqualTo(before);
    }

    @Test
    void stopsFollowingWhenItIsGivenAnotherParent() {
        step(scene, 1);
        scene.attachChild(rifle);
        rifle.setLocalTranslation(1, 2, 3);
        step(scene, 1);
        assertThat(rifle.getWorldTranslation()).isEqualTo(new Vector3f(1, 2, 3));
    }

    @Test
    void anUnknownTargetIsNamedAndTheSpatialStaysWhereItWas() {
        assertThatThrownBy(() -> ik.attach("rifel", enemy))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("rifel");
        assertThat(enemy.getParent()).isSameAs(scene);
    }
}
