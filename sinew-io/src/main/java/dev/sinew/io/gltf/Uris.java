package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import dev.sinew.io.format.FileErrors;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows a document's URIs, but only to inline data and to files under the document's own folder. */
final class Uris {
    private static final Pattern SCHEME_OR_ROOT = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]*:|/");
    private static final String BASE64 = ";base64";

    private final @Nullable Path folder;
    private final Map<Path, byte[]> loaded = new HashMap<>();

    /** Without a folder, as for a stream, no file is found. */
    Uris(@Nullable Path folder) {
        this.folder = folder;
    }

    static boolean isInline(String uri) {
        return uri.trim().regionMatches(true, 0, "data:", 0, 5);
    }

    static String inline(String mediaType, byte[] data) {
        return "data:" + mediaType + ";base64," + Base64.getEncoder().encodeToString(data);
    }

    /** What {@code uri} refers to, for a picture or the like that a model can do without: else a warning. */
    Optional<byte[]> loadIfAllowed(Field uri, Consumer<String> warnings) {
        try {
            Optional<byte[]> data = load(uri);
            if (data.isEmpty()) {
                warnings.accept(uri.path() + ": " + whyMissing(uri));
            }
            return data;
        } catch (InputException e) {
            warnings.accept(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** What {@code uri} refers to; empty if that is allowed, but not there. */
    Optional<byte[]> load(Field uri) {
        if (isInline(uri.text())) {
            return Optional.of(decode(uri));
        }
        try {
            String name = unescape(tidy(uri), StandardCharsets.UTF_8).replace('\\', '/');
            Path relative = Path.of(name).normalize();
            if (SCHEME_OR_ROOT.matcher(name).lookingAt() || relative.startsWith("..")) {
                throw outside(uri);
            }
            if (folder == null || !Files.exists(folder.resolve(relative))) {
                return Optional.empty();
            }
            Path real = folder.resolve(relative).toRealPath();
            if (!real.startsWith(folder.toRealPath())) {
                throw outside(uri);
            }
            if (!Files.isRegularFile(real)) {
                throw uri.error(uri.quote() + " is not a file");
            }
            if (!loaded.containsKey(real)) {
                loaded.put(real, FileErrors.readAll(real, SizeLimit.MODEL_BYTES));
            }
            return Optional.ofNullable(loaded.get(real));
        } catch (InvalidPathException e) {
            throw uri.error(uri.quote() + " is no file name: " + e.getReason());
        } catch (IOException e) {
            throw uri.error("cannot read " + uri.quote() + ": " + FileErrors.cause(e));
        }
    }

    /** Why {@link #load} found nothing. */
    String whyMissing(Field uri) {
        return folder == null
                ? uri.quote() + " is a separate file, which a stream cannot reach. Read from a path, or use a .glb."
                : "there is no file " + uri.quote() + " beside this one. Copy it there.";
    }

    private static RuntimeException outside(Field uri) {
        return uri.error(uri.quote() + " is outside the file's own folder. Only data: URIs and files under that "
                + "folder are read; copy it there and refer to it by a relative path.");
    }

    /** Without the spaces round it and the line breaks in it, as glTF recommends. */
    private static String tidy(Field uri) {
        return uri.text().trim().replace("\t", "").replace("\n", "").replace("\r", "");
    }

    private static String unescape(String uri, Charset charset) {
        if (uri.indexOf('%') < 0) {
            return uri;
        }
        // A plus is itself in a path, and so is a percent sign that an exporter forgot to escape.
        return URLDecoder.decode(uri.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), charset);
    }

    private static byte[] decode(Field uri) {
        String text = tidy(uri);
        int comma = text.indexOf(',');
        if (comma < 0) {
            throw uri.expected("a data: URI with a comma before its data");
        }
        byte[] data =
                unescape(text.substring(comma + 1), StandardCharsets.ISO_8859_1).getBytes(StandardCharsets.ISO_8859_1);
        try {
            boolean base64 = text.regionMatches(true, comma - BASE64.length(), BASE64, 0, BASE64.length());
            return base64 ? Base64.getDecoder().decode(data) : data;
        } catch (IllegalArgumentException e) {
            throw uri.error("its base64 data is damaged: " + e.getMessage());
        }
    }
}
