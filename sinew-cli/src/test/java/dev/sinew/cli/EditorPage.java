package dev.sinew.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.BoundingBox;
import dev.sinew.editor.Editor;
import dev.sinew.io.Model;
import dev.sinew.testing.Needs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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
    private static final double PIXEL_RATIO = 0.5;

    private static Browser browser;

    final Page page;
    /** What the console reported as errors. A test that expects some takes them out. */
    final List<String> errors = new ArrayList<>();

    private final Model model;
    private final Path rig;
    private Editor editor;

    /** With a null model, the editor starts as {@code sinew editor} alone does. */
    EditorPage(Model model, Path rig) {
        this.model = model;
        this.rig = rig;
        page = browser()
                .newPage(new Browser.NewPageOptions().setViewportSize(1100, 640).setDeviceScaleFactor(PIXEL_RATIO));
        editor = Editor.start(model, rig, 0);
        page.setDefaultTimeout(90_000);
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
                const end = Date.now() + 90_000;
                while (!(%s) || app.model?.id !== app.work.model || !link.isSettled() || viewport.drawing) {
                  if (Date.now() > end) throw new Error("timed out: " + document.getElementById("view").innerText);
                  await new Promise((done) => setTimeout(done, 20));
                }
                """.replace("%s", condition));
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
        BoundingBox box = labelled("Handle " + name).boundingBox();
        double x = box.x + box.width / 2, y = box.y + box.height / 2;
        page.mouse().move(x, y);
        page.mouse().down();
        page.mouse().move(x + right, y + down, new Mouse.MoveOptions().setSteps(2));
        page.mouse().up();
        settle();
    }

    void open(Path file) {
        page.waitForFileChooser(() -> labelled("Open").click()).setFiles(file);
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
        page.context().close();
        editor.close();
        assertThat(errors).as("errors in the console").isEmpty();
    }
}
