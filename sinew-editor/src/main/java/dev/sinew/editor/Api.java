package dev.sinew.editor;

import dev.sinew.InputException;
import dev.sinew.editor.scene.Scene;
import dev.sinew.editor.scene.Scenes;
import dev.sinew.io.BoneMap;
import dev.sinew.io.Model;
import dev.sinew.io.ModelRetargeter;
import dev.sinew.io.Models;
import dev.sinew.io.RigFiles;
import dev.sinew.rig.RigDefinition;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.http.NotFoundResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that the page asks for but poses. An error is a status and a line of text. */
final class Api {
    static final int LARGEST_MODEL = 256 << 20;
    static final int LARGEST_DOCUMENT = 16 << 20;

    private final Library library;
    private final Launch launch;
    private final LiveCapture live;

    Api(Library library, Launch launch, LiveCapture live) {
        this.live = live;
        this.library = library;
        this.launch = launch;
    }

    void addTo(RoutesConfig routes) {
        routes.get("/api/start", json(request -> start()));
        routes.get("/api/scenes/{id}", json(request -> scene(request.pathParam("id"))));
        routes.get("/api/models/{id}", json(request -> ModelInfo.of(library.get(request.pathParam("id")))));
        routes.get("/api/models/{id}/glb", request -> file(request, Library.glb(library.get(request.pathParam("id")))));
        routes.get(
                "/api/has/{id}",
                json(request -> library.find(request.pathParam("id")).isPresent()));
        routes.post(
                "/api/models",
                json(request -> Json.object("id", library.add(name(request), body(request, LARGEST_MODEL)))));
        routes.post("/api/rig/read", json(this::readRig));
        routes.post(
                "/api/rig/text",
                request -> file(request, RigFiles.text(checked(work(request))).getBytes(StandardCharsets.UTF_8)));
        routes.post("/api/rig/save", this::save);
        routes.post("/api/export", this::export);
        routes.post("/api/check", json(request -> Faults.of(library, work(request))));
        routes.post("/api/live/start", json(request -> live.start(library, work(request), port(request))));
        routes.post("/api/live/calibrate", json(request -> live.calibrate()));
        routes.post("/api/live/record", request -> live.record());
        routes.post("/api/live/finish", request -> file(request, live.finish()));
        routes.post("/api/live/stop", request -> live.close());
        routes.post("/api/upgrade", json(this::work));
        routes.post("/api/retarget", this::retarget);
        routes.post(
                "/api/tools/{tool}",
                json(request -> new Tools(library, read(request, Tools.Request.class)).run(request.pathParam("tool"))));

        routes.exception(
                InputException.class, (e, request) -> fail(request, HttpStatus.UNPROCESSABLE_CONTENT, e.getMessage()));
        routes.exception(Launch.Conflict.class, (e, request) -> fail(request, HttpStatus.CONFLICT, e.getMessage()));
        routes.exception(Library.Missing.class, (e, request) -> fail(request, HttpStatus.GONE, e.getMessage()));
        routes.exception(
                RuntimeException.class,
                (e, request) -> fail(request, HttpStatus.INTERNAL_SERVER_ERROR, "internal error: " + e));
    }

    private Map<String, Object> start() {
        return Json.object(
                "launch",
                launch.describe(),
                "schema",
                RigDefinition.schema(),
                "scenes",
                Scenes.all().stream().map(Scene::card).toList(),
                "generators",
                GeneratedClips.SETTINGS,
                "largestModel",
                LARGEST_MODEL);
    }

    private Work scene(String id) {
        return Work.of(Scenes.find(id).orElseThrow(NotFoundResponse::new), library);
    }

    /** A rig file's content, if it fits the model that is open. */
    private Map<String, Object> readRig(Context request) {
        RigDefinition definition =
                RigFiles.read(new ByteArrayInputStream(body(request, LARGEST_DOCUMENT)), name(request));
        Model model = library.get(String.valueOf(request.queryParam("model")));
        definition.newRig(model.skeleton(), model.clips());
        return definition.data();
    }

    private void save(Context request) throws Exception {
        Map<String, Object> saved =
                launch.save(checked(work(request)), request.queryParam("version"), request.queryParam("force") != null);
        json(unused -> saved).handle(request);
    }

    /** The definition, if it would open again. */
    private RigDefinition checked(Work work) {
        RigDefinition definition = RigDefinition.of(Work.RIG, work.rig());
        Model model = library.get(work.model());
        definition.newRig(model.skeleton(), model.clips());
        for (String clip : definition.clipNames()) {
            definition.forClip(clip).newRig(model.skeleton(), model.clips());
            definition.forClip(clip).boneLayer(model.skeleton());
        }
        return definition;
    }

    private void export(Context request) {
        List<String> warnings = new ArrayList<>();
        Export export = new Export(library, work(request), warnings::add);
        file(
                request,
                export.bytes(name(request), request.queryParam("unbaked") == null, request.queryParam("only") != null));
        // A header is small and holds only ASCII.
        List<String> first = warnings.stream()
                .limit(4)
                .map(line -> line.substring(0, Math.min(line.length(), 300)))
                .toList();
        request.header(
                "Sinew-Warnings",
                URLEncoder.encode(Json.write(first), StandardCharsets.UTF_8).replace("+", "%20"));
    }

    /** The character's file with a motion's clips added. */
    private void retarget(Context request) {
        Work work = work(request);
        String keyed = name(request).replaceFirst("(?i)\\.(bvh|vrma)$", ".glb");
        Model character = Models.read(
                new ByteArrayInputStream(new Export(library, work, none -> {}).bytes(keyed, false, false)), keyed);
        String corrections = Json.write(Json.object("humanoid", work.rig().get("humanoid")));
        ModelRetargeter onto = ModelRetargeter.onto(character, BoneMap.parse(corrections, Work.RIG));
        Model motion = library.get(String.valueOf(request.queryParam("motion")));
        file(request, Models.bytes(onto.model(onto.retarget(motion), name(request)), name(request)));
        request.header("Sinew-First-Clip", String.valueOf(character.clips().size()));
    }

    private static int port(Context request) {
        String port = String.valueOf(request.queryParam("port"));
        if (!port.matches("\\d{1,5}")) {
            throw new InputException("\"" + port + "\" is no port");
        }
        return Integer.parseInt(port);
    }

    private static String name(Context request) {
        return String.valueOf(request.queryParam("name"));
    }

    private Work work(Context request) {
        return FormerWork.upgrade(read(request, Work.class), library);
    }

    private static <T> T read(Context request, Class<T> type) {
        return Json.read(new String(body(request, LARGEST_DOCUMENT), StandardCharsets.UTF_8), type);
    }

    private static byte[] body(Context request, int most) {
        try {
            if (request.req().getContentLengthLong() <= most) {
                byte[] bytes = request.req().getInputStream().readNBytes(most + 1);
                if (bytes.length <= most) {
                    return bytes;
                }
            }
        } catch (IOException e) {
            throw new InputException("the upload broke off. Try again.", e);
        }
        throw new HttpResponseException(
                HttpStatus.CONTENT_TOO_LARGE.getCode(), "the editor takes " + (most >> 20) + " MB at most");
    }

    private static Handler json(Function<Context, Object> answer) {
        return request ->
                request.result(Json.write(answer.apply(request))).contentType("application/json; charset=utf-8");
    }

    private static void file(Context request, byte[] bytes) {
        request.contentType("application/octet-stream").result(bytes);
    }

    private static void fail(Context request, HttpStatus status, @Nullable String message) {
        request.status(status)
                .contentType("text/plain; charset=utf-8")
                .result(String.valueOf(message).getBytes(StandardCharsets.UTF_8));
    }
}
