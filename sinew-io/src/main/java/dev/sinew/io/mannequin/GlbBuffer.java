package dev.sinew.io.mannequin;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.joml.Vector3fc;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The binary half of a new GLB file. What stores data returns the index of its accessor. */
final class GlbBuffer {
    private static final int UNSIGNED_BYTE = 5121;
    private static final int UNSIGNED_SHORT = 5123;
    private static final int FLOAT = 5126;
    private static final int NO_TARGET = 0;
    private static final int VERTICES = 34962;
    private static final int INDICES = 34963;

    private final ByteArrayOutputStream data = new ByteArrayOutputStream();
    private final ObjectNode document;
    private final ArrayNode accessors;
    private final ArrayNode views;

    GlbBuffer(ObjectNode document) {
        this.document = document;
        accessors = document.putArray("accessors");
        views = document.putArray("bufferViews");
    }

    /** Nine digits give any float back, and unlike {@link Float#toString} they are the same on every JDK. */
    static BigDecimal decimal(float value) {
        return new BigDecimal(value, new MathContext(9));
    }

    static void putNumbers(ObjectNode owner, String key, float... values) {
        ArrayNode array = owner.putArray(key);
        for (float value : values) {
            array.add(decimal(value));
        }
    }

    int floats(float[] values, int width) {
        return floats(values, width, NO_TARGET);
    }

    int attribute(List<Vector3fc> vectors) {
        float[] values = new float[3 * vectors.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = vectors.get(i / 3).get(i % 3);
        }
        return floats(values, 3, VERTICES);
    }

    /** Four bytes for each vertex. */
    int attribute(byte[] values, boolean normalized) {
        accessor(values, UNSIGNED_BYTE, values.length / 4, 4, VERTICES).put("normalized", normalized);
        return accessors.size() - 1;
    }

    int indices(List<Integer> corners) {
        ByteBuffer bytes = ByteBuffer.allocate(2 * corners.size());
        bytes.order(ByteOrder.LITTLE_ENDIAN);
        corners.forEach(corner -> bytes.putShort(corner.shortValue()));
        accessor(bytes.array(), UNSIGNED_SHORT, corners.size(), 1, INDICES);
        return accessors.size() - 1;
    }

    /** The whole file: header, document and data. */
    byte[] file() {
        document.putArray("buffers").addObject().put("byteLength", data.size());
        String text = document.toString();
        byte[] json = (text + " ".repeat(-text.length() & 3)).getBytes(StandardCharsets.US_ASCII);
        ByteBuffer file = ByteBuffer.allocate(28 + json.length + data.size());
        file.order(ByteOrder.LITTLE_ENDIAN);
        file.put("glTF".getBytes(StandardCharsets.US_ASCII)).putInt(2).putInt(file.capacity());
        file.putInt(json.length).put("JSON".getBytes(StandardCharsets.US_ASCII)).put(json);
        file.putInt(data.size())
                .put("BIN\0".getBytes(StandardCharsets.US_ASCII))
                .put(data.toByteArray());
        return file.array();
    }

    private int floats(float[] values, int width, int target) {
        ByteBuffer bytes = ByteBuffer.allocate(4 * values.length);
        bytes.order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        ObjectNode accessor = accessor(bytes.array(), FLOAT, values.length / width, width, target);
        if (width == 1 || target == VERTICES) {
            putBounds(accessor, values, width);
        }
        return accessors.size() - 1;
    }

    private static void putBounds(ObjectNode accessor, float[] values, int width) {
        float[] min = new float[width];
        float[] max = new float[width];
        for (int i = 0; i < values.length; i++) {
            min[i % width] = i < width ? values[i] : Math.min(min[i % width], values[i]);
            max[i % width] = i < width ? values[i] : Math.max(max[i % width], values[i]);
        }
        putNumbers(accessor, "min", min);
        putNumbers(accessor, "max", max);
    }

    private ObjectNode accessor(byte[] bytes, int componentType, int count, int width, int target) {
        ObjectNode view = views.addObject().put("buffer", 0);
        view.put("byteOffset", data.size()).put("byteLength", bytes.length);
        if (target != NO_TARGET) {
            view.put("target", target);
        }
        data.writeBytes(bytes);
        data.writeBytes(new byte[-bytes.length & 3]);
        return accessors
                .addObject()
                .put("bufferView", views.size() - 1)
                .put("componentType", componentType)
                .put("count", count)
                .put("type", width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + width);
    }
}
