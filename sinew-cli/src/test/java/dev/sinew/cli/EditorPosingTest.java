package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.editor.scene.Scene;
import dev.sinew.editor.scene.Scenes;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Skeleton;
import dev.sinew.testing.RealData;
import dev.sinew.testing.Slow;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Posing and animating, in Chromium. */
@Slow
class EditorPosingTest {
    @Test
    void draggingAHandleBringsTheMeshsHandToIt() {
        // The skinned vertex that rests nearest to the wrist, as three.js places it.
        String gap = """
                const mesh = viewport.character.solid.getObjectsByProperty("isSkinnedMesh", true)[0];
                const wrist = new three.Vector3().setFromMatrixPosition(app.model.rest[app.model.slots.rightHand]);
                const points = mesh.geometry.attributes.position;
                const away = Array.from({ length: points.count }, (_, i) => new three.Vector3().fromBufferAttribute(points, i).distanceTo(wrist));
                const least = Math.min(...away);
                const vertex = mesh.localToWorld(mesh.getVertexPosition(away.indexOf(least), new three.Vector3()));
                return vertex.distanceTo(new three.Vector3(...app.work.rig.targets.rightHandTarget.position)) - least;
                """;
        try (EditorPage editor = new EditorPage(null, null)) {
            double start = height(editor.work());

            editor.dragHandle("rightHandTarget", -50, -70);

            assertThat(height(editor.work())).isGreaterThan(start + 0.2);
            assertThat(editor.number(gap)).isCloseTo(0, within(0.01));
            assertThat(editor.page.locator(".status").innerText()).contains("Reached", "reach");

            editor.press("Control+z");
            assertThat(height(editor.work())).as("one drag is one step to undo").isEqualTo(start);
        }
    }

    @Test
    void recordingKeysOnlyWhatWasMovedAndKeyIkKeysWhatIkMoves() {
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.press("ArrowRight", "ArrowRight", "ArrowRight", "a");
            editor.dragHandle("rightHandTarget", -50, -70);

            JsonNode targets = editor.work().at("/rig/targets");
            assertThat(targets.findValues("keys")).hasSize(1);
            assertThat(targets.at("/rightHandTarget/keys").findValues("time"))
                    .map(JsonNode::asDouble)
                    .containsExactly(0.0, 0.1);
            assertThat(editor.work().get("boneKeys")).isEmpty();

            editor.click("FK", "Bones", "head");
            editor.type("Rotation Y", "40");
            assertThat(keyedJoints(editor)).containsExactly("head");

            editor.click("Key IK");
            editor.until("Object.keys(app.work.boneKeys[0].joints).length > 1");
            assertThat(keyedJoints(editor))
                    .containsExactlyInAnyOrder("head", "rightUpperArm", "rightLowerArm", "rightHand");
            assertThat(editor.number("""
                    const hand = new three.Vector3().setFromMatrixPosition(app.frame.before.world[app.model.slots.rightHand]);
                    return hand.distanceTo(new three.Vector3(...app.work.rig.targets.rightHandTarget.keys[1].position));
                    """))
                    .as("the clip holds the hand there with no IK")
                    .isLessThan(1e-3);
        }
    }

    @Test
    void deleteOnAKeyRemovesThatKeyAndNotItsTarget() {
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.click("rightHandTarget");
            editor.press("k", "ArrowRight", "ArrowRight");
            editor.press("k", "ArrowRight");

            editor.press("ArrowDown", "Delete");

            assertThat(editor.work().at("/rig/targets/rightHandTarget/keys"))
                    .singleElement()
                    .satisfies(key -> assertThat(key.get("time").asDouble()).isZero());
        }
    }

    @Test
    void curlingAFingerWakesItsHand() {
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.click("leftFingers");
            assertThat(editor.labelled("Weight").inputValue()).isEqualTo("0");

            editor.type("Index", "1");

            assertThat(editor.labelled("Weight").inputValue()).isEqualTo("1");
        }
    }

    @Test
    void aLimbIsSetUpOnARealCharacterByClicksAlone() {
        try (EditorPage editor = new EditorPage(Models.read(RealData.file("characters/CesiumMan.glb")), null)) {
            editor.click("Add component", "Limb", "Left hand", "Make target and pole");
            editor.until("app.work.rig.components[0].pole");

            assertThat(editor.work().at("/rig/components/0/tip").asString()).isEqualTo("leftHand");
            assertThat(editor.number("""
                    const at = (matrix) => new three.Vector3().setFromMatrixPosition(matrix);
                    return Math.max(...app.model.meshes.nodes.map((node, joint) => at(node.matrixWorld).distanceTo(at(app.frame.before.world[joint]))));
                    """))
                    .as("the new target and pole leave every node of the mesh where it was")
                    .isLessThan(1e-3);

            editor.click("Let go");
            assertThat(editor.number("return app.frame.statuses[0].weight")).isZero();
            editor.click("Grab");
            assertThat(editor.number("return app.frame.statuses[0].weight")).isCloseTo(1, within(1e-3));
        }
    }

    @Test
    void everySceneOpensWithAllItsComponentsRunning() {
        try (EditorPage editor = new EditorPage(null, null)) {
            for (Scene scene : Scenes.all()) {
                editor.click("Scenes");
                editor.labelled(scene.card().title()).click();
                editor.until("app.work.model === '" + scene.card().id()
                        + "' && (!app.playing || (app.playing = false, true))");

                assertThat((List<?>) editor.script("return app.frame.statuses.map(({ state }) => state)"))
                        .as(scene.card().title())
                        .isNotEmpty()
                        .allMatch("active"::equals);
            }
        }
    }

    @Test
    void everyKindOfComponentCanBeAddedAndShowsAllItsFields() {
        JsonNode schema = Run.sinew("schema").json();
        try (EditorPage editor = new EditorPage(Mannequin.model(), null)) {
            for (JsonNode type : schema.at("/properties/components/items/properties/type/enum")) {
                editor.script("(await import('/js/rig/structure.js')).addComponent('" + type.asString() + "')");
                editor.settle();

                assertThat(editor.script("return app.setup.problem")).isNull();
                for (JsonNode field : schema.at("/$defs/" + type.asString() + "/properties")) {
                    assertThat(
                                    (String)
                                            editor.script(
                                                    "return [...document.querySelectorAll('[data-help]')].map((row) => row.dataset.help).join()"))
                            .contains(field.path("description").asString(""));
                }
            }
        }
    }

    private static double height(JsonNode work) {
        return work.at("/rig/targets/rightHandTarget/position/1").asDouble();
    }

    private static List<String> keyedJoints(EditorPage editor) {
        Skeleton skeleton = Mannequin.model().skeleton();
        return editor.work().at("/boneKeys/0/joints").propertyNames().stream()
                .map(joint -> skeleton.name(Integer.parseInt(joint)))
                .toList();
    }
}
