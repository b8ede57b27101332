package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Page;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** No work is lost, in Chromium. */
@Slow
class EditorKeepingTest {
    private static final String ARM = """
            { "components": [{ "type": "limb", "name": "arm", "tip": "leftHand", "target": [0.3, 1.3, 0.3] }] }""";

    @TempDir
    Path folder;

    @Test
    void aNewRigFileIsSavedToAlsoAfterARetargetAndUnsavedWorkIsMarked() {
        Path rig = folder.resolve("new.rig.json");
        try (EditorPage editor = new EditorPage(null, rig)) {
            assertThat(editor.page.title()).doesNotContain("●");
            editor.open(RealData.file("bvh/cmu_09_01_run.bvh"));
            editor.click("Retarget");
            editor.until("app.work.clip === 2 && !(app.playing = false)");
            // Where the run happened to stop, the handle may be out of view.
            editor.seek(0);
            editor.dragHandle("rightHandTarget", 0, -50);
            assertThat(editor.page.locator(".unsaved").innerText()).contains("not saved", "clips not exported");

            editor.click("Save rig");
            editor.waitForText("Saved new.rig.json");
            editor.export(folder);

            assertThat(RigFiles.read(rig).clipNames()).containsExactly("cmu_09_01_run");
            editor.until("!document.title.includes('●')");
        }
    }

    @Test
    void aRigFileThatChangedOnDiskIsNeitherOverwrittenNorCostsTheEdits() throws IOException {
        Path rig = Files.writeString(folder.resolve("arm.rig.json"), ARM);
        String theirs = ARM.replace("1.3", "1.6");
        try (EditorPage editor = new EditorPage(Mannequin.model(), rig)) {
            editor.click("arm target");
            editor.type("Position Y", "1.1");
            Files.writeString(rig, theirs);

            editor.click("Save rig", "Cancel");
            assertThat(rig).hasContent(theirs);

            editor.restartServer(() -> {});
            editor.reload();
            assertThat(editor.shown("leftHand").y).isCloseTo(1.1f, within(1e-3f));
            editor.click("Open the file's version");
            assertThat(editor.shown("leftHand").y).isCloseTo(1.6f, within(1e-3f));
            editor.click("Undo");
            assertThat(editor.shown("leftHand").y).isCloseTo(1.1f, within(1e-3f));
            editor.errors.removeIf(error -> error.contains("ERR_CONNECTION_REFUSED") || error.contains("409"));
        }
    }

    @Test
    void twoTabsKeepTheirOwnWork() throws IOException {
        try (EditorPage editor =
                new EditorPage(Mannequin.model(), Files.writeString(folder.resolve("arm.rig.json"), ARM))) {
            Page first = editor.page;
            editor.click("arm target");
            editor.type("Position Y", "1.1");
            editor.openTab();
            editor.click("arm target");
            editor.type("Position Y", "1.5");
            editor.page.close();

            editor.page = first;
            editor.reload();
            assertThat(editor.shown("leftHand").y).isCloseTo(1.1f, within(1e-3f));
            editor.click("Kept work");
            editor.screenshot("kept");
            editor.click("Open this");
            editor.until("app.work.rig.components[0].target.position[1] === 1.5");
            assertThat(editor.shown("leftHand").y).isCloseTo(1.5f, within(1e-3f));
        }
    }

    @Test
    void aClipsEditsOutlastTheirExportAndTheirTab() {
        try (EditorPage editor = new EditorPage(Mannequin.model(), null)) {
            Page first = editor.page;
            editor.showClip("walk");
            editor.click("Mirror");
            editor.export(folder);
            editor.until("!document.title.includes('●')");
            JsonNode exported = editor.work();
            editor.openTab();
            first.close();
            editor.until("(await navigator.locks.query()).held.length === 1");
            editor.reload();

            editor.click("Kept work", "Open this");

            editor.until("app.work.edits");
            assertThat(editor.work()).isEqualTo(exported);
        }
    }

    @Test
    void undoGoesBackThroughManyOpenedFilesAfterARestart() {
        int count = 14;
        try (EditorPage editor = new EditorPage(null, null)) {
            for (int i = 1; i <= count; i++) {
                Skeleton.Builder bones = Skeleton.builder();
                bones.add("tip", bones.add("base", Skeleton.NONE, 0, 0, 0), 0, i, 0);
                Path file = folder.resolve(i + ".glb");
                Models.write(Model.of("stick", bones.build(), List.of()), file);
                editor.open(file);
                editor.until("app.model.name === '" + i + ".glb'");
            }
            editor.restartServer(() -> {});
            editor.reload();

            for (int i = count - 1; i > 0; i--) {
                editor.click("Undo");
                assertThat(editor.shown("tip").y).isEqualTo(i);
            }
            editor.errors.removeIf(error -> error.contains("ERR_CONNECTION_REFUSED") || error.contains("410"));
        }
    }

    @Test
    void aMotionThatIsDroppedOnACreatureAsksFirst() {
        try (EditorPage editor = new EditorPage(Models.read(RealData.file("characters/Fox.glb")), null)) {
            JsonNode before = editor.work();
            editor.open(RealData.file("bvh/cmu_09_01_run.bvh"));
            editor.click("Cancel");
            assertThat(editor.work()).isEqualTo(before);
        }
    }

    /** The record and the poses were taken from the release's own editor, in Chromium. */
    @Test
    void workThatTheFirstReleaseKeptOpensWithItsPosesAndItsUndoSteps() throws IOException {
        JsonNode stored = new JsonMapper().readTree(Path.of("src/test/resources/dev/sinew/cli/kept-by-0.1.0.json"));
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.page.addInitScript(
                    "if (!sessionStorage.seeded) { localStorage.clear(); sessionStorage.seeded = 1; localStorage.setItem(%s, %s); }"
                            .formatted(stored.get("key"), stored.get("value")));
            editor.reload();
            editor.until("app.work.rig.clips");

            assertThat(editor.work().get("pending"))
                    .as("the turn that was not keyed")
                    .hasSize(1);
            for (JsonNode seen : stored.get("poses")) {
                editor.showClip(seen.get("clip").asString());
                editor.seek(seen.get("time").asDouble());
                seen.get("joints")
                        .properties()
                        .forEach(joint -> assertThat(editor.shown(joint.getKey())
                                        .distance(
                                                joint.getValue().get(0).floatValue(),
                                                joint.getValue().get(1).floatValue(),
                                                joint.getValue().get(2).floatValue()))
                                .as("%s in %s", joint.getKey(), seen)
                                .isLessThan(2e-3f));
            }
            editor.reload();
            assertThat(editor.script("return Object.keys(localStorage)"))
                    .asString()
                    .doesNotContain(stored.get("key").asString());
            assertThat(editor.number("return (await import('/js/state/history.js')).history.past.length"))
                    .isGreaterThan(6);
        }
    }
}
