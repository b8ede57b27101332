package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.clip.Clip;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A few hundred seeded edits, with undo, redo and reloads among them, in Chromium. {@code -Dsinew.seed} picks others. */
@Slow
class EditorRandomEditsTest {
    private static final int EDITS = 300, BETWEEN_RELOADS = 60;

    /** Every joint of every frame, as the page gets it for drawing. */
    private static final String SHOWN = """
            const clock = await import("/js/state/clock.js");
            const frames = [];
            for (const time of clock.frameTimes().filter((_, frame) => frame % 5 === 0)) {
              clock.seek(time);
              await link.settled();
              frames.push({ time, joints: app.frame.after.world.map(({ elements }) => elements.slice(12, 15)) });
            }
            return JSON.stringify(frames);""";

    @TempDir
    Path folder;

    @Test
    void anExportEqualsWhatIsShownAndUndoingAllRestoresTheStart() throws IOException {
        String edit = Files.readString(Path.of("src/test/resources/dev/sinew/cli/randomEdit.js"));
        Random random = new Random(Long.getLong("sinew.seed", 1));
        try (EditorPage editor = new EditorPage(null, null)) {
            JsonNode start = editor.work();
            byte[] untouched = Files.readAllBytes(editor.download(folder, "Export", "Bake to .glb"));
            Set<Object> kinds = new HashSet<>();
            for (int step = 1; step <= EDITS; step++) {
                // Drawing in software would take most of the time.
                Object kind = editor.script(
                        "viewport.drawing = true;" + edit + "return randomEdit(" + random.nextInt(1 << 30) + ")");
                kinds.add(kind);
                assertThat(editor.script("return [app.setup.problem, ...Object.values(app.setup.faults)].join('')"))
                        .as("after step %d, %s", step, kind)
                        .isEqualTo("");
                if (step % BETWEEN_RELOADS == 0) {
                    JsonNode before = editor.work();
                    editor.reload();
                    assertThat(editor.work()).isEqualTo(before);
                    assertExportIsAsShown(editor);
                }
            }
            assertThat(kinds).hasSizeGreaterThan(18);

            editor.script(
                    "const { history, undo } = await import('/js/state/history.js'); while (history.past.length) undo()");
            editor.settle();

            assertThat(editor.work()).isEqualTo(start);
            assertThat(editor.download(folder, "Export", "Bake to .glb")).hasBinaryContent(untouched);
        }
    }

    private void assertExportIsAsShown(EditorPage editor) {
        Model file = Models.read(
                editor.work().has("pending")
                        ? editor.download(folder, "Export", "Bake to .glb", "Key and export")
                        : editor.download(folder, "Export", "Bake to .glb"));
        JsonNode work = editor.work();
        for (Clip clip : file.clips()) {
            boolean baked = work.at("/rig/clips").has(clip.name())
                    || clip.equals(file.clips().get(work.get("clip").asInt()));
            if (!baked) {
                continue;
            }
            editor.showClip(clip.name());
            JsonNode frames = new JsonMapper().readTree((String) editor.script("viewport.drawing = true;" + SHOWN));
            editor.script("viewport.drawing = false");
            assertThat(frames).isNotEmpty();
            for (JsonNode frame : frames) {
                Pose pose = clip.sample(frame.get("time").floatValue(), new Pose(file.skeleton()));
                for (int joint = 0; joint < file.skeleton().jointCount(); joint++) {
                    JsonNode shown = frame.get("joints").get(joint);
                    assertThat(pose.modelPosition(joint, new Vector3f())
                                    .distance(
                                            shown.get(0).floatValue(),
                                            shown.get(1).floatValue(),
                                            shown.get(2).floatValue()))
                            .as("%s in %s at %s", file.skeleton().name(joint), clip.name(), frame.get("time"))
                            .isLessThan(1e-4f);
                }
            }
        }
    }
}
