package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.SelectOption;
import dev.sinew.editor.Editor;
import dev.sinew.io.Model;
import dev.sinew.io.Models;
import dev.sinew.skeleton.Pose;
import dev.sinew.testing.Needs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.joml.Vector3f;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An editor, and its page in Chromium, worked as a user would. */
final class EditorPage implements AutoCloseable {
    private static final List<String> FLAGS = List.of(
            "--use-angle=swiftshader",
            "--enable-unsafe-swiftshader",
            "--disable-quic",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync");

    /** Few pixels, since they are drawn in software. */
    private static final double PIXEL_RATIO = Double.parseDouble(System.getProperty("sinew.pixelRatio", "0.3"));

    /** In milliseconds. */
    private static final int PATIENCE = Integer.getInteger("sinew.patience", 90_000);

    /** Filling pixels in software would take most of a test's time, so it waits for {@link #draw}. All else runs. */
    private static final String NO_PIXELS = """
            for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
              const real = WebGL2RenderingContext.prototype[name];
              WebGL2RenderingContext.prototype[name] = function (...given) { if (window.fillsPixels) real.apply(this, given); };
            }""";

    private static Browser browser;

    /** The tab that is being worked. */
    Page page;
    /** What the console reported as errors. A test that expects some takes them out. */
    final List<String> errors = new ArrayList<>();

    private final BrowserContext context;
    private final Model model;
    private final Path rig;
    private Editor editor;

    /** With a null model, the editor starts as {@code sinew editor} alone does. */
    EditorPage(Model model, Path rig) {
        this.model = model;
        this.rig = rig;
        context = browser()
                .newContext(new Browser.NewContextOptions()
                        .setViewportSize(1100, 700)
                        .setDeviceScaleFactor(PIXEL_RATIO));
        context.addInitScript(NO_PIXELS);
        editor = Editor.start(model, rig, 0);
        openTab();
    }

    /** Opens another tab of the same browser, and goes on in that. */
    void openTab() {
        page = context.newPage();
        page.setDefaultTimeout(PATIENCE);
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                errors.add(message.text());
            }
        });
        page.navigate(editor.address().toString());
        settle();
    }

    private static Browser browser() {
        if (browser == null) {
            Path chromium = Needs.program("chromium");
            Playwright playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
            Runtime.getRuntime().addShutdownHook(new Thread(playwright::close));
            browser = playwright
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(chromium)
                            .setArgs(FLAGS));
        }
        return browser;
    }

    /** Runs the body of an async function that sees {@code app}, {@code viewport}, {@code link} and {@code three}. */
    Object script(String body) {
        return page.evaluate("""
                async () => {
                  const modules = ["/js/state/app.js", "/js/main.js", "/js/net/link.js", "three"];
                  const [{ app }, { viewport }, link, three] = await Promise.all(modules.map((name) => import(name)));
                """ + body + "}");
    }

    double number(String body) {
        return ((Number) script(body)).doubleValue();
    }

    /** The page's document. */
    JsonNode work() {
        return new JsonMapper().readTree((String) script("return JSON.stringify(app.work)"));
    }

    /** Waits until a condition holds, and the newest pose has come and is drawn. */
    void until(String condition) {
        script("""
                const end = Date.now() + %d;
                while (!(%s) || app.model?.id !== app.work.model || (!app.frame?.live && (!link.isSettled() || viewport.drawing))) {
                  if (Date.now() > end) throw new Error("timed out: " + document.getElementById("view").innerText);
                  await new Promise((done) => setTimeout(done, 20));
                }
                // Panels are built again in a task of their own.
                await new Promise((done) => setTimeout(done));
                """.formatted(PATIENCE, condition));
    }

    void settle() {
        until("true");
    }

    Locator labelled(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true))
                .first();
    }

    /** Clicks buttons, menu items, rows and so on, by their labels. */
    void click(String... labels) {
        for (String label : labels) {
            labelled(label).click();
        }
        settle();
    }

    void type(String label, String text) {
        labelled(label).fill(text);
        labelled(label).press("Enter");
        settle();
    }

    void press(String... keys) {
        Arrays.stream(keys).forEach(page.keyboard()::press);
        settle();
    }

    void dragHandle(String name, int right, int down) {
        drag(labelled("Handle " + name).boundingBox(), right, down);
    }

    void drag(BoundingBox box, int right, int down) {
        double x = box.x + box.width / 2, y = box.y + box.height / 2;
        page.mouse().move(x, y);
        page.mouse().down();
        page.mouse().move(x + right, y + down, new Mouse.MoveOptions().setSteps(2));
        page.mouse().up();
        settle();
    }

    void choose(String label, String option) {
        labelled(label).selectOption(new SelectOption().setLabel(option));
        settle();
    }

    /** Shows a clip of that name, edited or not. */
    void showClip(String name) {
        labelled("Clip").selectOption(new SelectOption().setIndex((int)
                        number("return (await import('/js/rig/clips.js')).clipList().findIndex(({ name }) => name === '"
                                + name + "')")));
        settle();
    }

    /** Stops, and puts the playhead on the frame nearest to a time. Returns that frame's time. */
    float seek(double seconds) {
        script("const clock = await import('/js/state/clock.js'); clock.play(false); clock.seek(" + seconds + ")");
        settle();
        return (float) number("return app.time");
    }

    /** Where the drawn character has a slot or a joint: the place of the node that its mesh is skinned to. */
    Vector3f shown(String bone) {
        return point("""
                const joint = (await import('/js/rig/bones.js')).jointOf('%s');
                const matrix = app.model.meshes?.nodes[joint].matrixWorld ?? app.frame.after.world[joint];
                return new three.Vector3().setFromMatrixPosition(matrix).toArray()""".formatted(bone));
    }

    /** Where a handle is drawn, in the scene. */
    Vector3f handle(String label) {
        return point("""
                const [{ handles }, { targetGrip }] = [await import('/js/rig/handles.js'), await import('/js/view/grips.js')];
                return targetGrip(handles().find(({ label }) => label === '%s')).position.toArray()""".formatted(label));
    }

    Vector3f point(String body) {
        float[] parts = new float[3];
        List<?> numbers = (List<?>) script(body);
        for (int axis = 0; axis < 3; axis++) {
            parts[axis] = ((Number) numbers.get(axis)).floatValue();
        }
        return new Vector3f(parts);
    }

    /** Where a file's clip has a joint. */
    static Vector3f at(Model model, String clip, float time, String joint) {
        return model.clip(clip)
                .sample(time, new Pose(model.skeleton()))
                .modelPosition(model.skeleton().joint(joint), new Vector3f());
    }

    Model export(Path folder) {
        return Models.read(download(folder, "Export", "Bake to .glb"));
    }

    void reload() {
        page.reload();
        settle();
    }

    void waitForText(String text) {
        page.getByText(text).first().waitFor();
    }

    /** Really draws the view once, and returns how many colours it has. */
    int draw() {
        return (int) number("""
                window.fillsPixels = true;
                viewport.draw();
                window.fillsPixels = false;
                const [pen, { width, height }] = [viewport.studio.renderer.getContext(), viewport.studio.canvas];
                const pixels = new Uint8Array(4 * width * height);
                pen.readPixels(0, 0, width, height, pen.RGBA, pen.UNSIGNED_BYTE, pixels);
                return new Set(new Uint32Array(pixels.buffer)).size;""");
    }

    /** Keeps a picture, if {@code -Dsinew.screenshots} names a folder for them. */
    void screenshot(String name) {
        String folder = System.getProperty("sinew.screenshots");
        if (folder != null) {
            draw();
            page.screenshot(new Page.ScreenshotOptions().setPath(Path.of(folder, name + ".png")));
        }
    }

    void open(Path... files) {
        page.waitForFileChooser(() -> labelled("Open").click()).setFiles(files);
    }

    /** Clicks, and keeps what the browser then downloads. */
    Path download(Path folder, String... labels) {
        Download download = page.waitForDownload(() -> click(labels));
        Path file = folder.resolve(download.suggestedFilename());
        download.saveAs(file);
        return file;
    }

    /** Stops the server, waits for the page to notice, does something meanwhile, and starts another on its port. */
    void restartServer(Runnable meanwhile) {
        int port = editor.address().getPort();
        editor.close();
        page.getByRole(AriaRole.ALERT).waitFor();
        meanwhile.run();
        editor = Editor.start(model, rig, port);
        until("app.connected");
    }

    @Override
    public void close() {
        context.close();
        editor.close();
        assertThat(errors).as("errors in the console").isEmpty();
    }
}
