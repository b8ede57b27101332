package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.editor.scene.Scene;
import dev.sinew.editor.scene.Scenes;
import dev.sinew.hand.Finger;
import dev.sinew.hand.HandPose;
import dev.sinew.hand.HandShape;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Models;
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
                return vertex.distanceTo(new three.Vector3(...app.work.rig.clips.idle.targets.rightHandTarget.position)) - least;
                """;
        try (EditorPage editor = new EditorPage(null, null)) {
            double start = editor.shown("rightHand").y;

            editor.dragHandle("rightHandTarget", -50, -70);

            assertThat((double) editor.shown("rightHand").y).isGreaterThan(start + 0.2);
            assertThat(editor.number(gap)).isCloseTo(0, within(0.01));
            assertThat(editor.page.locator(".status").innerText()).contains("Reached", "reach");

            editor.press("Control+z");
            assertThat((double) editor.shown("rightHand").y)
                    .as("one drag is one step to undo")
                    .isEqualTo(start);
        }
    }

    @Test
    void curlingAFingerWakesItsHand() {
        try (EditorPage editor = new EditorPage(null, null)) {
            editor.click("leftFingers");
            assertThat(editor.labelled("Weight").inputValue()).isEqualTo("0");
            assertThat(Double.parseDouble(editor.labelled("Index slider").inputValue()))
                    .as("a slider on auto stands at the shape's curl")
                    .isCloseTo(HandPose.of("leftHand").shape(HandShape.RELAXED).curl(Finger.INDEX), within(0.02))
                    .isPositive();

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
                assertThat(editor.draw()).as("colours in the view").isGreaterThan(100);
                editor.screenshot("scene-" + scene.card().id());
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
                assertThat(editor.number("return Object.keys(app.setup.faults).length"))
                        .isZero();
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
}
