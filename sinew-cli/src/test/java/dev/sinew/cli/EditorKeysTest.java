package dev.sinew.cli;

import static dev.sinew.cli.EditorPage.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.options.BoundingBox;
import dev.sinew.clip.Clip;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.math.Rotations;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keys, in Chromium, judged by the exported file and the drawn character. */
@Slow
class EditorKeysTest {
    private static final Model MANNEQUIN = Mannequin.model();
    private static final float MILLIMETRE = 1e-3f;

    @TempDir
    Path folder;

    @Test
    void eachClipKeepsItsOwnKeysAndLengthAndAnExportHoldsThemAll() {
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.press("a");
            editor.seek(2);
            editor.dragHandle("rightHandTarget", -40, -60);
            Vector3f inIdle = editor.shown("rightHand");

            editor.showClip("walk");
            editor.seek(0.5);
            assertThat(editor.shown("rightHand").distance(at(MANNEQUIN, "walk", 0.5f, "rightHand")))
                    .isLessThan(MILLIMETRE);
            editor.dragHandle("rightHandTarget", 20, -40);
            editor.dragHandle("leftHandTarget", 20, -60);
            Vector3f inWalk = editor.shown("rightHand");
            editor.click("This clip");
            editor.type("Length", "3");

            Model file = editor.export(folder);
            assertThat(at(file, "idle", 2, "rightHand").distance(inIdle)).isLessThan(MILLIMETRE);
            assertThat(at(file, "walk", 0.5f, "rightHand").distance(inWalk)).isLessThan(MILLIMETRE);
            assertThat(at(file, "idle", 1, "leftHand").distance(at(MANNEQUIN, "idle", 1, "leftHand")))
                    .isLessThan(MILLIMETRE);
            assertThat(file.clip("walk").duration()).isEqualTo(3);
            assertThat(file.clip("idle").duration())
                    .isEqualTo(MANNEQUIN.clip("idle").duration());

            Path baked = folder.resolve("baked.glb");
            Run.sinew("bake", "mannequin", "--rig", editor.download(folder, "Save rig"), "-o", baked)
                    .succeeds();
            assertThat(baked).hasSameBinaryContentAs(folder.resolve("mannequin-baked.glb"));
        }
    }

    @Test
    void moveThenKeyHoldsEachPoseAndWhatIsNotKeyedIsNeverLost() {
        try (EditorPage editor = new EditorPage(null, null)) {
            Map<Float, Vector3f> seen = new LinkedHashMap<>();
            for (int second = 0; second < 3; second++) {
                editor.seek(second);
                editor.dragHandle("rightHandTarget", -15, -30);
                seen.put((float) second, editor.shown("rightHand"));
                editor.press(second < 2 ? "k" : "Home");
            }
            editor.waitForText("A change at 2.00 s of idle is not keyed");
            editor.screenshot("pending");
            editor.reload();

            Model file = Models.read(editor.download(folder, "Export", "Bake to .glb", "Key and export"));

            seen.forEach((time, hand) -> assertThat(
                            at(file, "idle", time, "rightHand").distance(hand))
                    .isLessThan(MILLIMETRE));
            assertThat(seen.get(2f).y - seen.get(1f).y).isGreaterThan(0.05f);
            assertThat(seen.get(1f).y - seen.get(0f).y).isGreaterThan(0.05f);
        }
    }

    @Test
    void keyIkHoldsALimbThatIsMovedOnlyLater() {
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.dragHandle("leftHandTarget", 30, -60);
            List<Vector3f> first = List.of(editor.shown("leftHand"), editor.shown("rightHand"));
            keyIk(editor);
            editor.seek(2);
            editor.dragHandle("rightHandTarget", -40, -80);
            Vector3f second = editor.shown("rightHand");
            keyIk(editor);
            editor.screenshot("key-ik");

            Model file = Models.read(editor.download(folder, "Export", "Model without IK"));

            assertThat(at(file, "idle", 0, "leftHand").distance(first.get(0))).isLessThan(MILLIMETRE);
            assertThat(at(file, "idle", 0, "rightHand").distance(first.get(1))).isLessThan(MILLIMETRE);
            assertThat(at(file, "idle", 2, "rightHand").distance(second)).isLessThan(MILLIMETRE);
        }
    }

    private static void keyIk(EditorPage editor) {
        double steps = editor.number("return (await import('/js/state/history.js')).history.past.length");
        editor.click("Key IK");
        editor.until("(await import('/js/state/history.js')).history.past.length > " + steps);
    }

    @Test
    void boneKeysEaseOverACapturedClipAndAnUnturnedOneHolds() {
        Model capture = Models.read(RealData.file("bvh/accad_Female1_B03_Walk1.bvh"));
        try (EditorPage editor = new EditorPage(capture, null)) {
            editor.click("FK", "Bones", "Head");
            float start = editor.seek(1);
            editor.press("k");
            float end = editor.seek(2);
            editor.type("Rotation Y", "60");
            editor.press("k");

            Clip baked = editor.export(folder).clips().get(0),
                    played = capture.clips().get(0);

            DoubleUnaryOperator turn = time -> Math.toDegrees(Rotations.angle(head(baked, time), head(played, time)));
            double whole = turn.applyAsDouble(end);
            assertThat(whole).isGreaterThan(40);
            assertThat(turn.applyAsDouble(start)).isLessThan(0.1);
            assertThat(turn.applyAsDouble((start + end) / 2)).isCloseTo(whole / 2, within(1.0));
            assertThat(turn.applyAsDouble(start + 0.1)).as("it starts gently").isLessThan(0.05 * whole);
            assertThat(turn.applyAsDouble(end + 1)).isCloseTo(whole, within(0.5));
        }
    }

    private static Quaternionf head(Clip clip, double time) {
        return clip.sample((float) time, new Pose(clip.skeleton()))
                .rotation(clip.skeleton().joint("Head"), new Quaternionf());
    }

    @Test
    void deleteRemovesTheSelectedKeyAndNothingElse() {
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.press("a");
            editor.seek(1);
            Vector3f start = editor.shown("rightHand");
            editor.dragHandle("rightHandTarget", -40, -60);
            BoundingBox key =
                    editor.labelled("Key of rightHandTarget at 1.00 s").boundingBox();
            editor.drag(key, 90, 0);
            assertThat(editor.work()
                            .at("/rig/clips/idle/targets/rightHandTarget/keys/1/time")
                            .asDouble())
                    .isGreaterThan(1.2);

            editor.press("Delete", "Delete");

            assertThat(editor.shown("rightHand").distance(start))
                    .as("held by its first key")
                    .isLessThan(MILLIMETRE);

            editor.click("FK", "Bones", "head");
            editor.seek(1);
            editor.type("Rotation X", "30");
            editor.click("leftLowerLeg");
            editor.type("Rotation X", "60");
            Vector3f foot = editor.shown("leftFoot");
            editor.click("Key of head at 1.00 s");
            editor.press("Delete");

            Model file = editor.export(folder);
            assertThat(at(file, "idle", 1, "leftFoot").distance(foot)).isLessThan(MILLIMETRE);
            assertThat(editor.work().at("/rig/clips/idle/bones").propertyNames())
                    .containsExactly("leftLowerLeg");
        }
    }
}
