package dev.sinew.jme;

import static dev.sinew.jme.Scenes.composer;
import static dev.sinew.jme.Scenes.drawnAt;
import static dev.sinew.jme.Scenes.sceneOf;
import static dev.sinew.jme.Scenes.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.math.FastMath;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import dev.sinew.feet.FootPlacement;
import dev.sinew.gaze.LookAt;
import dev.sinew.ground.Ground;
import dev.sinew.ground.PlaneGround;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.limb.LimbIk;
import dev.sinew.rig.Bone;
import dev.sinew.rig.Rig;
import dev.sinew.rig.RigDefinition;
import dev.sinew.rig.Target;
import dev.sinew.shape.BodyShape;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RealCharactersTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "CesiumMan.glb",
                "RiggedFigure.glb",
                "kaykit_knight.glb",
                "gdquest_mannequiny.glb",
                "quaternius_ual/AnimationLibrary_Godot_Standard.gltf",
                "quaternius_male_ue.glb",
                "RobotExpressive.glb",
                "sintel_ue.glb"
            })
    void theEnginesHandIsOnAMovingTargetInTheSameFrame(String name) {
        Path file = RealData.file("characters/" + name);
        Spatial model = Scenes.load(file);
        Node scene = sceneOf(model);
        IkControl ik = IkControl.addTo(model);
        Humanoid body = ik.body(), ofFile = Humanoid.detect(Models.read(file).skeleton());
        assertThat(names(body)).isEqualTo(names(ofFile));
        assertThat(body.armLength()).isCloseTo(ofFile.armLength(), within(1e-4f * ofFile.armLength()));

        Vector3f goal = new Vector3f();
        ik.rig().add(LimbIk.of(body, Slot.LEFT_HAND).target(ik.target(goal)));
        composer(model).getAnimClipsNames().stream()
                .sorted()
                .reduce((a, b) -> b)
                .ifPresent(composer(model)::setCurrentAction);
        step(scene, 30);
        float worst = 0;
        for (int frame = 0; frame < 60; frame++) {
            float scale = 1 + frame / 40f, arm = scale * body.armLength();
            model.move(0.1f, 0.02f, 0).rotate(0.01f, 0.1f, 0).setLocalScale(scale);
            goal.set(FastMath.sin(frame * 0.2f), -0.3f, FastMath.cos(frame * 0.2f))
                    .multLocal(0.6f * arm);
            goal.addLocal(drawnAt(model, names(body).get(Slot.LEFT_UPPER_ARM)));
            step(scene, 1);
            worst = Math.max(
                    worst, drawnAt(model, names(body).get(Slot.LEFT_HAND)).distance(goal) / arm);
        }
        System.out.printf("%s: the hand is within %.1e of the arm%n", name, worst);
        assertThat(worst).isLessThan(1e-3f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"CesiumMan.glb", "RiggedFigure.glb", "kaykit_knight.glb"})
    void aSavedRigGivesThePoseThatItGivesOnTheFile(String name) {
        Path file = RealData.file("characters/" + name);
        assertSamePose(Models.read(file), Scenes.load(file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"CesiumMan.glb", "kaykit_knight.glb", "gdquest_mannequiny.glb"})
    void theEnginesMeshGivesTheShapeThatTheFileGives(String name) {
        Path file = RealData.file("characters/" + name);
        Spatial model = Scenes.load(file);
        Scenes.control(model, SkinningControl.class).setHardwareSkinningPreferred(false);
        IkControl ik = IkControl.addTo(model);
        // The engine's positions are then no longer those of the bind pose.
        Scenes.control(model, SkinningControl.class)
                .getTargets()[0]
                .getFloatBuffer(VertexBuffer.Type.Position)
                .put(0, 100);
        BodyShape shape = ik.rig().shape().orElseThrow();
        BodyShape expected = BodyShape.of(Humanoid.detect(Models.read(file).skeleton()));
        assertThat(shape.isFitted()).isTrue();
        float close = 0.005f * ik.body().armLength();
        assertThat(shape.parts().capsules())
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> Math.abs(a - b) < close, Float.class)
                .isEqualTo(expected.parts().capsules());
    }

    @Test
    void aCaptureWithNoMeshLoadsAsAnArmatureThatPlays(@TempDir Path folder) {
        Model capture = Models.read(RealData.file("bvh/cmu_02_01_walk.bvh"));
        Models.write(capture, folder.resolve("walk.glb"));
        Spatial model = Scenes.load(folder.resolve("walk.glb"));
        composer(model).setCurrentAction("cmu_02_01_walk");
        step(sceneOf(model), 60);
        org.joml.Vector3f hand = capture.clips()
                .get(0)
                .sample(1, new Pose(capture.skeleton()))
                .modelPosition(capture.skeleton().joint("LeftHand"), new org.joml.Vector3f());
        assertThat(drawnAt(model, "LeftHand").distance(new Vector3f(hand.x, hand.y, hand.z)))
                .isLessThan(0.01f);
    }

    @Test
    void aSavedRigWorksUnderASmallTurnedArmature() {
        Skeleton source = Mannequin.model().skeleton();
        Pose rest = new Pose(source);
        Quaternionf tilt = new Quaternionf().rotateX((float) Math.PI / 2), back = tilt.invert(new Quaternionf());
        Skeleton.Builder file = Skeleton.builder();
        file.add("Armature", Skeleton.NONE, new org.joml.Vector3f(), tilt, new org.joml.Vector3f(0.01f));
        List<Joint> bones = new ArrayList<>();
        for (int joint = 0; source.hints().isSkinned(joint); joint++) {
            org.joml.Vector3f at =
                    rest.translation(joint, new org.joml.Vector3f()).mul(100).rotate(back);
            file.add(source.name(joint), source.parent(joint) + 1, at.x, at.y, at.z);
            bones.add(new Joint(source.name(joint)));
            bones.get(joint).setLocalTranslation(Convert.toJme(at, new Vector3f()));
            if (joint > 0) {
                bones.get(source.parent(joint)).addChild(bones.get(joint));
            }
        }
        Node skinned = new Node("skin"), armature = new Node("Armature");
        Mesh mesh = Scenes.control(Scenes.mannequin(), SkinningControl.class).getTargets()[0];
        skinned.attachChild(new Geometry("body", mesh));
        skinned.addControl(new SkinningControl(new Armature(bones.toArray(new Joint[0]))));
        armature.attachChild(skinned);
        armature.scale(0.01f).setLocalRotation(Convert.toJme(tilt, new Quaternion()));
        assertSamePose(Model.of("small", file.build(), List.of()), sceneOf(armature));
    }

    private static void assertSamePose(Model file, Spatial model) {
        Humanoid body = Humanoid.detect(file.skeleton());
        float arm = body.armLength();
        org.joml.Vector3f goal =
                new Pose(file.skeleton()).modelPosition(body.joint(Slot.LEFT_UPPER_ARM), new org.joml.Vector3f());
        Rig edited = new Rig(body);
        edited.add(LimbIk.of(body, Slot.LEFT_HAND)
                .target(Target.inWorld().position(goal.add(0, -0.3f * arm, 0.5f * arm))));
        edited.add(LimbIk.of(body, Slot.RIGHT_HAND)
                .target(Target.on(edited, Bone.of(Slot.LEFT_HAND)).position(0.1f * arm, 0, 0)));
        edited.add(LookAt.of(body).target(Target.at(1, 1, 2)));
        edited.add(FootPlacement.of(body));
        Ground slope = new PlaneGround(new org.joml.Vector3f(), new org.joml.Vector3f(0.2f, 1, 0));
        Pose expected = edited.ground(slope).solve(new Pose(file.skeleton()), Scenes.DT, new Pose(file.skeleton()));

        IkControl.addTo(model, Scenes.rig(RigFiles.text(RigDefinition.of(edited))))
                .rig()
                .ground(slope);
        step(sceneOf(model), 1);
        body.joints().forEach((slot, joint) -> {
            Vector3f at = Convert.toJme(expected.modelPosition(joint, new org.joml.Vector3f()), new Vector3f());
            assertThat(drawnAt(model, file.skeleton().name(joint)).distance(at))
                    .as("%s", slot)
                    .isLessThan(1e-3f * arm);
        });
    }

    private static Map<Slot, String> names(Humanoid body) {
        Map<Slot, String> names = new HashMap<>();
        body.joints().forEach((slot, joint) -> names.put(slot, body.skeleton().name(joint)));
        return names;
    }
}
