package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.humanoid.Humanoid;
import dev.sinew.humanoid.Slot;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.NodeJudges;
import dev.sinew.testing.RealData;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What other programs need of the files that Sinew writes, and what it makes of theirs. */
class InterchangeTest {
    @TempDir
    Path folder;

    private Model written(Model model, String name) {
        Models.write(model, folder.resolve(name));
        return Models.read(folder.resolve(name));
    }

    @Test
    void threeJsPlaysTheMannequinsBvhAsItsGltf() {
        written(Mannequin.model(), "a.glb");
        written(Mannequin.model(), "a.bvh");
        assertThat(NodeJudges.jointErrors(List.of(folder.resolve("a.glb"), folder.resolve("a.bvh")))
                        .get(0))
                .isLessThan(1e-3);
    }

    /** Their bones move or stretch, and so are written with no OFFSET. */
    @ParameterizedTest
    @ValueSource(
            strings = {"CesiumMan.glb", "kaykit_knight.glb", "gdquest_mannequiny.glb", "godot_platformer_robot.glb"})
    void aCharactersBvhIsReadBackAsABodyOfItsSizeAndWrittenAgainTheSame(String name) {
        Model character = Models.read(RealData.file("characters/" + name));
        Model copy = written(character.withOnlyClip(character.clips().size() - 1), "a.bvh");
        float leg = Humanoid.detect(character.skeleton()).legLength();
        assertThat(Humanoid.detect(copy.skeleton()).legLength()).isCloseTo(leg, within(0.1f * leg));
        written(copy, "b.bvh");
        assertThat(NodeJudges.jointErrors(List.of(folder.resolve("a.bvh"), folder.resolve("b.bvh")))
                        .get(0))
                .isLessThan(1e-4);
    }

    /** Its feet hang from the root, not from its legs, and each has a mesh node of its own name. */
    @Test
    void theRobotsBvhIsReadBackWithItsOwnFeetAndLegs() {
        Model robot = Models.read(RealData.file("characters/RobotExpressive.glb"));
        float leg = Humanoid.detect(robot.skeleton()).legLength();
        for (int clip = 0; clip < robot.clips().size(); clip++) {
            String name = robot.clips().get(clip).name();
            Skeleton copy = written(robot.withOnlyClip(clip), "a.bvh").skeleton();
            Humanoid body = Humanoid.detect(copy);
            assertThat(List.of(copy.name(body.joint(Slot.LEFT_FOOT)), copy.name(body.joint(Slot.RIGHT_FOOT))))
                    .as(name)
                    .containsExactly("Foot.L", "Foot.R");
            boolean neverStands = name.equals("Running") || name.contains("Jump");
            assertThat(body.legLength()).as(name).isCloseTo(leg, within((neverStands ? 0.15f : 0.03f) * leg));
        }
    }

    @Test
    void theSticksOfASkeletonWithNoMeshAreValidAndAreNotReadBack() {
        Model capture = Models.read(RealData.file("bvh/cmu_02_01_walk.bvh"));
        Model again = written(written(capture, "a.glb"), "b.glb");
        assertThat(again.skeleton().names()).isEqualTo(capture.skeleton().names());
        assertThat(again.mesh().vertexCount()).isZero();
        assertThat(NodeJudges.validatorErrors(List.of(folder.resolve("b.glb"))).get(0))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(floats = {0.4f, 2.5f})
    void morphsAreCutOrLoopedWithTheBake(float laps) {
        Model robot = Models.read(RealData.file("characters/RobotExpressive.glb"));
        int dance = robot.clipIndex("Dance");
        Model source = written(robot, "source.glb");
        float period = source.clips().get(dance).duration();
        Model baked = written(
                ModelBaker.of(source).clip(dance).duration(laps * period).bake().model(), "baked.glb");
        assertThat(baked.clips().get(dance).duration()).isCloseTo(laps * period, within(1e-4f));
        List<List<String>> errors =
                NodeJudges.validatorErrors(List.of(folder.resolve("source.glb"), folder.resolve("baked.glb")));
        assertThat(errors.get(1)).isSubsetOf(errors.get(0));
        assertThat(baked.contents().morphTracks(dance))
                .isNotEmpty()
                .allMatch(track -> Math.abs(track.times().last() - laps * period) < 1e-4f);
    }

    @Test
    void aLoopedMorphRepeatsItsWeights() throws IOException {
        // A weight that rises from 0 to 1 in a second.
        Model ramp = Models.read(Files.writeString(folder.resolve("ramp.gltf"), """
                {"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 1}, "targets": [{"POSITION": 1}]}]}],
                 "buffers": [{"byteLength": 8, "uri": "data:application/octet-stream;base64,AAAAAAAAgD8="}],
                 "bufferViews": [{"buffer": 0, "byteLength": 8}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR"},
                               {"componentType": 5126, "count": 3, "type": "VEC3"}],
                 "animations": [{"samplers": [{"input": 0, "output": 0}],
                                 "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]}]}"""));
        MorphTrack looped = written(ModelBaker.of(ramp).duration(2.5f).bake().model(), "looped.glb")
                .contents()
                .morphTracks(0)
                .get(0);
        for (float time = 0.05f; time < 2.5f; time += 0.1f) {
            assertThat(looped.weightAt(time)).isCloseTo(time % 1, within(1e-3f));
        }
    }

    @Test
    void aVrmAnimationOfABvhCharacterStandsOnTheOriginInMetres() {
        Model actor = Models.read(RealData.file("bvh/accad_Female1_B03_Walk1.bvh"));
        ModelRetargeter onto = ModelRetargeter.onto(actor);
        Model vrma = written(onto.model(onto.retarget(actor), "a.vrma"), "a.vrma");
        Humanoid body = Humanoid.detect(vrma.skeleton());
        Pose rest = new Pose(vrma.skeleton());
        Vector3f hips = rest.modelPosition(body.joint(Slot.HIPS), new Vector3f());
        assertThat(hips.distance(0, hips.y, 0)).isLessThan(1e-4f);
        assertThat(hips.y).isBetween(0.8f, 1.1f);
        assertThat(rest.modelPosition(body.joint(Slot.LEFT_FOOT), new Vector3f()).y)
                .isBetween(0f, 0.15f);
        Pose walking = vrma.clips().get(0).sample(2, new Pose(vrma.skeleton()));
        assertThat(walking.modelPosition(body.joint(Slot.HIPS), new Vector3f()).y)
                .isCloseTo(hips.y, within(0.1f));
    }

    @Test
    void aPictureOutsideTheFolderIsLeftUnreadAndALightProfileIsBroughtIn() throws IOException {
        Path inner = Files.createDirectory(folder.resolve("inner"));
        Files.writeString(folder.resolve("secret.png"), "secret");
        Files.writeString(inner.resolve("lamp.ies"), "IESNA");
        Model model = Models.read(Files.writeString(inner.resolve("a.gltf"), """
                {"asset": {"version": "2.0"}, "nodes": [{}], "images": [{"uri": "../secret.png"}],
                 "extensions": {"EXT_lights_ies": {"lights": [{"uri": "lamp.ies"}]}}}"""));
        assertThat(model.warnings()).singleElement().asString().contains("images[0].uri", "outside");
        assertThat(new String(Models.bytes(model, "b.gltf"), StandardCharsets.UTF_8))
                .contains("../secret.png", base64("IESNA"))
                .doesNotContain(base64("secret"), "lamp.ies");
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8));
    }

    @ParameterizedTest
    @CsvSource({
        "blender440_shape_weight_anim_7400_binary.fbx, 0.4",
        "blender440_shape_weight_anim_7400_binary.fbx, 2.5",
        "maya_axes_anim_7700_ascii.fbx, 2.5"
    })
    void anFbxFilesBlendShapesAreCutOrLoopedWithTheBake(String name, float laps) {
        Model source = Models.read(RealData.file("fbx/features/" + name));
        int take = IntStream.range(0, source.clips().size())
                .filter(clip -> !source.contents().morphTracks(clip).isEmpty())
                .findFirst()
                .orElseThrow();
        float period = source.clips().get(take).duration();
        List<MorphTrack> before = source.contents().morphTracks(take);
        Model baked =
                ModelBaker.of(source).clip(take).duration(laps * period).bake().model();
        List<MorphTrack> after = written(baked, "baked.fbx").contents().morphTracks(take);
        assertThat(after).hasSameSizeAs(before);
        assertThat(before).anyMatch(track -> track.weightAt(0) != track.weightAt(period / 2));
        for (int i = 0; i < before.size(); i++) {
            for (float share = 0.05f; share < laps; share += 0.1f) {
                assertThat(after.get(i).weightAt(share * period))
                        .isCloseTo(before.get(i).weightAt(share % 1 * period), within(2e-3f));
            }
        }
    }

    @Test
    void aChannelWithAMisspeltPathIsPointedOut() throws IOException {
        String text = Files.readString(RealData.file("characters/SimpleSkin.gltf"))
                .replaceFirst("(\"path\"\\s*:\\s*)\"rotation\"", "$1\"Rotation\"");
        assertThat(Models.read(Files.writeString(folder.resolve("a.gltf"), text))
                        .warnings())
                .singleElement()
                .asString()
                .contains("animations[0].channels[0].target.path", "Rotation", "not played");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aGltfFileThatAnEditorSavedWithAMarkIsRead(String charset) throws IOException {
        String text = "\uFEFF{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"name\": \"tête\"}]}\r\n";
        Path file = Files.writeString(folder.resolve("a.gltf"), text, Charset.forName(charset));
        assertThat(Models.read(file).skeleton().names()).containsExactly("tête");
    }
}
