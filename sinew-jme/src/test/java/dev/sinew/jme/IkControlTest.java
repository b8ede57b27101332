package dev.sinew.jme;

import static dev.sinew.jme.Scenes.DT;
import static dev.sinew.jme.Scenes.armature;
import static dev.sinew.jme.Scenes.attachment;
import static dev.sinew.jme.Scenes.composer;
import static dev.sinew.jme.Scenes.drawnAt;
import static dev.sinew.jme.Scenes.locals;
import static dev.sinew.jme.Scenes.nodeAt;
import static dev.sinew.jme.Scenes.sceneOf;
import static dev.sinew.jme.Scenes.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimTrack;
import com.jme3.anim.TransformTrack;
import com.jme3.anim.tween.Tween;
import com.jme3.anim.tween.Tweens;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.math.Quaternion;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.shape.Box;
import com.jme3.util.BufferUtils;
import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Player;
import dev.sinew.feet.FootPlacement;
import dev.sinew.gaze.LookAt;
import dev.sinew.ground.PlaneGround;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.RigDefinition;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Garbage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IkControlTest {
    private static final RigDefinition REACH = Scenes.rig("""
            { "targets": { "grip": {} },
              "components": [{ "type": "limb", "name": "arm", "tip": "leftHand", "target": "grip" }] }
            """);
    /** A thousandth of the mannequin's arm. */
    private static final float CLOSE = 5e-4f;

    private final Spatial model = Scenes.mannequin();
    private final Node grip = nodeAt("grip", 0.25f, 1.3f, 0.3f);
    private final Node scene = sceneOf(model, grip);

    private IkControl reach() {
        IkControl ik = IkControl.addTo(model, REACH);
        ik.bind("grip", grip);
        return ik;
    }

    private float miss() {
        return drawnAt(model, "leftHand").distance(grip.getWorldTranslation());
    }

    @Test
    void attachmentsFollowInTheSameFrame() {
        Node inHand = attachment(model, "leftHand");
        reach();
        composer(model).setCurrentAction("walk");
        for (int frame = 0; frame < 20; frame++) {
            grip.move(0, 0.01f, 0);
            step(scene, 1);
            assertThat(inHand.getWorldTranslation().distance(grip.getWorldTranslation()))
                    .isLessThan(CLOSE);
        }
    }

    @Test
    void followsUnevenAndMirroringScales() {
        reach();
        for (Vector3f scale : List.of(new Vector3f(1, 1.5f, 0.8f), new Vector3f(-1, 1, 1))) {
            model.setLocalScale(scale);
            model.rotate(0.1f, 1, 0);
            grip.setLocalTranslation(model.localToWorld(new Vector3f(0.25f, 1.3f, 0.3f), null));
            step(scene, 1);
            assertThat(miss()).isLessThan(CLOSE);
        }
    }

    @Test
    void disablingOrRemovingGivesTheAnimationBackExactlyEvenInACrossFade() {
        Spatial plain = Scenes.mannequin();
        scene.attachChild(plain);
        IkControl ik = reach();
        Stream.of(model, plain).forEach(each -> composer(each).setCurrentAction("walk"));
        step(scene, 8);
        assertThat(locals(model)).isNotEqualTo(locals(plain));
        ik.setEnabled(false);
        assertThat(locals(model)).isEqualTo(locals(plain));
        step(scene, 2);
        assertThat(locals(model)).isEqualTo(locals(plain));
        ik.setEnabled(true);
        step(scene, 1);
        assertThat(miss()).isLessThan(CLOSE);
        ik.remove();
        step(scene, 1);
        assertThat(locals(model)).isEqualTo(locals(plain));
        assertThat(model.getNumControls()).isEqualTo(plain.getNumControls());
    }

    @Test
    void withNoClipItDoesNotBuildOnTheLastFrame() {
        reach().rig().component("arm", LimbIk.class).weight(0.5f);
        step(scene, 1);
        List<Transform> first = locals(model);
        step(scene, 30);
        assertThat(locals(model)).isEqualTo(first);
        assertThat(miss()).isGreaterThan(0.05f);
    }

    @Test
    void whatTheProgramSetsOnABoneIsKept() {
        IkControl ik = reach();
        step(scene, 1);
        Quaternion own = new Quaternion().fromAngles(0, -0.5f, 0);
        armature(model).getJoint("leftLowerArm").setLocalRotation(own);
        step(scene, 3);
        ik.setEnabled(false);
        assertThat(armature(model).getJoint("leftLowerArm").getLocalRotation()).isEqualTo(own);
    }

    @Test
    void aCloneHasItsOwnRigAndSharesWhatLiesOutside() {
        List<Transform> rest = locals(model);
        IkControl ik = reach();
        step(scene, 1);
        Spatial twin = model.clone();
        twin.move(0.1f, 0, 0);
        scene.attachChild(twin);
        grip.move(0, 0.1f, 0);
        step(scene, 1);
        assertThat(IkControl.of(twin).rig()).isNotSameAs(ik.rig());
        assertThat(drawnAt(twin, "leftHand").distance(grip.getWorldTranslation()))
                .isLessThan(CLOSE);
        IkControl.of(twin).rig().component("arm", LimbIk.class).weight(0);
        step(scene, 1);
        assertThat(locals(twin)).isEqualTo(rest);
        assertThat(miss()).isLessThan(CLOSE);
    }

    @Test
    void aCloneStandsOnTheGroundThatAComponentWasGiven() {
        step(scene, 1);
        float flat = drawnAt(model, "leftFoot").y;
        PlaneGround raised = new PlaneGround(new org.joml.Vector3f(0, 0.1f, 0), new org.joml.Vector3f(0, 1, 0));
        IkControl ik = IkControl.addTo(model);
        ik.rig().add(FootPlacement.of(ik.body()).ground(raised));
        Spatial twin = model.clone();
        scene.attachChild(twin);
        step(scene, 1);
        assertThat(drawnAt(twin, "leftFoot").y).isCloseTo(flat + 0.1f, within(CLOSE));
    }

    @Test
    void twoArmaturesInOneModelAreBothPosedInTheSameFrame() {
        Spatial other = Scenes.mannequin().move(2, 0, 0);
        Node inOtherHand = attachment(other, "leftHand");
        armature(other).getJointList().forEach(bone -> bone.setName("other " + bone.getName()));
        Node pair = sceneOf(model, other);
        scene.attachChild(pair);
        Vector3f near = new Vector3f(0.25f, 1.3f, 0.3f), far = near.add(2, 0, 0);
        Node inHand = attachment(model, "leftHand");
        IkControl ik = IkControl.addTo(pair);
        ik.rig().add(LimbIk.of("leftHand").target(ik.target(near)));
        ik.rig().add(LimbIk.of("other leftHand").target(ik.target(far)));
        composer(model).setCurrentAction("walk");
        composer(other).setCurrentAction("idle");
        for (int frame = 0; frame < 10; frame++) {
            near.y = far.y = near.y + 0.01f;
            step(scene, 1);
            assertThat(drawnAt(model, "leftHand").distance(near)).isLessThan(CLOSE);
            assertThat(inHand.getWorldTranslation().distance(near)).isLessThan(CLOSE);
            assertThat(inOtherHand.getWorldTranslation().distance(far)).isLessThan(CLOSE);
        }
    }

    @Test
    void fortyCharactersOfOneDefinitionMoveIndependently() {
        List<Spatial> crowd = new ArrayList<>();
        List<Vector3f> goals = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            Spatial one = Scenes.mannequin();
            scene.attachChild(one.move(2 * i, 0, 0));
            composer(one).setCurrentAction(i % 2 == 0 ? "walk" : "idle");
            composer(one).setTime(0.03 * i);
            goals.add(new Vector3f(2 * i + 0.25f, 1.1f + 0.01f * i, 0.25f));
            IkControl.addTo(one, REACH).bind("grip", goals.get(i));
            crowd.add(one);
        }
        step(scene, 10);
        for (int i = 0; i < 40; i++) {
            assertThat(drawnAt(crowd.get(i), "leftHand").distance(goals.get(i))).isLessThan(CLOSE);
        }
    }

    @Test
    void theOtherHandKeepsUpWithACarriedGripOnTheModelAndItsClone() {
        IkControl ik = IkControl.addTo(model);
        Node fore = nodeAt("fore", -0.1f, 0.05f, 0);
        attachment(model, "rightHand").attachChild(sceneOf(fore).move(0, 0, 0.02f));
        Vector3f held = new Vector3f(-0.05f, 1.2f, 0.2f);
        ik.rig().add(LimbIk.of("leftHand").target(ik.orientedTarget(fore)));
        ik.rig().add(LimbIk.of("rightHand").target(ik.target(held)));
        Node twin = (Node) model.clone();
        scene.attachChild(twin.move(0.03f, 0, 0));
        for (int frame = 0; frame < 5; frame++) {
            held.y += 0.03f;
            step(scene, 1);
            assertThat(drawnAt(model, "leftHand").distance(fore.getWorldTranslation()))
                    .isLessThan(CLOSE);
            assertThat(drawnAt(twin, "leftHand").distance(twin.getChild("fore").getWorldTranslation()))
                    .isLessThan(CLOSE);
        }
    }

    @Test
    void aTargetInCharacterSpaceIsBoundInTheWorldAllTheSame() {
        IkControl ik = IkControl.addTo(model, Scenes.rig("""
                { "targets": { "grip": { "space": "character" }, "held": { "parent": "head" } },
                  "components": [{ "type": "limb", "tip": "leftHand", "target": "grip" }] }
                """));
        ik.bind("grip", grip);
        model.move(0.1f, 0.1f, 0).rotate(0, 0.3f, 0);
        step(scene, 1);
        assertThat(miss()).isLessThan(CLOSE);
        assertThatThrownBy(() -> ik.bind("held", grip)).hasMessageContaining("follows its parent");
    }

    @Test
    void posesACharacterOfPlainNodes() {
        Node robot = new Node("robot"),
                shoulder = nodeAt("shoulder", 0, 1, 0),
                elbow = nodeAt("elbow", 0.5f, 0, -0.05f);
        Geometry claw = new Geometry("claw", new Box(0.1f, 0.1f, 0.1f));
        robot.attachChild(shoulder);
        shoulder.attachChild(elbow);
        elbow.attachChild(claw.move(0.5f, 0, 0.05f));
        scene.attachChild(robot.scale(0.7f));
        AnimClip bob = new AnimClip("bob");
        Vector3f[] heights = {new Vector3f(0, 1, 0), new Vector3f(0, 2, 0)};
        bob.setTracks(new AnimTrack<?>[] {new TransformTrack(shoulder, new float[] {0, 1}, heights, null, null)});
        shoulder.addControl(new AnimComposer());
        composer(robot).addAnimClip(bob);
        composer(robot).setCurrentAction("bob");
        IkControl ik = IkControl.addTo(robot);
        ik.rig().add(LimbIk.of("claw").target(ik.target(grip.move(0, -0.3f, 0))));
        step(scene, 30);
        assertThat(shoulder.getLocalTranslation().y).isCloseTo(1.5f, within(1e-4f));
        assertThat(claw.getWorldTranslation().distance(grip.getWorldTranslation()))
                .isLessThan(CLOSE);
        assertThat(ik.worldPosition(ik.skeleton().joint("claw"), new Vector3f()).distance(claw.getWorldTranslation()))
                .isLessThan(1e-5f);
    }

    @Test
    void aSourcePosesTheCharacterUnderTheRig() {
        IkControl ik = reach();
        Clip walk = ik.toClip(composer(model).getAnimClip("walk"));
        ik.source(new Player(walk)::advance);
        step(scene, 15);
        org.joml.Vector3f foot = walk.sample(15 * DT, new Pose(ik.skeleton()))
                .modelPosition(ik.skeleton().joint("leftFoot"), new org.joml.Vector3f());
        assertThat(drawnAt(model, "leftFoot").distance(Convert.toJme(foot, new Vector3f())))
                .isLessThan(1e-4f);
        assertThat(miss()).isLessThan(CLOSE);
    }

    @Test
    void allocatesNothingPerFrame() {
        IkControl ik = reach();
        scene.attachChild(new Geometry("floor", new Box(5, 0.1f, 5)));
        ik.rig().ground(new SceneGround(scene)).add(FootPlacement.of(ik.body()));
        ik.rig().add(LookAt.of(ik.body()).target(ik.target(new Vector3f(1, 2, 3))));
        composer(model).setCurrentAction("walk");
        step(scene, 5);
        UndoControl first = model.getControl(UndoControl.class);
        IntConsumer play = frame -> {
            model.setLocalTranslation(0, 0, 0.001f * (frame % 800));
            first.update(DT);
            ik.update(DT);
        };
        // The JVM makes a class's string constants on this thread when a method first gets hot.
        IntStream.range(0, 10_000).forEach(play);
        assertThat(Garbage.bytes(800, play)).isZero();
    }

    @Test
    void aMissingBoneIsNamedAndTheModelIsLeftAlone() {
        RigDefinition wrong = Scenes.rig("{\"components\": [{\"type\": \"limb\", \"tip\": \"leftHnad\"}]}");
        assertThatThrownBy(() -> IkControl.addTo(model, wrong))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(
                        "test.rig.json",
                        "components[0].tip",
                        "leftHnad",
                        "Did you mean \"leftHand\"",
                        "Correct the rig");
        assertThatThrownBy(() -> IkControl.of(model)).hasMessageContaining("Call IkControl.addTo");
        assertThatThrownBy(() -> IkControl.addTo(grip)).hasMessageContaining("the whole model");
    }

    @Test
    void aControlInTheWrongPlaceSaysWhatToDo() {
        IkControl ik = reach();
        Spatial host = ik.getSpatial();
        assertThatThrownBy(() -> IkControl.addTo(model)).hasMessageContaining("already");
        ik.remove();
        host.addControl(ik);
        assertThatThrownBy(() -> step(scene, 1))
                .hasMessageContainingAll("after the SkinningControl", "IkControl.addTo(model)");
        ik.remove();
        host.addControlAt(0, ik);
        assertThatThrownBy(() -> step(scene, 1)).hasMessageContaining("before the AnimComposer");
        ik.remove();
        assertThatThrownBy(() -> new Node("elsewhere").addControl(ik)).hasMessageContaining("belongs on");
    }

    @Test
    void skinningThatComesBeforeTheComposerIsPutBehindIt() {
        AnimComposer composer = composer(model);
        Spatial host = composer.getSpatial();
        host.removeControl(composer);
        host.addControl(composer);
        composer.setCurrentAction("walk");
        reach();
        step(scene, 3);
        assertThat(miss()).isLessThan(CLOSE);
    }

    @Test
    void removingFromAnAnimationsCallbackGivesTheAnimationBack() {
        Spatial plain = Scenes.mannequin();
        scene.attachChild(plain);
        IkControl ik = reach();
        for (Spatial each : List.of(model, plain)) {
            AnimComposer composer = composer(each);
            Tween end = each == model ? Tweens.callMethod(ik, "remove") : Tweens.callMethod(each, "getName");
            composer.actionSequence("once", composer.action("walk"), end, composer.action("idle"));
            composer.setCurrentAction("once");
        }
        for (int frame = 0; frame < 200 && ik.getSpatial() != null; frame++) {
            step(scene, 1);
        }
        assertThat(ik.getSpatial()).isNull();
        assertThat(locals(model)).isEqualTo(locals(plain));
        assertThat(model.getNumControls()).isEqualTo(plain.getNumControls());
    }

    @Test
    void removingFromItsSourceLeavesNoIkBehind() {
        List<Transform> rest = locals(model);
        IkControl ik = reach();
        step(scene, 1);
        ik.source((dt, pose) -> ik.remove());
        step(scene, 2);
        assertThat(locals(model)).isEqualTo(rest);
    }

    @Test
    void aCloneOfANodeThatHoldsCharacterAndTargetFollowsItsOwnTarget() {
        reach();
        for (int order = 0; order < 2; order++) {
            scene.swapChildren(0, 1);
            Node twin = (Node) scene.clone();
            twin.move(3, 0, 0).rotate(0, 1, 0);
            twin.getChild("grip").move(0, 0.1f, 0);
            step(twin, 1);
            step(scene, 1);
            assertThat(drawnAt(twin, "leftHand").distance(twin.getChild("grip").getWorldTranslation()))
                    .isLessThan(CLOSE);
            assertThat(miss()).isLessThan(CLOSE);
        }
    }

    @Test
    void keysThatShareATimeAreAJump() {
        Vector3f[] at = {new Vector3f(0, 1, 0), new Vector3f(0, 2, 0), new Vector3f(0, 5, 0), new Vector3f(0, 6, 0)};
        AnimClip jump = new AnimClip("jump");
        jump.setTracks(new AnimTrack<?>[] {
            new TransformTrack(armature(model).getJoint("hips"), new float[] {0, 1, 1, 2}, at, null, null)
        });
        composer(model).addAnimClip(jump);
        IkControl ik = IkControl.addTo(model);
        Clip clip = ik.toClip(ik.toAnimClip(ik.toClip(jump)));
        int y = ik.skeleton().joint("hips") * Pose.STRIDE + Pose.TRANSLATION + 1;
        assertThat(clip.sample(0.5f, new Pose(ik.skeleton())).locals()[y]).isCloseTo(1.5f, within(1e-4f));
        assertThat(clip.sample(1.5f, new Pose(ik.skeleton())).locals()[y]).isCloseTo(5.5f, within(1e-4f));
    }

    @Test
    void theDebugViewDrawsTheSolvedHandAndItsTarget() {
        IkDebugView view = new IkDebugView(reach(), new DesktopAssetManager(true));
        scene.attachChild(view);
        step(scene, 1);
        view.runControlRender(null, null);
        int drawn = view.getVertexCount();
        Vector3f[] ends = BufferUtils.getVector3Array(view.getMesh().getFloatBuffer(VertexBuffer.Type.Position));
        assertThat(drawn).isEqualTo(4 * (armature(model).getJointCount() - 1) + 6);
        assertThat(ends).anyMatch(end -> end.distance(grip.getWorldTranslation()) < CLOSE);
    }
}
