package dev.sinew.io.fbx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.clip.KeyTimes;
import dev.sinew.edit.Edits;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Meshes;
import dev.sinew.io.Model;
import dev.sinew.io.ModelEditor;
import dev.sinew.io.ModelRetargeter;
import dev.sinew.io.Models;
import dev.sinew.io.appearance.MorphTarget;
import dev.sinew.io.appearance.MorphTrack;
import dev.sinew.io.fbx.container.Container;
import dev.sinew.io.fbx.scene.Document;
import dev.sinew.io.fbx.scene.Element;
import dev.sinew.io.format.AddedRoot;
import dev.sinew.io.format.Contents;
import dev.sinew.io.format.ModelFile;
import dev.sinew.skeleton.Pose;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FbxWriterTest {
    private static Model written(Model model) {
        return Arm.read(Models.bytes(model, "copy.fbx"));
    }

    private static Document document(Model model) {
        return new Document(Container.parse(Models.bytes(model, "copy.fbx")));
    }

    private static void assertSameSkin(Model model, Model copy) {
        assertThat(copy.clips())
                .extracting(Clip::name)
                .isEqualTo(model.clips().stream().map(Clip::name).toList());
        int[] corners = model.mesh().triangles(), copied = copy.mesh().triangles();
        assertThat(copied).hasSameSizeAs(corners);
        for (Clip clip : model.clips()) {
            Pose pose = clip.sample(0.5f, new Pose(model.skeleton())),
                    copiedPose = copy.clip(clip.name()).sample(0.5f, new Pose(copy.skeleton()));
            for (int i = 0; i < corners.length; i++) {
                Vector3f expected = model.mesh().position(corners[i], pose, new Vector3f());
                assertThat(copy.mesh()
                                .position(copied[i], copiedPose, new Vector3f())
                                .distance(expected))
                        .isLessThan(1e-4f);
            }
        }
    }

    /** Turns a joint twice about a slanted axis, in two seconds. */
    private static Clip spin(Skeleton skeleton, int joint, Vector3f axis) {
        float[] values = new float[4 * 61];
        for (int key = 0; key <= 60; key++) {
            Quaternionf turn = new Quaternionf().rotationAxis((float) (Math.PI * key / 15), axis);
            System.arraycopy(new float[] {turn.x, turn.y, turn.z, turn.w}, 0, values, 4 * key, 4);
        }
        return Clip.builder(skeleton, "spin")
                .rotation(joint, KeyTimes.evenly(61, 1 / 30.0), values)
                .build();
    }

    @Test
    void aNewFileHasTheSkinAndColoursOfItsModel() {
        Model mannequin = Mannequin.model(), copy = written(mannequin);
        assertSameSkin(mannequin, copy);
        assertThat(Meshes.of(copy).colour(0, new Vector3f()))
                .isEqualTo(Meshes.of(mannequin).colour(0, new Vector3f()));
    }

    @Test
    void blendShapesAndTheirKeysComeThroughGltf() throws IOException {
        Model converted = Models.read(new ByteArrayInputStream(Models.bytes(Arm.model(), "arm.glb")), "arm.glb");
        assertSameSkin(converted, written(converted));
        Contents copy = new FbxFormat()
                .read(ModelFile.of(new ByteArrayInputStream(Models.bytes(converted, "arm.fbx")), "arm.fbx"));
        assertThat(copy.original().morphTargets())
                .extracting(MorphTarget::name, MorphTarget::weight)
                .containsExactly(tuple("Bulge", 0.25f));
        MorphTrack track = copy.morphTracks(0).get(0);
        assertThat(List.of(track.weightAt(0.5f), track.weightAt(1.5f))).containsExactly(0f, 1f);
    }

    @Test
    void aClipIsKeyedThroughPivotsPreRotationAndScaleInheritance() {
        Model arm = Arm.model(
                "\"A\",1,1,1",
                "\"A\",2,3,4",
                "\"Vector\", \"\",0,0,0",
                "\"Vector\", \"\",5,-10,20",
                "\"FrontAxisSign\", \"int\", \"Integer\", \"\",1",
                "\"FrontAxisSign\", \"int\", \"Integer\", \"\",-1");
        Clip spin = spin(arm.skeleton(), arm.skeleton().joint("Elbow"), new Vector3f(1, 2, 3).normalize());
        for (Model changed : List.of(arm.withAddedClip(spin), arm.withReplacedClip(0, spin))) {
            assertSameSkin(changed, written(changed));
        }
    }

    @Test
    void anEditedFileKeepsWhatSinewDoesNotUnderstandAndLosesTheCurvesThatWereReplaced() {
        Model arm = Arm.model();
        Document copy = document(arm.withReplacedClip(0, spin(arm.skeleton(), 1, new Vector3f(0, 0, 1))));
        assertThat(copy.all("Model").get(0).properties().text("Studio note")).isEqualTo("keep me");
        assertThat(copy.all("AnimationStack")).extracting(Element::name).containsExactly("spin", "Take 001");
        assertThat(copy.all("AnimationCurve"))
                .extracting(Element::id)
                .contains(28L)
                .doesNotContain(27L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bvh/cmu_09_01_run.bvh",
                "characters/CesiumMan.glb",
                "fbx/features/blender_279_sausage_7400_binary.fbx"
            })
    void aRootForRootMotionGoesIntoTheOriginalFile(String name) {
        Model source = written(Models.read(RealData.file(name)));
        Model rooted = ModelEditor.of(Edits.NONE.rootMotion()).edit(source, warning -> {}), copy = written(rooted);
        assertThat(copy.skeleton().names()).isEqualTo(rooted.skeleton().names()).contains("Root");
        assertSameSkin(source, copy);
        for (Clip clip : rooted.clips()) {
            Pose expected = clip.sample(0.5f, new Pose(rooted.skeleton()));
            Pose found = copy.clip(clip.name()).sample(0.5f, new Pose(copy.skeleton()));
            for (String joint : rooted.skeleton().names()) {
                Vector3f at = expected.modelPosition(rooted.skeleton().joint(joint), new Vector3f());
                FbxReaderTest.assertAt(found, joint, at.x, at.y, at.z);
            }
        }
        Document before = document(source), after = document(rooted);
        assertThat(after.all("Model"))
                .extracting(Element::id)
                .containsAll(before.all("Model").stream().map(Element::id).toList());
        assertThat(after.all("Pose"))
                .allMatch(pose -> pose.node().child("NbPoseNodes").integer(0, 0)
                        == pose.node().children("PoseNode").size());
        assertThat(after.space().matrix()).isEqualTo(before.space().matrix());
        assertThat(ModelEditor.of(Edits.NONE.rootMotion())
                        .edit(copy, warning -> {})
                        .skeleton()
                        .names())
                .as("it is taken for the root the next time")
                .isEqualTo(copy.skeleton().names());
    }

    @ParameterizedTest
    @CsvSource({"'1,1,1', true", "'2,2,2', false", "'2,3,4', false"})
    void aRootUnderAScaleThatIsNotInheritedNeedsANewFileAndSaysSo(String scale, boolean kept) throws IOException {
        byte[] arm = Arm.bytes("\"A\",1,1,1", "\"A\"," + scale);
        Contents source = new FbxFormat().read(ModelFile.of(new ByteArrayInputStream(arm), "arm.fbx"));
        AddedRoot root =
                new AddedRoot(source.skeleton(), new int[] {source.skeleton().joint("Elbow")});
        List<String> warnings = new ArrayList<>();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        new FbxFormat().write(root.moved(source), "arm.fbx", warnings::add).writeTo(file);
        assertThat(warnings.stream().noneMatch(warning -> warning.contains("anew")))
                .isEqualTo(kept);
        assertThat(file.toString(StandardCharsets.ISO_8859_1).contains("Studio note"))
                .isEqualTo(kept);
        assertSameSkin(Arm.read(arm), Arm.read(file.toByteArray()));
    }

    @Test
    void aTakeThatIsLeftOutGoesWithItsCurves() {
        Model arm = Arm.model();
        Document copy = document(arm.withAddedClip(spin(arm.skeleton(), 1, new Vector3f(0, 0, 1)))
                .withOnlyClip(1));
        assertThat(copy.all("AnimationStack")).extracting(Element::name).containsExactly("Take 001", "spin");
        assertThat(copy.all("AnimationLayer")).hasSize(1);
        assertThat(copy.all("AnimationCurve")).extracting(Element::id).doesNotContain(27L, 28L);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 0", "0, 0, 1", "1, 2, 3"})
    void eulerCurvesDoNotJumpPastAHalfTurnOrThroughGimbalLock(float x, float y, float z) {
        Skeleton.Builder builder = Skeleton.builder();
        builder.add("wheel", Skeleton.NONE, 0, 0, 0);
        Skeleton wheel = builder.build();
        List<Element> curves = document(Model.of(
                        "wheel", wheel, List.of(spin(wheel, 0, new Vector3f(x, y, z).normalize()))))
                .all("AnimationCurve");
        assertThat(curves).hasSize(3);
        for (Element curve : curves) {
            float[] degrees = curve.node().array("KeyValueFloat").floats();
            for (int key = 1; key < degrees.length; key++) {
                assertThat(degrees[key]).as("a frame turns 12°").isCloseTo(degrees[key - 1], within(24f));
            }
        }
    }

    @Test
    void retargetingKeepsTheFilesFrameRate() {
        Model mannequin = Mannequin.model();
        ModelRetargeter onto = ModelRetargeter.onto(mannequin);
        Clip fast = onto.clip("walk")
                .clipOptions(clip -> clip.fps(60))
                .retarget(mannequin)
                .get(0)
                .clip();

        Clip moved = ModelRetargeter.onto(mannequin)
                .retarget(written(Model.of("walk", mannequin.skeleton(), List.of(fast))))
                .get(0)
                .clip();

        assertThat(moved.tracks())
                .anyMatch(track -> track.curve().times().count() > 2
                        && Math.abs(track.curve().times().time(1) - 1 / 60f) < 1e-5f);
    }
}
