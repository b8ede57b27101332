package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.io.Mannequin;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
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

/** Opening, saving and exporting, in Chromium. */
@Slow
class EditorFilesTest {
    private static final String SOFTNESS = "/rig/components/0/softness";

    @TempDir
    Path folder;

    @Test
    void aFieldIsChangedUndoneSavedAndThereAfterARestartAndAReload() throws IOException {
        Path rig = Files.writeString(folder.resolve("arm.rig.json"), """
                { "components": [{ "type": "limb", "name": "arm", "tip": "leftHand", "target": [0.3, 1.3, 0.3] }] }
                """);
        try (EditorPage editor = new EditorPage(Mannequin.model(), rig)) {
            editor.click("arm");
            editor.type("Softness", "0.1");
            editor.type("Softness", "0.2");
            editor.click("Undo", "Save rig");
            editor.page.getByText("Saved arm.rig.json").waitFor();
            assertThat(rig).content().contains("\"softness\": 0.1");

            editor.type("Weight", "0.5");
            editor.restartServer(() -> {});
            editor.page.reload();
            editor.settle();
            editor.errors.removeIf(error -> error.contains("ERR_CONNECTION_REFUSED"));

            assertThat(editor.labelled("Softness").inputValue()).isEqualTo("0.1");
            assertThat(editor.labelled("Weight").inputValue())
                    .as("an edit that was not saved")
                    .isEqualTo("0.5");
            editor.click("Undo", "Undo");
            assertThat(editor.work().at(SOFTNESS).isMissingNode()).isTrue();
        }
    }

    @Test
    void exportGivesTheBytesThatBakeWritesFromTheSavedRig() {
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.showClip("walk");
            editor.dragHandle("rightHandTarget", -50, -70);
            Path rig = editor.download(folder, "Save rig");

            for (String format : List.of("glb", "bvh", "fbx")) {
                Path baked = folder.resolve("baked." + format);
                Run.sinew("bake", "mannequin", "--rig", rig, "--clip", "walk", "-o", baked)
                        .succeeds();
                assertThat(editor.download(folder, "Export", "Bake to ." + format))
                        .hasSameBinaryContentAs(baked);
            }
        }
    }

    @Test
    void anFbxFileIsShownWithAMeshNodeForEachJoint() {
        // Its skin spans two trees, so its glTF has a root that the model lacks.
        Path file = RealData.file("fbx/features/blender_293_half_skinned_7400_binary.fbx");
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.open(file);
            editor.until("app.model.name.endsWith('.fbx')");

            assertThat(editor.script("return app.model.meshes.nodes.map((node) => node.userData.name)"))
                    .isEqualTo(editor.script("return app.model.joints.map(({ name }) => name)"));
        }
    }

    @Test
    void aBadFileGivesAMessageAndLeavesTheWorkAlone() throws IOException {
        try (EditorPage editor = new EditorPage(null, null)) {
            JsonNode before = editor.work();

            editor.open(Files.writeString(folder.resolve("broken.glb"), "glTF, but not really"));
            editor.page.getByText("broken.glb: ").waitFor();
            editor.open(Files.writeString(
                    folder.resolve("typo.json"), "{\"components\": [{\"type\": \"limb\", \"tip\": \"leftHnad\"}]}"));
            editor.page.getByText("Did you mean \"leftHand\"").waitFor();

            assertThat(editor.work()).isEqualTo(before);
            // The browser logs each refusal.
            editor.errors.removeIf(error -> error.contains("422"));
        }
    }

    @Test
    void namesStayTextAndEditsOutliveTheServer() throws IOException {
        String markup = "<img src=x id=injected>";
        Skeleton.Builder bones = Skeleton.builder();
        bones.add("end", bones.add(markup, Skeleton.NONE, 0, 0, 0), 0, 1, 0);
        Path file = folder.resolve("odd.glb");
        Models.write(Model.of("odd", bones.build(), List.of()), file);
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.open(file);
            editor.until("app.model?.name === 'odd.glb'");
            editor.click("Bones", markup);

            assertThat(editor.page.locator("#inspector h2").innerText()).isEqualTo(markup);
            assertThat(editor.page.locator("#injected").count()).isZero();

            editor.restartServer(() -> editor.labelled("Limit shape").selectOption("Cone"));

            editor.until("app.setup.limited.length === 1");
            assertThat(editor.work().at("/rig/limits").propertyNames()).containsExactly(markup);
            editor.errors.removeIf(error -> error.contains("ERR_CONNECTION_REFUSED"));
        }
    }

    @Test
    void aGltfWithoutItsBinSaysToDropBoth() throws IOException {
        Path gltf = Files.writeString(folder.resolve("a.gltf"), """
                {"asset": {"version": "2.0"}, "nodes": [{}], "buffers": [{"uri": "a.bin", "byteLength": 4}]}""");
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.open(gltf);
            editor.waitForText("a.bin. Drop both files together");

            editor.open(gltf, Files.write(folder.resolve("a.bin"), new byte[4]));
            editor.until("app.model.name === 'a.gltf'");
        }
    }

    @Test
    void aLongBoneNameLosesItsStart() {
        String name = "Armature:character_rig:deform_bones:left_hand_index_01";
        Skeleton.Builder bones = Skeleton.builder();
        bones.add("end", bones.add(name, Skeleton.NONE, 0, 0, 0), 0, 1, 0);
        try (EditorPage editor = new EditorPage(Model.of("long.glb", bones.build(), List.of()), null)) {
            editor.click("Bones");

            assertThat(editor.script("""
                    const label = document.querySelector(".tree .name");
                    const [box, text] = [label.getBoundingClientRect(), label.firstChild];
                    return [0, text.length - 1].map((at) => {
                      const letter = new Range();
                      letter.setStart(text, at);
                      letter.setEnd(text, at + 1);
                      const { left, right } = letter.getBoundingClientRect();
                      return left >= box.left && right <= box.right + 1;
                    });"""))
                    .as("whether the first and the last letter show")
                    .isEqualTo(List.of(false, true));
        }
    }
}
