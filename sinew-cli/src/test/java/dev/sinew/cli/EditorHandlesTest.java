package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.sinew.humanoid.Humanoid;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.math.Vectors;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.nio.file.Path;
import java.util.Locale;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Handles, and rigs with mistakes in them, in Chromium. */
@Slow
class EditorHandlesTest {
    private static final float MILLIMETRE = 1e-3f;

    @TempDir
    Path folder;

    @Test
    void anElbowPointsAtItsDiamond() {
        try (EditorPage editor = new EditorPage(Models.read(RealData.file("characters/CesiumMan.glb")), null)) {
            editor.click("Set up IK rig");
            editor.until("app.work.rig.components.length > 0");
            editor.dragHandle("rightHandTarget", 0, -40);
            for (int down : new int[] {-70, 120}) {
                editor.dragHandle("rightElbowPole", -30, down);

                Vector3f shoulder = editor.shown("rightUpperArm"),
                        line = editor.shown("rightHand").sub(shoulder).normalize();
                Vector3f elbow = Vectors.reject(editor.shown("rightLowerArm").sub(shoulder), line, new Vector3f());
                Vector3f pole = Vectors.reject(editor.handle("rightElbowPole").sub(shoulder), line, new Vector3f());
                assertThat(Math.toDegrees(elbow.angle(pole))).isLessThan(1);
            }
        }
    }

    @Test
    void oneHandFollowsTheOtherThroughAResetAndTheLeadersRemoval() {
        try (EditorPage editor = new EditorPage(null, null)) {
            Vector3f right = editor.shown("rightHand"), left = editor.shown("leftHand");
            editor.click("leftHandTarget");
            editor.choose("Follows", "rightHandTarget");
            editor.dragHandle("rightHandTarget", 0, -50);
            assertThat(editor.shown("leftHand").y - left.y)
                    .as("the follower woke")
                    .isGreaterThan(0.1f);
            assertThat(editor.page.locator("#inspector h2").allInnerTexts())
                    .containsExactly("rightHandTarget", "rightArm");

            editor.click("Reset pose");
            assertThat(editor.shown("rightHand").distance(right)).isLessThan(MILLIMETRE);
            assertThat(editor.shown("leftHand").distance(left)).isLessThan(MILLIMETRE);

            editor.dragHandle("rightHandTarget", 0, -50);
            Vector3f raised = editor.shown("leftHand");
            editor.press("Delete");
            assertThat(editor.shown("leftHand").distance(raised)).isLessThan(MILLIMETRE);
        }
    }

    @Test
    void resetPutsPolesAndGazeAndBendsBack() {
        String farthest = """
                const at = (matrix) => new three.Vector3(0, 0, 0.1).applyMatrix4(matrix);
                return Math.max(...app.frame.after.world.map((matrix, joint) => at(matrix).distanceTo(at(app.frame.before.world[joint]))));""";
        try (EditorPage editor = new EditorPage(
                Model.of(
                        "one.glb",
                        Mannequin.model().skeleton(),
                        Mannequin.model().clips().subList(0, 1)),
                null)) {
            editor.click("Set up IK rig");
            editor.until("app.work.rig.components.length > 0");
            editor.dragHandle("rightElbowPole", -40, -90);
            editor.click("lookTarget");
            editor.type("Position X", "1");
            assertThat(editor.number(farthest)).isGreaterThan(0.05);
            editor.click("Reset pose");
            assertThat(editor.number(farthest)).isLessThan(2 * MILLIMETRE);

            editor.click("Scenes", "Bending tail");
            editor.until("app.work.model === 'tail'");
            Vector3f fins = editor.shown("finLeft").sub(editor.shown("finRight"));
            editor.type("Twist bones", "0");
            assertThat(Math.toDegrees(fins.angle(editor.shown("finLeft").sub(editor.shown("finRight")))))
                    .as("the tail's twist")
                    .isGreaterThan(30);
            editor.click("Undo", "Reset pose");
            assertThat(editor.number(farthest)).isLessThan(2 * MILLIMETRE);
        }
    }

    @Test
    void aBrokenComponentIsMarkedAndAllElseGoesOn() {
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.click("leftArm", "Pick Tip", "hips");
            assertThat(editor.labelled("leftArm").getAttribute("aria-invalid")).isEqualTo("true");
            assertThat(editor.page.getByRole(AriaRole.ALERT).innerText())
                    .contains("leftArm")
                    .doesNotContain("components[");

            editor.click("rightHandTarget");
            Vector3f hand = editor.shown("rightHand");
            editor.type("Position Y", "1.1");
            assertThat(editor.shown("rightHand").distance(hand.x, 1.1f, hand.z)).isLessThan(MILLIMETRE);
            editor.screenshot("broken");

            editor.click("Add component", "Chain", "Pick Tip");
            editor.press("Control+z");
            editor.click("Bones", "head");
            assertThat(editor.work().at("/rig/components").findValues("type"))
                    .hasSameSizeAs(editor.work().at("/rig/components"));

            editor.click("leftFoot");
            editor.choose("Humanoid slot", "None");
            assertThat(editor.labelled("Humanoid slot").inputValue()).isEqualTo("None");
        }
    }

    @Test
    void aNewFullBodyHasPinnedFeetAndHandsThatPull() {
        try (EditorPage editor = new EditorPage(Mannequin.model(), null)) {
            Vector3f foot = editor.shown("leftFoot"), head = editor.shown("head");
            editor.click("Add component", "Full body");
            assertThat(editor.shown("head").distance(head)).isLessThan(0.01f);

            editor.dragHandle("rightHandEffector", -150, 40);

            assertThat(editor.shown("head").distance(head)).isGreaterThan(0.1f);
            assertThat(editor.shown("leftFoot").distance(foot)).isLessThan(0.005f);
        }
    }

    @Test
    void ofTwoHandlesInLineTheNearOneIsPicked() {
        try (EditorPage editor = new EditorPage(Mannequin.model(), null)) {
            editor.script("""
                    const [eye, ahead] = [viewport.studio.camera.position, viewport.studio.orbit.target];
                    const at = (share) => eye.clone().lerp(ahead, share).toArray();
                    (await import('/js/rig/paths.js')).set(['targets'], { middle: at(1), near: at(0.8), far: at(1.2) });""");
            editor.settle();
            editor.dragHandle("far", 0, 0);
            assertThat(editor.page.locator("#inspector h2").innerText()).isEqualTo("near");
        }
    }

    @Test
    void aHandThatFollowsTheCharacterGoesAlongWithACapturedWalk() {
        Model capture = Models.read(RealData.file("bvh/cmu_02_01_walk.bvh"));
        float leg = Humanoid.detect(capture.skeleton()).legLength();
        try (EditorPage editor = new EditorPage(capture, null)) {
            float first = editor.seek(0.5);
            editor.click("Set up IK rig");
            editor.until("app.work.rig.components.length > 0");
            editor.dragHandle("rightHandTarget", 0, -60);
            Vector3f held = editor.shown("rightHand").sub(editor.shown("hips"));

            Model file = editor.export(folder);

            Vector3f hips = EditorPage.at(file, "0", 2.5f, "Hips");
            assertThat(hips.distance(EditorPage.at(file, "0", first, "Hips"))).isGreaterThan(2 * leg);
            assertThat(EditorPage.at(file, "0", 2.5f, "RightHand").sub(hips).distance(held))
                    .isLessThan(0.15f * leg);
        }
    }

    @Test
    void listsAreEditedRowByRowAndTheTwoLinkMethodShowsItsSteps() {
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.click("feet");
            editor.page
                    .locator("summary", new Page.LocatorOptions().setHasText("Layers"))
                    .click();
            editor.click("Add to Layers");
            editor.type("Layers 1", "3");
            assertThat(editor.work().at("/rig/components/0/layers").toString()).isEqualTo("[3]");

            editor.click("Scenes", "Two-link and CCD playground");
            editor.until("app.work.model === 'playground'");
            editor.click("twoLinkGoal", "Two-link steps");
            editor.screenshot("two-link");
            // Bones of 0.55 and 0.5, and a goal at (0.55, 0.6, 0.2) from the shoulder.
            double elbow = 180 - Math.toDegrees(Math.acos((0.3025 + 0.25 - 0.7025) / 0.55));
            assertThat(editor.labelled("Steps of the two-link method").innerText())
                    .contains("r = 0.838", String.format(Locale.ROOT, "%.1f°", elbow));
        }
    }
}
