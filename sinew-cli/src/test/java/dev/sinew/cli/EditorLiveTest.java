package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sinew.io.Mannequin;
import dev.sinew.io.live.VmcSender;
import dev.sinew.testing.Slow;
import dev.sinew.tracking.Reading;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Live capture in Chromium, from a sender of the test's own to a port that the editor has picked. */
@Slow
class EditorLiveTest {
    @TempDir
    Path folder;

    /** The sender's clock, which runs faster than time. */
    private double seconds;

    @Test
    void trackersMoveTheCharacterAndATakeBecomesAClip() throws Exception {
        try (EditorPage editor = new EditorPage(null, null);
                VmcSender sender = listen(editor)) {
            hold(sender, body(0.79f, 1.42f));
            editor.until("app.frame.live.state === 'TRACKING'");
            assertThat(editor.page.locator("#inspector .lines").innerText()).contains("head", "leftHand", "rightHand");
            editor.draw();
            float level = editor.shown("leftHand").y;

            editor.click("Record");
            editor.until("app.frame.live.recorded !== undefined");
            hold(sender, body(0.45f, 1.85f));
            editor.until("app.frame.live.recorded > 1.1 && app.frame.live.devices.every(({ isHeard }) => !isHeard)");
            // A live view never settles, so nothing has waited for it to be drawn.
            editor.draw();
            editor.screenshot("live");
            Vector3f raised = editor.shown("leftHand");
            assertThat(raised.y - level).isCloseTo(0.43f, within(0.1f));
            editor.click("End the take");
            editor.until("app.work.added");
            editor.click("Stop listening");
            editor.until("!app.frame.live");

            assertThat(EditorPage.at(editor.export(folder), "take", 0.9f, "leftHand")
                            .distance(raised))
                    .isLessThan(0.02f);
        }
    }

    @Test
    void calibrateTakesABendsDeviceAsStraightWhereItStands() throws Exception {
        Path rig = Files.writeString(folder.resolve("bend.rig.json"), """
                { "targets": { "wand": {} }, "components": [{ "type": "bend", "base": "spine", "tip": "head", "target": "wand" }] }""");
        Map<String, Reading> aside = Map.of("wand", new Reading(new Vector3f(0.3f, 1.6f, 0), new Quaternionf()));
        try (EditorPage editor = new EditorPage(Mannequin.model(), rig);
                VmcSender sender = listen(editor)) {
            hold(sender, Map.of("wand", new Reading(new Vector3f(0, 1.6f, 0), new Quaternionf())));
            hold(sender, aside);
            editor.until("Math.abs(app.frame.after.world[app.model.slots.head].elements[12]) > 0.05");

            editor.click("Calibrate");
            while (!editor.work().at("/rig/components/0").has("calibration")) {
                hold(sender, aside);
                assertThat(editor.page.locator(".toast.bad").allInnerTexts()).isEmpty();
            }
            hold(sender, aside);

            editor.until("Math.abs(app.frame.after.world[app.model.slots.head].elements[12]) < 0.01");
        }
    }

    private static VmcSender listen(EditorPage editor) {
        editor.click("Live capture");
        editor.type("Port", "0");
        editor.click("Listen");
        editor.until("app.frame.live");
        return VmcSender.to(new InetSocketAddress(
                InetAddress.getLoopbackAddress(), (int) editor.number("return app.frame.live.port")));
    }

    private static Map<String, Reading> body(float out, float up) {
        return Map.of(
                "head", new Reading(new Vector3f(0, 1.64f, 0.1f), new Quaternionf(0, 1, 0, 0)),
                "leftHand", new Reading(new Vector3f(out, up, 0), new Quaternionf()),
                "rightHand", new Reading(new Vector3f(-0.79f, 1.42f, 0), new Quaternionf()));
    }

    /** For a little over a second. */
    private void hold(VmcSender sender, Map<String, Reading> readings) throws InterruptedException {
        for (int frame = 0; frame < 36; frame++) {
            seconds += 1 / 30.0;
            sender.send(readings, seconds);
            Thread.sleep(5);
        }
    }
}
