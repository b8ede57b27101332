package dev.sinew.jme;

import static dev.sinew.jme.Scenes.drawnAt;
import static dev.sinew.jme.Scenes.sceneOf;
import static dev.sinew.jme.Scenes.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.sinew.feet.FootPlacement;
import dev.sinew.gaze.LookAt;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.Component;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Opens a file that release 0.2.0 saved, as every later release must: never write it again. It has the mannequin's
 * bones, standing on a floor at height 0.1, under water that is ignored and beside a hidden ramp on
 * layer 2. Its right hand holds the node "grip", and its left the node "fore" on the right hand, which it was half-way
 * through letting go of. It looks at the vector (2, 1.5, 3), wears "badge" 0.2 in front of its chest, and had a source.
 */
class StoredSceneTest {
    private static final float CLOSE = 5e-4f;

    private final Node level = (Node) new DesktopAssetManager(true).loadModel("dev/sinew/jme/release-0.2.0.j3o");
    private final Node scene = sceneOf(level);
    private final Spatial hero = level.getChild("hero");
    private final IkControl ik = IkControl.of(hero);

    @Test
    void theComponentsHaveTheirSettingsAndFades() {
        assertThat(ik.rig().components())
                .extracting(Component::type)
                .containsExactly("stride", "footPlacement", "limb", "limb", "lookAt", "handPose");
        assertThat(ik.rig().component("fingers", HandPose.class).shape()).isEqualTo(HandShape.GRIP);
        LimbIk support = ik.rig().component("support", LimbIk.class);
        assertThat(support.weight()).isCloseTo(0.5f, within(1e-3f));
        step(scene, 31);
        assertThat(ik.rig().component("feet", FootPlacement.class).isPlanted(0)).isTrue();
        assertThat(support.weight()).isZero();
    }

    @Test
    void targetsAndPropsFollowTheLoadedSpatials() {
        Spatial grip = level.getChild("grip").move(0, 0.1f, 0);
        ik.rig().component("support", LimbIk.class).grab(0);
        hero.move(0.05f, 0, 0);
        step(scene, 60);
        assertThat(drawnAt(hero, "rightHand").distance(grip.getWorldTranslation()))
                .isLessThan(CLOSE);
        assertThat(drawnAt(hero, "leftHand").distance(level.getChild("fore").getWorldTranslation()))
                .isLessThan(CLOSE);
        assertThat(level.getChild("badge").getWorldTranslation().distance(drawnAt(hero, "chest")))
                .isCloseTo(0.2f, within(CLOSE));
        assertThat(ik.rig().component("look", LookAt.class).status().reached()).isTrue();
        IkDebugView view = (IkDebugView) level.getChild("IK debug view");
        view.runControlRender(null, null);
        assertThat(view.getVertexCount()).isPositive();
    }

    @Test
    void theGroundsKeepTheirLayers() {
        step(scene, 1);
        Vector3f before = drawnAt(hero, "leftFoot");
        level.getChild("floor").move(0, 0.05f, 0);
        step(scene, 90);
        assertThat(drawnAt(hero, "leftFoot").y).isCloseTo(before.y + 0.05f, within(2e-3f));
        assertThat(ik.rig().component("feet", FootPlacement.class).ground())
                .isSameAs(ik.rig().ground());
        assertThat(Scenes.height(ik.rig().ground(), 3, 1)).isCloseTo(0.15f, within(1e-5f));
        assertThat(Scenes.height(ik.rig().ground(), 3, 1 << 2)).isCloseTo(0.5f, within(1e-5f));
    }

    @Test
    void whatItCouldNotHoldIsReported() {
        List<String> warnings = Scenes.warnings(() -> step(scene, 2));
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("hold: the source, what the target \"point\" followed.");
    }
}
