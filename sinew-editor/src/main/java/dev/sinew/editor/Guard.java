package dev.sinew.editor;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import java.util.regex.Pattern;

/** Keeps other sites out: those that rebind their name to this machine, and those that call it from their pages. */
final class Guard {
    private static final Pattern OWN_HOST =
            Pattern.compile("(127\\.0\\.0\\.1|localhost)(:\\d{1,5})?", Pattern.CASE_INSENSITIVE);

    private Guard() {}

    static void check(Context request) {
        String host = request.header("Host"), origin = request.header("Origin");
        if (host == null || !OWN_HOST.matcher(host).matches()) {
            throw new ForbiddenResponse("The editor answers only as 127.0.0.1 or localhost.");
        }
        // An image or a script tag sends no Origin, but browsers still say whose it is.
        String site = request.header("Sec-Fetch-Site");
        boolean embedded = site != null
                && !site.equals("same-origin")
                && !site.equals("none")
                && !request.path().equals("/");
        if (embedded || (origin != null && !origin.equalsIgnoreCase("http://" + host))) {
            throw new ForbiddenResponse("The editor answers only its own page.");
        }
    }
}
