package dev.sinew.cli;

import static dev.sinew.cli.EditorPage.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.clip.Clip;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.motion.Cleaner;
import dev.sinew.motion.Quality;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Retargeted, edited and generated clips, and props, in Chromium. */
@Slow
class EditorClipsTest {
    private static final String WALK = "cmu_02_01_walk";

    @TempDir
    Path folder;

    @Test
    void motionsAreRetargetedInOneDropBesideTheirSourceWithLiveControls() {
        Path take = folder.resolve("take.fbx");
        Models.write(Models.read(RealData.file("bvh/accad_Female1_C03_Run.bvh")), take);
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.open(RealData.file("bvh/" + WALK + ".bvh"), take);
            editor.click("Retarget");
            editor.until("app.work.added?.length === 2 && viewport.source.visible && !(app.playing = false)");
            editor.seek(0);
            assertThat(editor.shown("leftHand").y)
                    .as("no T-pose comes first")
                    .isLessThan(editor.shown("leftUpperArm").y - 0.3f);
            float time = editor.seek(1), span = editor.shown("leftHand").distance(editor.shown("rightHand"));
            assertThat(editor.number("return Math.max(...viewport.source.points.map(({ y }) => y))"))
                    .isCloseTo(editor.shown("head").y, within(0.3));

            editor.type("Arm spacing", "25");
            Vector3f hand = editor.shown("leftHand");
            assertThat(hand.distance(editor.shown("rightHand"))).isGreaterThan(span + 0.2f);
            editor.screenshot("retarget");

            Model file = editor.export(folder);
            assertThat(file.clips()).map(Clip::name).containsExactly("idle", "walk", WALK, "take");
            assertThat(at(file, WALK, time, "leftHand").distance(hand)).isLessThan(1e-3f);

            editor.click("Reset Arm spacing", "Body shape", "Adjust the shape");
            editor.until("app.work.rig.shape");
            editor.type("Pelvis", "0.22");
            editor.screenshot("shape");
            assertThat(editor.shown("leftHand").distance(editor.shown("rightHand")))
                    .as("round wider hips")
                    .isGreaterThan(span + 0.05f);
        }
    }

    @Test
    void theTimelinesEditsGiveWhatSinewEditDoesAndCheckMarksTheContacts() {
        Path source = RealData.file("bvh/" + WALK + ".bvh"), edited = folder.resolve("edited.glb");
        try (EditorPage editor = new EditorPage(Models.read(source), null)) {
            editor.seek(0.25);
            editor.click("Trim start", "Mirror", "Loop", "Face forward", "At origin", "More…", "Root motion", "Check");
            editor.type("Rename", "Stroll");
            editor.until("app.findings");
            editor.screenshot("check");

            Model file = editor.export(folder);

            Run.sinew(
                            "edit",
                            source,
                            "--start",
                            "0.25",
                            "--mirror",
                            "--loop",
                            "--face-forward",
                            "--at-origin",
                            "--root-motion",
                            "--rename",
                            "Stroll",
                            "-o",
                            edited)
                    .succeeds();
            Model expected = Models.read(edited);
            assertThat(file.clip("Stroll").duration())
                    .isCloseTo(expected.clip("Stroll").duration(), within(1e-4f));
            for (String joint : List.of("Root", "LeftHand", "RightFoot")) {
                assertThat(at(file, "Stroll", 0.7f, joint).distance(at(expected, "Stroll", 0.7f, joint)))
                        .as(joint)
                        .isLessThan(0.02f);
            }
            Quality quality = Cleaner.forSkeleton(file.skeleton()).check(file.clip("Stroll"));
            assertThat(editor.page.locator(".contact").count())
                    .isEqualTo(quality.contacts().size())
                    .isPositive();

            editor.press("a");
            editor.click("FK", "Bones", "LeftArm");
            for (int frame = 0; frame < 3; frame++) {
                editor.seek(0.5 + frame / 30.0);
                editor.type("Rotation X", frame == 1 ? "70" : "0");
            }
            editor.until("app.findings");
            assertThat(editor.page.locator(".fault[title*='LeftArm: pop']").count())
                    .isPositive();
        }
    }

    @Test
    void theDancerAndTheWalkerFollowTheirSliders() {
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.click("Add", "A dance");
            editor.until("app.work.clip === 2 && !(app.playing = false)");
            editor.type("Period", "1");
            editor.type("Sway", "0.2");
            editor.click("Add", "A walk");
            editor.until("app.work.clip === 3 && !(app.playing = false)");
            editor.type("Speed", "0.5");
            Model slow = editor.export(folder);
            editor.type("Speed", "1");
            Model easy = editor.export(folder);

            float leg = Humanoid.detect(slow.skeleton()).legLength();
            assertThat(at(slow, "dance", 0.25f, "hips").distance(at(slow, "dance", 0.75f, "hips")))
                    .isCloseTo(0.4f * leg, within(0.05f * leg));
            assertThat(at(easy, "walk2", 8, "hips").z / at(slow, "walk2", 8, "hips").z)
                    .isCloseTo(2, within(0.1f));
        }
    }

    @Test
    void aNewPropIsGrippedWithoutStooping() {
        Model figure = Models.read(RealData.file("characters/gdquest_mannequiny.glb"));
        try (EditorPage editor = new EditorPage(figure, null)) {
            editor.showClip("idle");
            Vector3f hips = editor.shown("hips"), neck = editor.shown("neck");
            editor.page
                    .waitForFileChooser(() -> editor.click("Add", "A prop…"))
                    .setFiles(RealData.file("characters/RiggedSimple.glb"));
            editor.until("app.work.props && viewport.props.children[0]?.children.length");

            editor.click("Right hand grip");

            editor.screenshot("new-prop");
            Vector3f prop = editor.point("return viewport.props.children[0].position.toArray()");
            assertThat(prop.z).as("before the chest").isGreaterThan(neck.z + 0.15f);
            assertThat(editor.shown("rightHand").distance(prop)).isLessThan(0.15f);
            assertThat(editor.shown("hips").distance(hips)).isLessThan(0.02f);
            assertThat(editor.shown("neck").distance(neck)).isLessThan(0.05f);
        }
    }

    @Test
    void aPropIsHeldByItsGripAndRidesOnABone() {
        try (EditorPage editor = new EditorPage(Mannequin.model(), null)) {
            editor.page
                    .waitForFileChooser(() -> editor.click("Add", "A prop…"))
                    .setFiles(RealData.file("characters/RiggedSimple.glb"));
            editor.until("app.work.props && viewport.props.children[0]?.children.length");
            editor.type("Scale", "0.03");
            editor.type("Position Y", "1.2");
            editor.type("Position Z", "0.35");
            editor.choose("Follows", "A bone…");
            editor.click("chest", "Right hand grip");
            editor.showClip("walk");
            float time = editor.seek(0.4);
            editor.screenshot("prop");

            Vector3f prop = editor.point("return viewport.props.children[0].position.toArray()");
            assertThat(at(editor.export(folder), "walk", time, "rightHand").distance(prop))
                    .as("wrist to palm")
                    .isBetween(0.02f, 0.15f);
        }
    }
}
