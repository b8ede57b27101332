package dev.sinew.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.InputException;
import dev.sinew.io.Mannequin;
import dev.sinew.io.Models;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.BindException;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The guards, by requests written out by hand to an editor of the test's own. */
class ServerTest {
    private static final String UPGRADE =
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";

    private static Editor editor;
    private static String host;

    @BeforeAll
    static void start() {
        editor = Editor.start(null, null, 0);
        host = "Host: " + editor.address().getAuthority();
    }

    @AfterAll
    static void stop() {
        editor.close();
    }

    @Test
    void listensOnLoopbackOnly() {
        assertThat(editor.address().getHost()).isEqualTo("127.0.0.1");
        assertThat(editor.boundAddresses())
                .isNotEmpty()
                .allMatch(address -> address.getAddress().isLoopbackAddress());
    }

    @Test
    void answersItsOwnPage() throws IOException {
        String origin = "Origin: http://" + editor.address().getAuthority();
        assertThat(status("GET /", host)).isEqualTo(200);
        assertThat(status(
                        "GET /api/start", "Host: localhost:" + editor.address().getPort()))
                .isEqualTo(200);
        assertThat(status("GET /poses", host, origin, UPGRADE)).isEqualTo(101);
    }

    @ParameterizedTest
    @ValueSource(strings = {"example.test", "127.0.0.1.example.test", "localhost.example.test:80"})
    void refusesAForeignHost(String name) throws IOException {
        assertThat(status("GET /", "Host: " + name)).isEqualTo(403);
        assertThat(status("GET /api/start", "Host: " + name, "Origin: http://" + name))
                .isEqualTo(403);
        assertThat(status("GET /poses", "Host: " + name, "Origin: http://" + name, UPGRADE))
                .isEqualTo(403);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://example.test", "null", "http://127.0.0.1:1"})
    void refusesAForeignOrigin(String origin) throws IOException {
        assertThat(status("GET /", host, "Origin: " + origin)).isEqualTo(403);
        assertThat(status("POST /api/rig/save", host, "Origin: " + origin, "Content-Length: 0"))
                .isEqualTo(403);
        assertThat(status("GET /poses", host, "Origin: " + origin, UPGRADE)).isEqualTo(403);
    }

    @Test
    void refusesToBeEmbeddedByAnotherSiteButMayBeLinkedTo() throws IOException {
        assertThat(status("GET /api/start", host, "Sec-Fetch-Site: cross-site")).isEqualTo(403);
        assertThat(status("GET /", host, "Sec-Fetch-Site: cross-site")).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/../Editor.class",
                "/js/../../scene/aim.rig.json",
                "/%2e%2e/scene/aim.rig.json",
                "/js/..%5c..%5cEditor.class",
                "/pom.xml",
                "/js",
                "/api/models/pom.xml/glb"
            })
    void servesNothingButThePage(String path) throws IOException {
        assertThat(status("GET " + path, host)).isIn(400, 404, 410);
    }

    @Test
    void anUploadCannotNameAFileOnDisk(@TempDir Path folder) throws Exception {
        Path other = Files.write(folder.resolve("other.glb"), Models.bytes(Mannequin.model(), "other.glb"));
        String gltf = Json.write(Map.of(
                "asset", Map.of("version", "2.0"),
                "nodes", List.of(Map.of()),
                "buffers", List.of(Map.of("uri", other.toString(), "byteLength", 4))));
        assertThat(post(editor, "api/models?name=a.gltf", gltf).statusCode()).isEqualTo(422);

        Map<String, Object> rig = Map.of("ground", Map.of("mesh", other.toString()), "components", List.of());
        HttpResponse<String> answer = post(editor, "api/export?name=a.glb", work("body", rig));
        assertThat(answer.statusCode()).isEqualTo(422);
        assertThat(answer.body()).contains("was not given");
    }

    @Test
    void capsUploads() throws IOException {
        assertThat(status(
                        "POST /api/models?name=a.glb",
                        host,
                        "Expect: 100-continue",
                        "Content-Length: " + (Api.LARGEST_MODEL + 1)))
                .isEqualTo(413);
        assertThat(status(
                        "POST /api/rig/read?name=a.json",
                        host,
                        "Expect: 100-continue",
                        "Content-Length: " + (Api.LARGEST_DOCUMENT + 1)))
                .isEqualTo(413);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{}", "[1", "{\"model\": \"body\", \"rig\": {}, \"boneKeys\": []}"})
    void aSenselessRequestIsTheCallersFault(String body) throws Exception {
        assertThat(post(editor, "api/export?name=a.glb", body).statusCode()).isEqualTo(422);
    }

    @Test
    void savingKeepsAHandWrittenRigAndRefusesABrokenOne(@TempDir Path folder) throws Exception {
        String written = "{ \"components\": [] } // mine";
        Path file = Files.writeString(folder.resolve("a.rig.json"), written);
        try (Editor own = Editor.start(null, file, 0)) {
            assertThat(post(own, "api/rig/save", work("body", limbAt("noSuchBone")))
                            .body())
                    .contains("noSuchBone");
            assertThat(file).hasContent(written);

            post(own, "api/rig/save", work("body", limbAt("leftHand")));
            post(own, "api/rig/save", work("body", limbAt("rightHand")));
        }
        assertThat(file).content().contains("rightHand");
        assertThat(folder.resolve("a.rig.json.bak")).hasContent(written);
    }

    @Test
    void savingMakesANewFileAndRefusesOneThatChangedOnDisk(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("new.rig.json");
        try (Editor own = Editor.start(null, file, 0)) {
            assertThat(post(own, "api/rig/save?version=absent", work("body", limbAt("leftHand")))
                            .statusCode())
                    .isEqualTo(200);
            String theirs = Files.readString(file).replace("leftHand", "leftFoot");
            Files.writeString(file, theirs);

            assertThat(post(own, "api/rig/save", work("body", limbAt("rightHand")))
                            .statusCode())
                    .isEqualTo(409);
            assertThat(file).hasContent(theirs);

            post(own, "api/rig/save?force", work("body", limbAt("rightHand")));
            assertThat(file).content().contains("rightHand");
            assertThat(folder.resolve("new.rig.json.bak")).hasContent(theirs);
        }
        assertThatThrownBy(() -> Editor.start(null, folder.resolve("nowhere/a.rig.json"), 0))
                .hasMessageContaining("no folder");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"check", "upgrade", "export", "retarget", "tools/holdPose", "rig/text", "live/start?port=0"})
    void everyRouteThatTakesTheWorkIsGuarded(String route) throws Exception {
        String request = "POST /api/" + route;
        assertThat(status(request, "Host: example.test", "Content-Length: 0")).isEqualTo(403);
        assertThat(status(request, host, "Origin: http://example.test", "Content-Length: 0"))
                .isEqualTo(403);
        assertThat(status(request, host, "Expect: 100-continue", "Content-Length: " + (Api.LARGEST_DOCUMENT + 1)))
                .isEqualTo(413);
        assertThat(post(editor, "api/" + route, "[1").statusCode()).isEqualTo(422);
    }

    @Test
    void aPortThatIsTakenIsAnInputError() {
        assertThatThrownBy(() -> Editor.start(null, null, editor.address().getPort()))
                .isInstanceOf(InputException.class)
                .hasCauseInstanceOf(BindException.class);
    }

    private static Map<String, Object> limbAt(String tip) {
        return Map.of("components", List.of(Map.of("type", "limb", "tip", tip)));
    }

    private static String work(String model, Map<String, Object> rig) {
        return Json.write(Work.of(model, rig, null));
    }

    private static HttpResponse<String> post(Editor to, String path, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(to.address().resolve(path))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    }

    private static int status(String request, String... headers) throws IOException {
        try (Socket socket =
                new Socket(editor.address().getHost(), editor.address().getPort())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n").getBytes(UTF_8));
            String line = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
            return Integer.parseInt(line.substring(9, 12));
        }
    }
}
