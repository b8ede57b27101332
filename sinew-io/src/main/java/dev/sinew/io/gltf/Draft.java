package dev.sinew.io.gltf;

import dev.sinew.InputException;
import dev.sinew.clip.KeyTimes;
import dev.sinew.clip.Property;
import dev.sinew.io.format.Chunks;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A self-contained document being written: a JSON tree to edit, and one buffer. */
final class Draft {
    /** What a buffer view is for, as OpenGL numbers it. */
    private static final int VERTICES = 34962, INDICES = 34963;

    final ObjectNode json;
    private Chunks binary = new Chunks();
    private final byte[] otherChunks;
    /** The view that keys are being added to; null after anything else was. */
    private @Nullable ObjectNode keyView;

    Draft() {
        json = JsonNodeFactory.instance.objectNode();
        json.putObject("asset").put("version", "2.0").put("generator", "Sinew");
        otherChunks = new byte[0];
    }

    /** A copy of the document, with its buffers joined and its images and light profiles brought in. */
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
        Field lights = Document.lightProfiles(new Field(json, ""));
        document.profiles.forEach((index, data) ->
                ((ObjectNode) lights.get(index).json()).put("uri", Uris.inline("application/x-ies-lm-63", data)));
    }

    ObjectNode node(int index) {
        return (ObjectNode) json.path("nodes").get(index);
    }

    /** Appends a float accessor and returns its index, as do the other methods that add one. */
    int addAccessor(float[] values, int width) {
        byte[] data = new byte[values.length * Float.BYTES];
        Container.littleEndian(data).asFloatBuffer().put(values);
        return addAccessor(data, Component.FLOAT, width);
    }

    /** Keys that are added in a row share a buffer view, whose description would outweigh a short track. */
    int addKeys(float[] values, int width) {
        ObjectNode shared = keyView;
        int index = addAccessor(values, width);
        ArrayNode views = json.withArrayProperty("bufferViews");
        if (shared == null) {
            keyView = (ObjectNode) views.get(views.size() - 1);
            return index;
        }
        views.remove(views.size() - 1);
        int offset = shared.path("byteLength").intValue();
        shared.put("byteLength", offset + values.length * Float.BYTES);
        ((ObjectNode) json.path("accessors").get(index))
                .put("bufferView", views.size() - 1)
                .put("byteOffset", offset);
        keyView = shared;
        return index;
    }

    int addTimes(KeyTimes times) {
        float[] values = times.toArray();
        return withBounds(addKeys(values, 1), values, 1);
    }

    /** Takes out the data that nothing uses. See {@link DeadBytes#remove}. */
    void removeDeadBytes(BitSet oldKeys) {
        binary = DeadBytes.remove(json, binary, oldKeys);
        keyView = null;
    }

    /** @param bounded whether to state the least and greatest values, as positions must */
    int addAttribute(float[] values, int width, boolean bounded) {
        int accessor = withTarget(addAccessor(values, width), VERTICES);
        return bounded ? withBounds(accessor, values, width) : accessor;
    }

    int addJoints(int[] joints, int skinSize) {
        if (skinSize > 1 << Short.SIZE) {
            throw new InputException("a skin has " + skinSize + " joints, and glTF allows 65,536");
        }
        Component type = skinSize <= 1 << Byte.SIZE ? Component.UNSIGNED_BYTE : Component.UNSIGNED_SHORT;
        return withTarget(addIntegers(joints, type, MeshReader.SET_SIZE), VERTICES);
    }

    /** A type's greatest value is no index: it ends a strip. */
    int addIndices(int[] indices, int vertexCount) {
        Component type = vertexCount < 1 << Short.SIZE ? Component.UNSIGNED_SHORT : Component.UNSIGNED_INT;
        return withTarget(addIntegers(indices, type, 1), INDICES);
    }

    private int addIntegers(int[] values, Component type, int width) {
        byte[] littleEndian = new byte[values.length * type.bytes];
        for (int i = 0; i < littleEndian.length; i++) {
            littleEndian[i] = (byte) (values[i / type.bytes] >> (Byte.SIZE * (i % type.bytes)));
        }
        return addAccessor(littleEndian, type, width);
    }

    private int addAccessor(byte[] data, Component type, int width) {
        ArrayNode accessors = json.withArrayProperty("accessors");
        accessors
                .addObject()
                .put("bufferView", addView(data))
                .put("componentType", type.code)
                .put("count", data.length / type.bytes / width)
                .put("type", Accessors.type(width));
        return accessors.size() - 1;
    }

    private int withTarget(int accessor, int target) {
        int view = json.path("accessors").path(accessor).path("bufferView").intValue();
        ((ObjectNode) json.path("bufferViews").get(view)).put("target", target);
        return accessor;
    }

    private int withBounds(int accessor, float[] values, int width) {
        ObjectNode bounded = (ObjectNode) json.path("accessors").get(accessor);
        for (int axis = 0; axis < width; axis++) {
            DoubleSummaryStatistics range = new DoubleSummaryStatistics();
            for (int i = axis; i < values.length; i += width) {
                range.accept(values[i]);
            }
            bounded.withArrayProperty("min").add(range.getMin());
            bounded.withArrayProperty("max").add(range.getMax());
        }
        return accessor;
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

    int addView(byte[] data) {
        keyView = null;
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

    static String mediaType(byte[] image, String unknown) {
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
