package dev.sinew.gdx;

import static dev.sinew.gdx.Headless.DT;
import static dev.sinew.gdx.Headless.drawnAt;
import static dev.sinew.gdx.Headless.state;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.badlogic.gdx.graphics.VertexAttributes;
import com.badlogic.gdx.graphics.g3d.Material;
import com.badlogic.gdx.graphics.g3d.Model;
import com.badlogic.gdx.graphics.g3d.ModelInstance;
import com.badlogic.gdx.graphics.g3d.model.Animation;
import com.badlogic.gdx.graphics.g3d.model.Node;
import com.badlogic.gdx.graphics.g3d.model.NodeAnimation;
import com.badlogic.gdx.graphics.g3d.model.NodeKeyframe;
import com.badlogic.gdx.graphics.g3d.utils.AnimationController;
import com.badlogic.gdx.graphics.g3d.utils.ModelBuilder;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import dev.sinew.InputException;
import dev.sinew.clip.Clip;
import dev.sinew.feet.FootPlacement;
import dev.sinew.gaze.LookAt;
import dev.sinew.ground.GroundHit;
import dev.sinew.io.RigFiles;
import dev.sinew.limb.LimbIk;
import dev.sinew.retarget.Retargeter;
import dev.sinew.rig.Bone;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Garbage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IkControllerTest {
    private static final RigDefinition REACH = RigFiles.parse("""
            { "targets": { "grip": {} },
              "components": [{ "type": "limb", "name": "arm", "tip": "leftHand", "target": "grip" }] }
            """, "test.rig.json");
    /** A thousandth of the mannequin's arm. */
    private static final float CLOSE = 5e-4f;

    private final Model model = Headless.mannequin();
    private final ModelInstance instance = new ModelInstance(model);
    private final AnimationController animation = new AnimationController(instance);
    private final IkController ik = new IkController(instance, REACH);
    private final Vector3 grip = new Vector3(0.25f, 1.3f, 0.3f);
    private final Target target = ik.bind("grip", grip);

    private void step(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            animation.update(DT);
            ik.update(DT);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theEnginesHandIsOnAMovingTargetInTheSameFrame(boolean animated) {
        List<String> shared = state(model.nodes);
        if (animated) {
            animation.setAnimation("walk", -1);
        }
        float worst = 0, scale = 1;
        for (int frame = 0; frame < 90; frame++) {
            instance.transform.translate(0.1f, 0.02f, 0).rotate(0.1f, 1, 0, 6).scale(1.01f, 1.01f, 1.01f);
            scale *= 1.01f;
            grip.set(0.25f + 0.1f * MathUtils.sin(frame * 0.2f), 1.3f, 0.3f).mul(instance.transform);
            step(1);
            worst = Math.max(
                    worst,
                    drawnAt(instance, "leftHand").dst(grip) / (scale * ik.body().armLength()));
            instance.calculateTransforms();
            assertThat(drawnAt(instance, "leftHand").dst(grip)).isLessThan(scale * CLOSE);
        }
        System.out.printf("mannequin: the hand is within %.1e of the arm%n", worst);
        assertThat(worst).isLessThan(1e-3f);
        assertThat(state(model.nodes)).isEqualTo(shared);
    }

    @Test
    void followsAMirroredAnimatedNodeAndAnUnevenlyScaledInstance() {
        Node root = instance.getNode("root");
        root.isAnimated = true;
        root.localTransform.setToRotation(0, 1, 0, 170).scale(1, 1, -1);
        instance.transform.scale(1, 1.2f, 0.9f);
        grip.mul(root.localTransform).mul(instance.transform);
        step(1);
        assertThat(drawnAt(instance, "leftHand").dst(grip)).isLessThan(CLOSE);
    }

    @Test
    void anOrientedTargetTurnsTheHand() {
        Matrix4 handle = new Matrix4().translate(grip).rotate(1, 1, 0, 40).scale(3, 3, 3);
        ik.bindOriented("grip", handle);
        step(1);
        Quaternion hand = instance.getNode("leftHand").globalTransform.getRotation(new Quaternion(), true);
        assertThat(Math.abs(hand.dot(new Quaternion().setFromAxis(1, 1, 0, 40))))
                .isCloseTo(1, within(1e-5f));
        assertThat(target.hasRotation()).isTrue();
    }

    @Test
    void disablingGivesTheAnimationBackExactly() {
        ModelInstance plain = new ModelInstance(model);
        AnimationController plainAnimation = new AnimationController(plain);
        for (String clip : Arrays.asList(null, "walk", "idle", null)) {
            Stream.of(animation, plainAnimation).forEach(each -> each.animate(clip, -1, null, clip == null ? 0 : 0.2f));
            ik.setEnabled(true);
            for (int frame = 0; frame < 5; frame++) {
                plainAnimation.update(DT);
                step(1);
            }
            assertThat(drawnAt(instance, "leftHand").dst(grip)).isLessThan(CLOSE);
            ik.setEnabled(false);
            plain.calculateTransforms();
            assertThat(state(instance.nodes)).isEqualTo(state(plain.nodes));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withNoClipOrAPausedOneItDoesNotBuildOnTheLastFrame(boolean paused) {
        ik.rig().component("arm", LimbIk.class).weight(0.5f);
        if (paused) {
            animation.setAnimation("walk", -1);
        }
        step(4);
        animation.paused = true;
        List<String> first = state(instance.nodes);
        step(30);
        assertThat(state(instance.nodes)).isEqualTo(first);
        assertThat(drawnAt(instance, "leftHand").dst(grip)).isGreaterThan(0.05f);
    }

    @Test
    void whatTheProgramSetsOnAnUnanimatedNodeIsRead() {
        step(1);
        instance.getNode("leftLowerArm").translation.scl(1.2f);
        step(1);
        assertThat(drawnAt(instance, "leftLowerArm").dst(drawnAt(instance, "leftUpperArm")))
                .isCloseTo(1.2f * model.getNode("leftLowerArm").translation.len(), within(1e-5f));
        assertThat(drawnAt(instance, "leftHand").dst(grip)).isLessThan(CLOSE);
    }

    @Test
    void aCopyHasItsOwnRigAndNoneOfTheOriginalsIk() {
        step(1);
        List<String> before = state(instance.nodes);
        IkController twin = ik.copy();
        twin.instance().transform.translate(0.1f, 0, 0);
        twin.update(DT);
        assertThat(drawnAt(twin.instance(), "leftHand").dst(grip)).isLessThan(CLOSE);
        twin.rig().component("arm", LimbIk.class).weight(0);
        twin.update(DT);
        assertThat(state(twin.instance().nodes)).isEqualTo(state(model.nodes));
        assertThat(state(instance.nodes)).isEqualTo(before);
    }

    @Test
    void fortyCharactersOfOneDefinitionMoveIndependently() {
        List<Runnable> checks = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            ModelInstance one = new ModelInstance(model, 2 * i, 0, 0);
            AnimationController own = new AnimationController(one);
            own.setAnimation(i % 2 == 0 ? "walk" : "idle", -1).time = 0.02f * i;
            Vector3 goal = new Vector3(2 * i + 0.25f, 1.1f + 0.01f * i, 0.25f);
            IkController controller = new IkController(one, REACH);
            controller.bind("grip", goal);
            controller.update(own, DT);
            checks.add(() -> assertThat(drawnAt(one, "leftHand").dst(goal)).isLessThan(CLOSE));
        }
        checks.forEach(Runnable::run);
    }

    @Test
    void retargetingToAnInstanceOfTheSameModelGivesTheSameNodesAndLeavesTheModelAlone() {
        List<String> shared = state(model.nodes);
        ik.unbind("grip");
        target.clear();
        IkController follower = new IkController(new ModelInstance(model));
        Retargeter retargeter = Retargeter.of(ik.body(), follower.body()).contacts(false);
        follower.source((dt, pose) -> retargeter.retarget(ik.solvedPose(), dt, pose));
        animation.setAnimation("walk", -1);
        for (int frame = 0; frame < 60; frame++) {
            step(1);
            follower.update(DT);
            for (int joint : ik.body().joints().values()) {
                String name = ik.skeleton().name(joint);
                assertThat(follower.instance().getNode(name).globalTransform.val)
                        .as(name)
                        .containsExactly(instance.getNode(name).globalTransform.val, within(1e-3f));
            }
        }
        assertThat(state(model.nodes)).isEqualTo(shared);
    }

    @Test
    void clipsGoThereAndBack() {
        Clip walk = Headless.FILE.clip("walk");
        Animation converted = ik.toAnimation(walk.toBuilder().name("converted").build());
        instance.animations.add(converted);
        animation.setAnimation("converted");
        animation.update(0.37f);
        for (Clip clip : List.of(walk, ik.toClip(converted))) {
            Pose pose = clip.sample(0.37f, new Pose(clip.skeleton()));
            for (String name : clip.skeleton().names()) {
                Vector3 expected =
                        Convert.toGdx(pose.modelPosition(clip.skeleton().joint(name), new Vector3f()), new Vector3());
                assertThat(drawnAt(instance, name).dst(expected)).as(name).isLessThan(1e-3f);
            }
        }
    }

    @Test
    void feetStandOnAPlacedModelAndNotOnTheCharactersOwnParts() {
        Headless.start();
        ModelBuilder builder = new ModelBuilder();
        Model box = builder.createBox(
                1, 1, 1, new Material(), VertexAttributes.Usage.Position | VertexAttributes.Usage.Normal);
        ModelInstance slab =
                new ModelInstance(box, new Matrix4().rotate(0, 1, 0, 30).scale(8, 0.2f, 8));
        instance.getNode("root").parts.add(box.nodes.first().parts.first().copy());
        ik.rig().ground(new SceneGround(instance, slab)).add(FootPlacement.of(ik.body()));
        float sole = drawnAt(instance, "leftFoot").y;
        step(1);
        assertThat(drawnAt(instance, "leftFoot").y).isCloseTo(sole + 0.1f, within(1e-3f));

        animation.setAnimation("walk", -1);
        ik.rig().add(LookAt.of(ik.body()).target(ik.orientedTarget(slab.transform)));
        assertThat(Garbage.bytes(200, frame -> step(1))).isZero();
    }

    @Test
    void anInstanceCountsOnlyOnItsLayer() {
        Headless.start();
        ModelInstance crate = new ModelInstance(
                new ModelBuilder().createBox(1, 1, 1, new Material(), VertexAttributes.Usage.Position));
        SceneGround ground = new SceneGround(crate).layer(crate, 9);
        org.joml.Vector3f above = new org.joml.Vector3f(0, 2, 0), down = new org.joml.Vector3f(0, -1, 0);
        GroundHit hit = new GroundHit();
        assertThat(ground.raycast(above, down, 5, 1, hit)).isFalse();
        assertThat(ground.raycast(above, down, 5, 1 << 9, hit)).isTrue();
        assertThat(hit.distance()).isCloseTo(1.5f, within(1e-6f));
    }

    @Test
    void keysThatShareATimeAreAJump() {
        ModelInstance jumper = new ModelInstance(model);
        Animation jump = jumper.getAnimation("walk");
        NodeAnimation keys = jump.nodeAnimations.first();
        keys.translation = Array.with(
                new NodeKeyframe<>(0, new Vector3(0, 1, 0)),
                new NodeKeyframe<>(0.4f, new Vector3(0, 2, 0)),
                new NodeKeyframe<>(0.4f, new Vector3(0, 5, 0)),
                new NodeKeyframe<>(0.8f, new Vector3(0, 6, 0)));
        IkController own = new IkController(jumper);
        int y = own.skeleton().joint(keys.node.id) * Pose.STRIDE + Pose.TRANSLATION + 1;
        assertThat(own.toClip(jump).sample(0.2f, new Pose(own.skeleton())).locals()[y])
                .isCloseTo(1.5f, within(1e-4f));
        assertThat(own.toClip(jump).sample(0.6f, new Pose(own.skeleton())).locals()[y])
                .isCloseTo(5.5f, within(1e-4f));
    }

    @Test
    void mistakesSayWhatToDo() {
        RigDefinition wrong =
                RigFiles.parse("{\"components\": [{\"type\": \"limb\", \"tip\": \"leftHnad\"}]}", "a.rig.json");
        assertThatThrownBy(() -> new IkController(instance, wrong))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("a.rig.json", "leftHnad", "Did you mean \"leftHand\"", "Correct the rig");
        assertThatThrownBy(() -> ik.update(new AnimationController(new ModelInstance(model)), DT))
                .hasMessageContaining("ik.instance()");
        assertThatThrownBy(() -> ik.toClip(model.getAnimation("walk"))).hasMessageContaining("from the instance");
    }

    @Test
    void aPropAtATargetIsInTheHandInTheSameFrame() {
        Target rifle =
                Target.on(ik.rig(), Bone.of("upperChest")).referenceAxes().position(0, 0, 0.25f);
        ik.rig().component("arm", LimbIk.class).target(Target.on(rifle).position(0.05f, 0, 0.1f));
        animation.setAnimation("walk", -1);
        Matrix4 prop = new Matrix4();
        for (int frame = 0; frame < 30; frame++) {
            instance.transform.translate(0, 0.02f, 0.04f).rotate(Vector3.Y, 2).scale(1.01f, 1.01f, 1.01f);
            step(1);
            Vector3 hand = instance.getNode("leftHand")
                    .globalTransform
                    .getTranslation(new Vector3())
                    .mul(instance.transform);
            assertThat(new Vector3(0.05f, 0, 0.1f)
                            .mul(ik.worldTransform(rifle, prop))
                            .dst(hand))
                    .isLessThan(CLOSE);
        }
        assertThat(ik.worldTransform(Target.inWorld(), new Matrix4()).val).isEqualTo(new Matrix4().val);
    }

    @Test
    void turningItOffFromItsSourceGivesTheAnimationBack() {
        List<String> plain = state(instance.nodes);
        step(1);
        ik.source((dt, pose) -> ik.setEnabled(false));
        step(1);
        assertThat(state(instance.nodes)).isEqualTo(plain);
    }
}
