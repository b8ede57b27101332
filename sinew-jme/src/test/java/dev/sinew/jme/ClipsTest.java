package dev.sinew.jme;

import static dev.sinew.jme.Scenes.armature;
import static dev.sinew.jme.Scenes.composer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.AnimClip;
import com.jme3.anim.Joint;
import com.jme3.anim.tween.action.ClipAction;
import com.jme3.math.FastMath;
import com.jme3.math.Quaternion;
import com.jme3.scene.Spatial;
import dev.sinew.clip.Clip;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.ModelBaker;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClipsTest {
    private final Spatial model = Scenes.mannequin();
    private final IkControl ik = IkControl.addTo(model);
    private final int hips = ik.skeleton().joint("hips");

    private static void show(Spatial model, AnimClip clip, float time) {
        ClipAction action = new ClipAction(clip);
        action.setTransitionLength(0);
        action.interpolate(time);
        armature(model).update();
    }

    private float hipsX(Clip clip, float time) {
        show(model, ik.toAnimClip(clip), time);
        return armature(model).getJoint("hips").getLocalTranslation().x;
    }

    private static void assertPlays(Spatial model, AnimClip played, Clip clip, float time) {
        show(model, played, time);
        Pose pose = clip.sample(time, new Pose(clip.skeleton()));
        // Local transforms, since under an unevenly scaled bone the engine's model transforms are not glTF's.
        for (Joint bone : armature(model).getJointList()) {
            int at = clip.skeleton().joint(bone.getName()) * Pose.STRIDE;
            float[] shown = new float[Pose.STRIDE];
            float[] expected = Arrays.copyOfRange(pose.locals(), at, at + Pose.STRIDE);
            Quaternion turn = bone.getLocalRotation();
            float side = turn.dot(new Quaternion(expected[3], expected[4], expected[5], expected[6]));
            PoseLink.put(bone.getLocalTranslation(), shown, Pose.TRANSLATION);
            PoseLink.put(turn.mult(Math.signum(side)), shown, Pose.ROTATION);
            PoseLink.put(bone.getLocalScale(), shown, Pose.SCALE);
            assertThat(shown).as("%s at %s s", bone.getName(), time).containsExactly(expected, within(1e-4f));
        }
    }

    @Test
    void stepsHoldUntilTheirNextKeyAndTimesOutsideClamp() {
        Clip steps = Clip.builder(ik.skeleton(), "steps")
                .track(hips, Property.TRANSLATION, KeyTimes.of(0, 1), Interpolation.STEP, 0, 0, 0, 10, 0, 0)
                .build();
        assertThat(hipsX(steps, 0.999f)).isZero();
        assertThat(hipsX(steps, 1)).isEqualTo(10);
        assertThat(hipsX(steps, 1.5f)).isEqualTo(10);
        Clip late = Clip.builder(ik.skeleton(), "late")
                .translation(hips, KeyTimes.of(1, 2), 3, 0, 0, 5, 0, 0)
                .build();
        assertThat(hipsX(late, 0.5f)).isEqualTo(3);
        assertThat(ik.toAnimClip(late).getLength()).isEqualTo(2);
    }

    @Test
    void splinesAndWideTurnsKeepTheirShape() {
        float[] eased = new float[18];
        eased[12] = 1;
        Clip clip = Clip.builder(ik.skeleton(), "eased")
                .track(hips, Property.TRANSLATION, KeyTimes.of(0, 1), Interpolation.CUBIC, eased)
                .rotation(
                        ik.skeleton().joint("spine"),
                        KeyTimes.of(0, 1),
                        0,
                        0,
                        0,
                        1,
                        0,
                        FastMath.sin(1.5f),
                        0,
                        FastMath.cos(1.5f))
                .build();
        assertThat(hipsX(clip, 0.31f)).isCloseTo(0.31f * 0.31f * (3 - 2 * 0.31f), within(1e-4f));
        assertThat(armature(model).getJoint("spine").getLocalRotation().toAngleAxis(null))
                .isCloseTo(0.93f, within(2e-4f));
    }

    @Test
    void clipsGoThereAndBack() {
        AnimClip walk = composer(model).getAnimClip("walk");
        assertPlays(model, walk, ik.toClip(walk), 0.37f);
        Clip ofFile = Mannequin.model().clip("idle");
        assertPlays(model, ik.toAnimClip(ofFile), ofFile, 0.61f);
        assertPlays(model, ik.toAnimClip(ofFile), ik.toClip(ik.toAnimClip(ofFile)), 1.2f);
    }

    @Test
    void clipsOfOtherModelsAreRefused() {
        Skeleton.Builder other = Skeleton.builder();
        other.add("tail", Skeleton.NONE, 0, 0, 0);
        Clip wag = Clip.builder(other.build(), "wag")
                .translation(0, KeyTimes.of(0), 1, 0, 0)
                .build();
        assertThatThrownBy(() -> ik.toAnimClip(wag)).hasMessageContainingAll("wag", "tail", "Retarget");
        assertThatThrownBy(() -> ik.toClip(composer(Scenes.mannequin()).getAnimClip("walk")))
                .hasMessageContaining("the model that it belongs to");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mannequin",
                "CesiumMan.glb",
                "RiggedFigure.glb",
                "kaykit_knight.glb",
                "gdquest_mannequiny.glb",
                "steps"
            })
    void bakedFilesPlayWithNoWarning(String name) {
        Model source = name.endsWith(".glb") ? Models.read(RealData.file("characters/" + name)) : Mannequin.model();
        if (name.equals("steps")) {
            source = source.withReplacedClip(
                    0,
                    Clip.builder(source.skeleton(), "steps")
                            .track(1, Property.TRANSLATION, KeyTimes.of(0, 1), Interpolation.STEP, 0, 1, 0, 0, 0.9f, 0)
                            .track(2, Property.SCALE, KeyTimes.of(0), Interpolation.CUBIC, 0, 0, 0, 1, 1, 1, 0, 0, 0)
                            .build());
        }
        Model baked = ModelBaker.of(source.withOnlyClip(0))
                .rig(Scenes.rig("""
                        { "components": [{ "type": "limb", "tip": "leftHand", "target": [0.2, 1, 0.3] },
                                         { "type": "lookAt", "target": [1, 1, 2] }] }
                        """))
                .bake()
                .model();
        Spatial loaded = loadWithNoWarning(baked);
        Clip clip = baked.clips().get(0);
        AnimClip played = composer(loaded).getAnimClips().iterator().next();
        assertThat((float) played.getLength()).isEqualTo(clip.duration());
        // Between keys the engine blends rotations in its own way.
        for (int key = 1; key / 30f < clip.duration(); key += 5) {
            assertPlays(loaded, played, clip, key / 30f);
        }
    }

    @Test
    void theOtherClipsOfABakedFileAreMarkedLinearInSoManyWords() {
        Model fox = Models.read(RealData.file("characters/Fox.glb"));
        Model baked = ModelBaker.of(fox)
                .rig(
                        Scenes.rig(
                                "{\"components\": [{\"type\": \"lookAt\", \"bone\": \"b_Head_05\", \"target\": [50, 60, 90]}]}"))
                .bake()
                .model();
        assertThat(composer(loadWithNoWarning(baked)).getAnimClips()).hasSize(3);
    }

    private static Spatial loadWithNoWarning(Model baked) {
        List<String> warnings = new ArrayList<>();
        Logger loader = Logger.getLogger("com.jme3.scene.plugins.gltf.GltfLoader");
        loader.setFilter(record -> record.getMessage().toLowerCase(Locale.ROOT).contains("animation")
                && warnings.add(record.getMessage()));
        Spatial loaded;
        try {
            loaded = Scenes.load(baked);
        } finally {
            loader.setFilter(null);
        }
        assertThat(warnings).isEmpty();
        return loaded;
    }
}
