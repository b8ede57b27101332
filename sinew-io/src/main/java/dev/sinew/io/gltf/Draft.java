package dev.sinew.io.gltf;

import dev.sinew.clip.Property;
import dev.sinew.io.format.Chunks;
import java.nio.charset.StandardCharsets;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A self-contained document being written: a JSON tree to edit, and one buffer that only grows. */
final class Draft {
    final ObjectNode json;
    private final Chunks binary = new Chunks();
    private final byte[] otherChunks;

    Draft() {
        json = JsonNodeFactory.instance.objectNode();
        json.putObject("asset").put("version", "2.0").put("generator", "Sinew");
        otherChunks = new byte[0];
    }

    /** A copy of the document, with its buffers joined and its image files brought in. */
    Draft(Document document) {
        json = document.container.json.deepCopy();
        otherChunks = document.container.otherChunks;
        joinBuffers(document);
        IdentityHashMap<byte[], Integer> views = new IdentityHashMap<>();
        document.images.keySet().stream().sorted().forEach(index -> {
            byte[] data = document.images.getOrDefault(index, new byte[0]);
            ObjectNode image = (ObjectNode) json.path("images").get(index);
            image.remove("uri");
            image.put("mimeType", mediaType(data, image.path("mimeType").asString("application/octet-stream")));
            image.put("bufferView", views.computeIfAbsent(data, this::addView));
        });
    }

    /** Appends a float accessor and returns its index. Scalars get the bounds that key times must have. */
    int addAccessor(float[] values, int width) {
        byte[] data = new byte[values.length * Float.BYTES];
        Container.littleEndian(data).asFloatBuffer().put(values);
        ArrayNode accessors = json.withArrayProperty("accessors");
        ObjectNode accessor = accessors
                .addObject()
                .put("bufferView", addView(data))
                .put("componentType", Component.FLOAT.code)
                .put("count", values.length / width)
                .put("type", Accessors.type(width));
        if (width == 1) {
            accessor.putArray("min").add((double) values[0]);
            accessor.putArray("max").add((double) values[values.length - 1]);
        }
        return accessors.size() - 1;
    }

    Chunks finish(boolean glb) {
        if (binary.size() > 0) {
            ArrayNode buffers = json.withArrayProperty("buffers");
            ObjectNode first = buffers.isEmpty() ? buffers.addObject() : (ObjectNode) buffers.get(0);
            first.put("byteLength", binary.size()).remove("uri");
            if (!glb) {
                first.put("uri", Uris.inline("application/octet-stream", binary.toArray()));
            }
        }
        Container container = new Container(json, null, otherChunks);
        return glb ? container.toGlb(binary) : new Chunks().add(container.toText());
    }

    /** Gives a node its transform as translation, rotation and scale, from ten floats at {@code at}. */
    static void putTransform(ObjectNode node, float[] locals, int at) {
        node.remove("matrix");
        for (Property property : Property.values()) {
            ArrayNode array = node.putArray(AnimationReader.path(property));
            for (int i = 0; i < property.width(); i++) {
                array.add(locals[at + property.index(0) + i]);
            }
        }
    }

    private int addView(byte[] data) {
        ArrayNode views = json.withArrayProperty("bufferViews");
        views.addObject().put("buffer", 0).put("byteOffset", append(data)).put("byteLength", data.length);
        return views.size() - 1;
    }

    private int append(byte[] data) {
        binary.add(new byte[Container.padded(binary.size()) - binary.size()]).add(data);
        return binary.size() - data.length;
    }

    /** Buffers with data become buffer 0. Those with none, which stand for decoded meshopt data, follow it. */
    private void joinBuffers(Document document) {
        List<Field> old = document.root.get("buffers").items();
        if (document.buffers.isEmpty()) {
            json.remove("buffers");
            return;
        }
        ArrayNode buffers = json.putArray("buffers");
        ObjectNode joined = buffers.addObject();
        int[] indices = new int[old.size()];
        int[] offsets = new int[old.size()];
        IdentityHashMap<byte[], Integer> placed = new IdentityHashMap<>();
        for (int i = 0; i < old.size(); i++) {
            ObjectNode buffer = (ObjectNode) old.get(i).json().deepCopy();
            byte[] data = document.buffers.get(i);
            if (data == null) {
                indices[i] = buffers.size();
                buffers.add(buffer.without("uri"));
                continue;
            }
            if (placed.isEmpty()) {
                Document.unmarkFallback(joined.setAll(buffer));
            }
            offsets[i] = placed.computeIfAbsent(data, whole -> append(whole));
        }
        for (Field view : new Field(json, "").get("bufferViews").items()) {
            for (Field range : List.of(view, Document.meshopt(view))) {
                if (range.json() instanceof ObjectNode object) {
                    int buffer = range.get("buffer").count();
                    object.put("buffer", indices[buffer]);
                    if (offsets[buffer] > 0) {
                        object.put(
                                "byteOffset",
                                offsets[buffer] + range.get("byteOffset").count(0));
                    }
                }
            }
        }
    }

    private static String mediaType(byte[] image, String unknown) {
        String head = new String(image, 0, Math.min(image.length, 12), StandardCharsets.ISO_8859_1);
        return Map.of("PNG", "png", "\u00ff\u00d8\u00ff", "jpeg", "WEBP", "webp", "KTX 20", "ktx2", "avif", "avif")
                .entrySet()
                .stream()
                .filter(mark -> head.contains(mark.getKey()))
                .map(mark -> "image/" + mark.getValue())
                .findFirst()
                .orElse(unknown);
    }
}
