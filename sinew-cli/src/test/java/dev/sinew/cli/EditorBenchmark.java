package dev.sinew.cli;

import dev.sinew.testing.RealData;
import org.junit.jupiter.api.Test;

/**
 * Times a drag in Chromium, from the move of a handle until its pose is decoded on the page. Drawing is left out, since
 * it depends on the graphics card. Not part of the test suite: run it with {@code -Dtest=EditorBenchmark}.
 */
class EditorBenchmark {
    /** Beside each drag, a frame that is asked for again with nothing to rebuild or solve: the cost of the link. */
    private static final String DRAG = """
            const [{ on, emit }, clock, { handles }, grips, { endGesture }] = await Promise.all(
              ["state/app", "state/clock", "rig/handles", "view/grips", "state/history"].map((name) => import(`/js/${name}.js`)));
            let arrived = () => {};
            on(["frame"], () => link.isSettled() && arrived());
            const timed = async (action) => {
              const start = performance.now();
              await new Promise((done) => { arrived = done; action(); });
              return performance.now() - start;
            };
            viewport.drawing = true;
            clock.play(false);
            clock.seek(0.75 * clock.length());
            while (!link.isSettled()) await new Promise((done) => setTimeout(done, 20));
            const grip = grips.targetGrip(handles().find(({ name }) => name === "HANDLE"));
            const [drags, echoes] = [[], []];
            await timed(() => { grips.takeHold(grip); emit("time"); });
            for (let i = 1; i <= 400; i++) {
              const offset = new three.Vector3(Math.sin(i / 20), Math.cos(i / 30), 0).multiplyScalar(0.1 * app.model.size);
              drags.push(await timed(() => grip.moveTo(offset.add(grip.position))));
              echoes.push(await timed(() => emit("time")));
            }
            endGesture();
            viewport.drawing = false;
            const share = (times, part) => times.slice(200).sort((a, b) => a - b)[Math.floor(200 * part)].toFixed(1);
            return `${app.model.joints.length} joints: median ${share(drags, 0.5)} ms, 95% ${share(drags, 0.95)} ms, link alone ${share(echoes, 0.5)} ms`;
            """;

    @Test
    void drag() {
        try (EditorPage editor = new EditorPage(null, null)) {
            report("mannequin, starter rig", editor, "rightHandTarget");
            editor.click("Scenes", "Full-body drag");
            editor.until("app.work.model === 'body'");
            report("full-body scene", editor, "rightHandTarget");
            editor.click("Scenes");
            editor.labelled("Rifle on rough ground").click();
            editor.until("app.work.model === 'rifle' && !(app.playing = false)");
            report("rifle scene", editor, "leftGrip");
            editor.open(RealData.file("characters/quaternius_female_ue.glb"));
            editor.click("Set up IK rig");
            editor.until("app.work.rig.components.length > 0");
            report("Quaternius female, starter rig", editor, "rightHandTarget");
        }
    }

    private static void report(String workload, EditorPage editor, String handle) {
        System.out.println(workload + ", " + editor.script(DRAG.replace("HANDLE", handle)));
    }
}
