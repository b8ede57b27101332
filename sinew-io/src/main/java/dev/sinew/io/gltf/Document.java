package dev.sinew.io.gltf;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A glTF file and the files that it refers to, in memory. Nothing changes it once it is loaded. */
final class Document {
    private static final List<String> MESHOPT = List.of("EXT_meshopt_compression", "KHR_meshopt_compression");
    /** Extensions that are understood, or that only concern how things look. */
    private static final Pattern HARMLESS = Pattern.compile("VRM(C_\\w+)?|KHR_animation_pointer"
            + "|\\w+_(meshopt_compression|draco_mesh_compression|mesh_quantization|(materials?|texture|lights)_\\w+)");
    /** The lists that the writer adds to, whether or not reading needs their items. */
    private static final List<String> EDITED = List.of("accessors", "bufferViews", "buffers", "animations");

    final Container container;
    final Field root;
    /** By index. A meshopt fallback buffer has no data, and no entry. */
    final Map<Integer, byte[]> buffers = new HashMap<>();
    /** The images that were separate files, by index. */
    final Map<Integer, byte[]> images = new HashMap<>();

    /** The same for IES light profiles. */
    final Map<Integer, byte[]> profiles = new HashMap<>();

    Document(Container container, @Nullable Path folder, Consumer<String> warnings) {
        this.container = container;
        root = new Field(container.json, "");
        checkVersion(root.get("asset"));
        for (Field required : root.get("extensionsRequired").items()) {
            if (!HARMLESS.matcher(required.text()).matches()) {
                warnings.accept(required.path() + ": Sinew does not know " + required.quote()
                        + ". It is kept, but whatever it does to nodes, skins or keys is ignored.");
            }
        }
        for (String list : EDITED) {
            root.get(list).items().forEach(Field::requireObject);
        }
        Uris uris = new Uris(folder);
        for (int i = 0; i < root.get("buffers").size(); i++) {
            loadBuffer(i, uris);
        }
        root.get("bufferViews").items().forEach(this::checkView);
        loadFiles(root.get("images"), uris, images, warnings);
        loadFiles(lightProfiles(root), uris, profiles, warnings);
    }

    static Field lightProfiles(Field root) {
        return root.extension("EXT_lights_ies").get("lights");
    }

    private static void loadFiles(Field list, Uris uris, Map<Integer, byte[]> dest, Consumer<String> warnings) {
        for (int i = 0; i < list.size(); i++) {
            int index = i;
            Field uri = list.get(i).get("uri");
            if (uri.exists() && !Uris.isInline(uri.text())) {
                uris.loadIfAllowed(uri, warnings).ifPresent(data -> dest.put(index, data));
            }
        }
    }

    /** A document that was made from another, with that one's images. */
    Document(Document source, ObjectNode json, Map<Integer, byte[]> buffers) {
        container = new Container(json, null, source.container.otherChunks);
        root = new Field(json, "");
        this.buffers.putAll(buffers);
        images.putAll(source.images);
        profiles.putAll(source.profiles);
    }

    /** The meshopt extension of a buffer or a buffer view, which may be absent. */
    static Field meshopt(Field owner) {
        Field first = owner.extension(MESHOPT.get(0));
        return first.exists() ? first : owner.extension(MESHOPT.get(1));
    }

    /** Takes from a buffer the mark that it only stands in for compressed data. */
    static void unmarkFallback(ObjectNode buffer) {
        if (buffer.get("extensions") instanceof ObjectNode extensions
                && extensions.remove(MESHOPT).isEmpty()) {
            buffer.remove("extensions");
        }
    }

    /** The whole buffer that a buffer view, or its meshopt extension, lies in. */
    byte[] bufferOf(Field view) {
        byte[] data = buffers.get(view.get("buffer").indexIn(root.get("buffers")));
        if (data == null) {
            throw view.get("buffer").in(root.get("buffers")).get("uri").error("missing, so the buffer has no data");
        }
        return data;
    }

    long bufferBytes() {
        return Set.copyOf(buffers.values()).stream()
                .mapToLong(data -> data.length)
                .sum();
    }

    private static void checkVersion(Field asset) {
        Field version = asset.get("version"), least = asset.get("minVersion");
        if (!version.exists()) {
            throw version.error("missing, so this is not a glTF file");
        }
        if (!version.text().startsWith("2.")) {
            throw version.error("this is glTF " + version.quote() + "; export it as glTF 2.0");
        }
        if (!least.text("2.0").matches("2\\.0|[01]\\.\\d+")) {
            throw least.error("the file needs a reader of glTF " + least.quote() + "; export it as glTF 2.0");
        }
    }

    private void loadBuffer(int index, Uris uris) {
        Field buffer = root.get("buffers").get(index);
        Field uri = buffer.get("uri");
        int length = buffer.get("byteLength").count();
        byte[] data;
        if (uri.exists()) {
            data = uris.load(uri).orElse(null);
            if (data == null && !meshopt(buffer).get("fallback").isTrue()) {
                throw uri.error(uris.whyMissing(uri));
            }
        } else {
            data = index == 0 ? container.binary : null;
        }
        if (data != null) {
            if (data.length < length) {
                throw buffer.error("its data is truncated: byteLength is " + length + ", but there are " + data.length
                        + " bytes. Copy or export it again.");
            }
            buffers.put(index, data);
        }
    }

    private void checkView(Field view) {
        Field stored = meshopt(view).exists() ? meshopt(view) : view;
        bufferOf(stored);
        for (Field range : List.of(view, stored)) {
            Field buffer = range.get("buffer").in(root.get("buffers"));
            long end = (long) range.get("byteOffset").count(0)
                    + range.get("byteLength").count();
            if (end > buffer.get("byteLength").count()) {
                throw range.error("it ends at byte " + end + ", but " + buffer.path() + " has only "
                        + buffer.get("byteLength").count());
            }
        }
    }
}
