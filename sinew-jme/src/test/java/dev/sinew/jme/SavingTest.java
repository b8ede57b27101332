package dev.sinew.jme;

import static dev.sinew.jme.Scenes.attachment;
import static dev.sinew.jme.Scenes.drawnAt;
import static dev.sinew.jme.Scenes.nodeAt;
import static dev.sinew.jme.Scenes.sceneOf;
import static dev.sinew.jme.Scenes.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.shape.Box;
import com.jme3.util.BufferUtils;
import dev.sinew.feet.FootPlacement;
import dev.sinew.gaze.LookAt;
import dev.sinew.ground.Ground;
import dev.sinew.humanoid.Slot;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Parameter;
import dev.sinew.rig.Snapshots;
import dev.sinew.rig.Target;
import dev.sinew.solver.Limits;
import dev.sinew.testing.RealData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavingTest {
    private static final float CLOSE = 5e-4f;

    @TempDir
    Path folder;

    private final Spatial model = Scenes.mannequin();
    private final Node grip = nodeAt("grip", 0.25f, 1.3f, 0.3f);
    private final Node scene = sceneOf(grip, model);

    SavingTest() {
        model.setName("hero");
    }

    /** The asset manager gives a clone of what it read, and an importer gives that itself. */
    private Node saveAndLoad(Spatial spatial, boolean asAsset) throws IOException {
        if (!asAsset) {
            return (Node) BinaryExporter.saveAndLoad(new DesktopAssetManager(true), spatial);
        }
        Path file = folder.resolve("saved.j3o");
        new BinaryExporter().save(spatial, file.toFile());
        return (Node) Scenes.load(file);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLoadedSceneFollowsItsOwnTargetsAndGround(boolean asAsset) throws IOException {
        Geometry floor = new Geometry("floor", new Box(4, 0.1f, 4)), water = new Geometry("water", new Box(4, 0.3f, 4));
        scene.attachChild(floor);
        scene.attachChild(water);
        IkControl ik = IkControl.addTo(model);
        step(scene, 1);
        float ankle = drawnAt(model, "leftFoot").y;
        Node fore = nodeAt("fore", -0.1f, 0.05f, 0);
        attachment(model, "rightHand").attachChild(fore);
        ik.rig().ground(new SceneGround(scene).ignore(water)).add(FootPlacement.of(ik.body()));
        ik.rig().add(LimbIk.of("rightHand").target(ik.target(grip.move(-0.3f, -0.1f, -0.1f))));
        ik.rig().add(LimbIk.of("leftHand").target(ik.orientedTarget(fore)));
        scene.attachChildAt(new IkDebugView(ik, new DesktopAssetManager(true)), 0);
        step(scene, 3);
        ((Geometry) scene.getChild(0)).runControlRender(null, null);

        Node loaded = saveAndLoad(saveAndLoad(scene, asAsset), asAsset);
        Spatial hero = loaded.getChild("hero"),
                ownGrip = loaded.getChild("grip").move(0, 0.1f, 0);
        loaded.getChild("floor").move(0, 0.05f, 0);
        step(loaded, 90);
        assertThat(drawnAt(hero, "rightHand").distance(ownGrip.getWorldTranslation()))
                .isLessThan(CLOSE);
        assertThat(drawnAt(hero, "leftHand").distance(loaded.getChild("fore").getWorldTranslation()))
                .isLessThan(CLOSE);
        assertThat(drawnAt(hero, "leftFoot").y).isCloseTo(ankle + 0.15f, within(2e-3f));
        IkDebugView view = (IkDebugView) loaded.getChild(0);
        view.runControlRender(null, null);
        assertThat(BufferUtils.getVector3Array(view.getMesh().getFloatBuffer(VertexBuffer.Type.Position)))
                .anyMatch(end -> end.distance(ownGrip.getWorldTranslation()) < CLOSE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void fadesAndSmoothingGoOnWhereTheyWere(boolean asAsset) throws IOException {
        IkControl ik = IkControl.addTo(model);
        LimbIk arm = ik.rig().add(LimbIk.of("leftHand").target(ik.target(grip)));
        Vector3f ball = new Vector3f(2, 1, 1);
        ik.rig().add(LookAt.of(ik.body()).smooth(0.3f).target(ik.target(ball)).follow("weight", new Parameter(0.8f)));
        step(scene, 2);
        ball.x = -2;
        arm.letGo(1);
        step(scene, 15);
        // The engine works out the world transforms of what it has loaded only once that is attached.
        Node loaded = sceneOf(saveAndLoad(scene, asAsset));
        IkControl again = IkControl.of(loaded.getChild("hero"));
        step(scene, 15);
        step(loaded, 15);
        assertThat(arm.weight()).isBetween(0.2f, 0.8f);
        assertThat(again.solvedPose().locals()).containsExactly(ik.solvedPose().locals(), within(1e-5f));
        assertThat(Snapshots.restore(again.rig(), Snapshots.save(ik.rig()))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"CesiumMan.glb", "kaykit_knight.glb"})
    void aRealCharacterPlaysAsItDidBeforeItWasSaved(String name) throws IOException {
        Spatial real = Scenes.load(RealData.file("characters/" + name));
        Node level = sceneOf(real, grip.move(0, -0.5f, 0), new Geometry("floor", new Box(4, 0.05f, 4)));
        IkControl ik = IkControl.addTo(real);
        ik.rig()
                .limits(Limits.humanoid(ik.body()))
                .ground(new SceneGround(level))
                .add(FootPlacement.of(ik.body()));
        ik.rig().add(LimbIk.of(ik.body(), Slot.LEFT_HAND).target(ik.target(grip)));
        step(level, 5);
        Node loaded = saveAndLoad(level, true);
        step(sceneOf(loaded), 5);
        step(level, 5);
        for (Slot slot : List.of(Slot.LEFT_HAND, Slot.LEFT_LOWER_ARM, Slot.RIGHT_FOOT)) {
            String bone = ik.skeleton().name(ik.body().joint(slot));
            assertThat(drawnAt(loaded, bone).distance(drawnAt(real, bone)))
                    .as(bone)
                    .isLessThan(CLOSE);
        }
    }

    @Test
    void aCharacterThatIsSavedAloneTakesNoneOfTheSceneAlong() throws IOException {
        IkControl other = IkControl.addTo(Scenes.mannequin()), ik = IkControl.addTo(model);
        ik.rig().ground(new SceneGround(scene));
        ik.rig().add(LimbIk.of("leftHand").target(ik.target(grip)));
        ik.rig()
                .add(LookAt.of(ik.body())
                        .target(ik.rig().addTarget("friend", Target.on(other.rig(), Bone.of("head")))));
        step(scene, 1);
        Node hero = saveAndLoad(model, true);
        assertThat(hero.getParent()).isNull();
        assertThat(IkControl.of(hero).rig().ground()).isNull();
        step(hero, 1);
        assertThat(drawnAt(hero, "leftHand").distance(grip.getWorldTranslation()))
                .isLessThan(CLOSE);
    }

    private Node savedWithAllThatAFileCannotHold() throws IOException {
        IkControl other = IkControl.addTo(Scenes.mannequin()), ik = IkControl.addTo(model);
        ik.source((dt, pose) -> {}).rig().ground(new SceneGround(scene));
        ik.rig().add(FootPlacement.of(ik.body()).ground(Ground.join()).name("feet"));
        ik.rig().add(LimbIk.of("leftHand").target(ik.target(grip)));
        ik.rig().add(LimbIk.of("rightHand").target(ik.target(new Vector3f(0, 1, 0.3f))));
        ik.rig().add(LookAt.of(ik.body()).name("look").target(Target.on(other.rig(), Bone.of("head"))));
        step(scene, 1);
        return saveAndLoad(saveAndLoad(model, false), true);
    }

    @Test
    void aLoadedControlSaysOnceWhatItHasLost() throws IOException {
        Node hero = savedWithAllThatAFileCannotHold();
        assertThat(Scenes.warnings(() -> step(hero, 3)))
                .singleElement()
                .asString()
                .contains(
                        "\"hero\"",
                        "the source",
                        "the ground,",
                        "the ground of foot placement 1",
                        "\"grip target\"",
                        "\"point\"",
                        "another character's bone");
    }

    @Test
    void aLoadedControlThatIsGivenAllAgainSaysNothing() throws IOException {
        Node hero = savedWithAllThatAFileCannotHold();
        IkControl ik = IkControl.of(hero).source((dt, pose) -> {});
        ik.rig().ground(new SceneGround(scene));
        ik.rig().component("feet", FootPlacement.class).ground(Ground.join());
        ik.bind("grip target", grip);
        ik.unbind("point");
        ik.rig()
                .component("look", LookAt.class)
                .target(Target.on(IkControl.of(model).rig(), Bone.of("head")));
        assertThat(Scenes.warnings(() -> step(hero, 3))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void feetWithAGroundOfTheirOwnStandOnTheLoadedOne(boolean asAsset) throws IOException {
        scene.attachChild(new Geometry("floor", new Box(4, 0.1f, 4)));
        IkControl ik = IkControl.addTo(model);
        ik.rig().add(FootPlacement.of(ik.body()).ground(new SceneGround(scene)));
        step(scene, 1);
        Node loaded = sceneOf(saveAndLoad(scene, asAsset));
        loaded.getChild("floor").move(0, 0.05f, 0);
        assertThat(Scenes.warnings(() -> step(loaded, 90))).isEmpty();
        assertThat(drawnAt(loaded, "leftFoot").y).isCloseTo(drawnAt(model, "leftFoot").y + 0.05f, within(2e-3f));
    }

    @Test
    void aCharacterOfPlainNodesIsSavedWithoutItsIkInItsPose() throws IOException {
        Node claw = nodeAt("claw", 0.5f, 0, 0.05f),
                elbow = nodeAt("elbow", 0.5f, 0, -0.05f),
                shoulder = nodeAt("shoulder", 0, 1, 0);
        elbow.attachChild(claw);
        shoulder.attachChild(elbow);
        Node robot = sceneOf(shoulder);
        IkControl ik = IkControl.addTo(robot);
        ik.rig().add(LimbIk.of("claw").target(ik.target(new Vector3f(0.3f, 1.3f, 0.3f))));
        step(robot, 1);
        Node loaded = saveAndLoad(robot, true);
        step(loaded, 1);
        assertThat(loaded.getChild("claw").getWorldTranslation().distance(new Vector3f(0.3f, 1.3f, 0.3f)))
                .isLessThan(CLOSE);
        IkControl.of(loaded).remove();
        assertThat(loaded.getChild("claw").getWorldTranslation().distance(new Vector3f(1, 1, 0)))
                .isLessThan(1e-6f);
    }

    @Test
    void aPropThatWasPutDownDoesNotStopSaving() throws IOException {
        IkControl ik = IkControl.addTo(model);
        attachment(model, "rightHand").attachChild(grip);
        ik.rig().add(LimbIk.of("leftHand").target(ik.target(grip)));
        scene.attachChild(grip);
        step(scene, 1);
        Node loaded = saveAndLoad(scene, true);
        step(loaded, 1);
        assertThat(drawnAt(loaded, "leftHand").distance(drawnAt(model, "leftHand")))
                .isLessThan(1e-5f);
    }
}
