package dev.sinew.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.Curve;
import dev.sinew.clip.Interpolation;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.edit.Edits;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.format.Face;
import dev.sinew.testing.NodeJudges;
import dev.sinew.testing.RealData;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The sample animation lasts 3 s. Its "happy" rises from 1 s to a full weight at 1.5 s, and its gaze turns from 2 s to 90°
 * left at 2.5 s.
 */
class VrmFaceTest {
    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

    @Test
    void aVrmAnimationKeepsTheFaceWhateverTheCharacter() {
        Face face = face(retargeted(ModelRetargeter.onto(Mannequin.model()), sample(), "a.vrma"));
        assertThat(face.expressions()).containsOnlyKeys("happy");
        assertThat(weight(face, "happy", 1.25f)).isCloseTo(0.5f, within(1e-5f));
        assertThat(sight(face, 2.5f).distance(1, 0, 0)).isLessThan(1e-3f);
        assertThat(warnings).isEmpty();
        assertThat(NodeJudges.validatorErrors(List.of(folder.resolve("a.vrma"))).get(0))
                .isEmpty();
    }

    @Test
    void theFaceIsTrimmedAndMirroredWithTheBody() {
        Model wink = text(
                new String(Models.bytes(sample(), "a.gltf"), StandardCharsets.UTF_8).replace("happy", "blinkLeft"));
        ModelRetargeter onto = ModelRetargeter.onto(Mannequin.model())
                .options(retargeter -> retargeter.mirror(true))
                .clipOptions(clip -> clip.range(0.5f, 3))
                .edits(Edits.NONE.trim(0.5f, 2));
        Model result = retargeted(onto, wink, "a.vrma");
        Face face = face(result);
        assertThat(result.clips().get(0).duration()).isCloseTo(1.5f, within(1e-4f));
        assertThat(face.expressions()).containsOnlyKeys("blinkRight");
        assertThat(weight(face, "blinkRight", 0.5f)).isCloseTo(1, within(1e-4f));
        assertThat(sight(face, 1.5f).distance(-1, 0, 0)).isLessThan(1e-3f);
    }

    @Test
    void mirroringAVrmAnimationKeepsItsWeightsPositive() {
        Face face = face(written(ModelEditor.of(Edits.NONE.mirror()).edit(sample(), warnings::add), "a.vrma"));
        assertThat(weight(face, "happy", 1.5f)).isEqualTo(1);
        assertThat(sight(face, 2.5f).distance(-1, 0, 0)).isLessThan(1e-3f);
    }

    @ParameterizedTest
    @CsvSource({"mouthSmileLeft, mouthSmileRight", "right_brow, left_brow", "Wink_L, Wink_R", "bright, bright"})
    void aMirrorExchangesTheSideInAName(String name, String twin) {
        assertThat(new Face(Map.of(name, held(1)), null).mirrored().expressions())
                .containsOnlyKeys(twin);
    }

    /** Godette's joy is half of her tenth target and a quarter of her eleventh, and she looks by expressions. */
    @ParameterizedTest
    @ValueSource(strings = {"a.vrm", "a.fbx"})
    void anAvatarGetsMorphWeights(String name) {
        Model godette = Models.read(RealData.file("characters/godette_vrm0.vrm"));
        Model result = retargeted(ModelRetargeter.onto(godette), sample(), name);
        List<MorphTrack> tracks = result.contents().morphTracks(result.clips().size() - 1);
        assertThat(shown(tracks, 0.5f)).isEmpty();
        assertThat(shown(tracks, 1.5f)).isEqualTo(Map.of(9, 50, 10, 25));
        assertThat(shown(tracks, 2.5f)).hasSize(1);
        assertThat(warnings).isEmpty();
    }

    @Test
    void theMorphsStayInStepThroughLaterEdits() {
        ModelRetargeter onto = ModelRetargeter.onto(Models.read(RealData.file("characters/godette_vrm0.vrm")));
        Model added = onto.model(onto.retarget(sample()), "a.glb");
        Model edited = ModelEditor.of(Edits.NONE.trim(1, 2).rootMotion())
                .clip("three_vrm_test")
                .only(true)
                .edit(added, warnings::add);
        assertThat(shown(written(edited, "a.glb").contents().morphTracks(0), 0.5f))
                .isEqualTo(Map.of(9, 50, 10, 25));
    }

    @ParameterizedTest
    @CsvSource({
        "debug_robot_vrm1.vrm, a.glb, its expressions (happy).",
        "godette_vrm0.vrm, a.bvh, its expressions (happy) and gaze.",
        "kaykit_knight.glb, a.glb, its expressions (happy) and gaze."
    })
    void whatTheResultCannotShowIsNamed(String character, String name, String lost) {
        ModelRetargeter onto = ModelRetargeter.onto(Models.read(RealData.file("characters/" + character)));
        onto.model(onto.retarget(sample()), name, warnings::add);
        assertThat(warnings).singleElement().asString().contains(lost, ".vrma");
    }

    /** A gaze 45° to the left and 45° down, through ranges that take 90° to 20° outward, 10° inward and 30° down. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eyesTurnThroughTheirRanges(boolean legacy) {
        String extension = legacy ? """
                "VRM": {"humanoid": {"humanBones": [{"bone": "leftEye", "node": 0}, {"bone": "rightEye", "node": 1}]},
                  "firstPerson": {"lookAtHorizontalOuter": {"yRange": 20}, "lookAtVerticalDown": {"yRange": 30}}}""" : """
                "VRMC_vrm": {"humanoid": {"humanBones": {"leftEye": {"node": 0}, "rightEye": {"node": 1}}},
                  "lookAt": {"rangeMapHorizontalOuter": {"outputScale": 20}, "rangeMapVerticalDown": {"outputScale": 30}}}""";
        Model avatar = text("""
                {"asset": {"version": "2.0"}, "nodes": [{"rotation": [0.6, 0, 0, 0.8]}, {}], "extensions": {""" + extension + "}}");
        Quaternionf look = new Quaternionf().rotationYXZ((float) Math.PI / 4, (float) Math.PI / 4, 0);
        Curve gaze = Curve.ofRotations(KeyTimes.of(0), Interpolation.LINEAR, look.x, look.y, look.z, look.w);
        Clip clip = show(avatar, new Face(Map.of(), gaze)).clip();
        float front = legacy ? -1 : 1;
        for (int eye = 0; eye < 2; eye++) {
            Vector3f sight = clip.curve(eye, Property.ROTATION)
                    .orElseThrow()
                    .rotation(0, new Quaternionf())
                    .mul(avatar.skeleton().restRotation(eye, new Quaternionf()).conjugate())
                    .transform(new Vector3f(0, 0, front));
            assertThat(Math.toDegrees(Math.atan2(front * sight.x, front * sight.z)))
                    .isCloseTo(eye == 0 ? 10 : 5, within(0.01));
            assertThat(Math.toDegrees(Math.asin(sight.y))).isCloseTo(-15, within(0.01));
        }
    }

    @Test
    void expressionsAreClampedRoundedAndOverridden() {
        Model avatar = text("""
                {"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
                 "meshes": [{"primitives": [{"attributes": {}, "targets": [{}, {}, {}, {}, {}]}]}],
                 "extensions": {"VRMC_vrm": {"expressions": {
                   "preset": {
                     "happy": {"overrideBlink": "blend", "overrideMouth": "block",
                               "morphTargetBinds": [{"node": 0, "index": 0, "weight": 1}]},
                     "blink": {"morphTargetBinds": [{"node": 0, "index": 1, "weight": 1}]},
                     "aa": {"morphTargetBinds": [{"node": 0, "index": 2, "weight": 1}]},
                     "sad": {"morphTargetBinds": [{"node": 0, "index": 5, "weight": 1}]}},
                   "custom": {"Tears": {"isBinary": true, "materialColorBinds": [{}],
                                        "morphTargetBinds": [{"node": 0, "index": 3, "weight": 0.8}]}}}}}}""");
        Face.Shown result = show(
                avatar,
                new Face(
                        Map.of(
                                "happy",
                                held(0.25f),
                                "blink",
                                held(2),
                                "aa",
                                held(1),
                                "sad",
                                held(1),
                                "Tears",
                                held(0.6f)),
                        null));
        assertThat(shown(result.morphs(), 0)).isEqualTo(Map.of(0, 25, 1, 75, 3, 80));
        assertThat(result.lost().expressions()).containsOnlyKeys("sad", "Tears");
    }

    private static Model sample() {
        return Models.read(RealData.file("characters/three_vrm_test.vrma"));
    }

    private static Model text(String gltf) {
        return Models.read(new ByteArrayInputStream(gltf.getBytes(StandardCharsets.UTF_8)), "a.gltf");
    }

    private Model retargeted(ModelRetargeter onto, Model source, String name) {
        return written(onto.model(onto.retarget(source), name, warnings::add), name);
    }

    private Model written(Model model, String name) {
        Models.write(model, folder.resolve(name));
        return Models.read(folder.resolve(name));
    }

    private static Face.Shown show(Model avatar, Face face) {
        return avatar.contents()
                .original()
                .show(Clip.builder(avatar.skeleton(), "a").build(), face);
    }

    private static Face face(Model model) {
        return model.contents().original().face(model.clips().get(0));
    }

    private static Curve held(float weight) {
        return Curve.ofVectors(KeyTimes.of(0), Interpolation.LINEAR, weight, 0, 0);
    }

    private static float weight(Face face, String name, float time) {
        return face.expressions().get(name).vector(time, new Vector3f()).x;
    }

    private static Vector3f sight(Face face, float time) {
        return face.gaze().rotation(time, new Quaternionf()).transform(new Vector3f(0, 0, 1));
    }

    /** The targets that have any weight, in percent. */
    private static Map<Integer, Integer> shown(List<MorphTrack> tracks, float time) {
        Map<Integer, Integer> percent = new TreeMap<>();
        tracks.forEach(track -> percent.merge(track.target(), Math.round(100 * track.weightAt(time)), Math::max));
        percent.values().removeIf(weight -> weight == 0);
        return percent;
    }
}
