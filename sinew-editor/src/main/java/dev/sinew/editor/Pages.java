package dev.sinew.editor;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the page's files, from the jar and from nowhere else. */
final class Pages {
    /** No part may start with a dot, so no path leads out of the page's folder. */
    private static final Pattern FILE = Pattern.compile("(?:\\w[\\w-]*/){0,8}\\w[\\w.-]*\\.(\\w+)");

    private static final Pattern IMPORT_MAP =
            Pattern.compile("<script type=\"importmap\">(.*?)</script>", Pattern.DOTALL);
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml",
            "wasm", "application/wasm");

    private final String policy = policy();

    void addTo(RoutesConfig routes) {
        routes.before(request -> request.header("Content-Security-Policy", policy)
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-cache"));
        routes.get("/", request -> send(request, "index.html"));
        routes.get("/<file>", request -> send(request, request.pathParam("file")));
    }

    private static void send(Context request, String file) {
        Matcher name = FILE.matcher(file);
        String type = name.matches() ? TYPES.get(name.group(1)) : null;
        if (type == null) {
            throw new NotFoundResponse();
        }
        request.contentType(type).result(read(file));
    }

    private static byte[] read(String file) {
        try (InputStream in = Pages.class.getResourceAsStream("page/" + file)) {
            if (in == null) {
                throw new NotFoundResponse();
            }
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The page runs its own scripts only, and a model's texture cannot make it call anybody. */
    private static String policy() {
        Matcher map = IMPORT_MAP.matcher(new String(read("index.html"), StandardCharsets.UTF_8));
        if (!map.find()) {
            throw new IllegalStateException("index.html has no import map");
        }
        String hash =
                Base64.getEncoder().encodeToString(Hashes.sha256(map.group(1).getBytes(StandardCharsets.UTF_8)));
        return "default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval' 'sha256-" + hash
                + "'; worker-src blob:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'";
    }
}
