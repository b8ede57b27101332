package dev.sinew.io.gltf;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;

/** Turns accessors into numbers: strided, normalised, sparse or meshopt-compressed. Counts are checked before use. */
final class Accessors {
    private static final Map<Integer, String> TYPES = Map.of(1, "SCALAR", 2, "VEC2", 3, "VEC3", 4, "VEC4", 16, "MAT4");

    private final Document document;
    private final Map<Integer, ByteBuffer> views = new HashMap<>();
    private final Map<Integer, float[]> attributes = new HashMap<>();
    /** Numbers left to decode. Zero-filled, compressed and shared data let a small file claim any amount. */
    private long allowance;

    private interface Sink {
        void put(int index, double value);
    }

    Accessors(Document document) {
        this.document = document;
        allowance = Math.min(
                (1 << 26) + 256 * document.bufferBytes(),
                Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8));
    }

    static String type(int width) {
        return String.valueOf(TYPES.get(width));
    }

    /** The accessor that {@code reference} names, which must have {@code width} numbers in an element. */
    float[] floats(Field reference, int width) {
        Field accessor = checked(reference, width);
        float[] values = new float[accessor.get("count").count() * width];
        read(accessor, width, (index, value) -> values[index] = (float) value);
        return values;
    }

    /** A finite vertex attribute, or no numbers if it is absent. Those who name one accessor share the array. */
    float[] perVertex(Field reference, int width, int vertexCount) {
        if (!reference.exists()) {
            return new float[0];
        }
        float[] values = attributes.computeIfAbsent(
                reference.count(), unused -> finite(reference, width, floats(reference, width)));
        if (values.length != (long) width * vertexCount) {
            throw reference.error("it does not have " + width + " numbers for each of " + vertexCount + " vertices");
        }
        return values;
    }

    static float[] finite(Field attribute, int width, float[] values) {
        for (int i = 0; i < values.length; i++) {
            if (!Float.isFinite(values[i])) {
                throw attribute.error("vertex " + i / width + " has the value " + values[i]);
            }
        }
        return values;
    }

    /** A copy of the buffer view that {@code reference} names. */
    byte[] bytes(Field reference) {
        ByteBuffer view = stored(reference.in(document.root.get("bufferViews")));
        spend(reference, view.remaining() / Float.BYTES);
        byte[] bytes = new byte[view.remaining()];
        view.get(bytes);
        return bytes;
    }

    int[] indices(Field reference) {
        Field accessor = checked(reference, 1);
        int[] values = new int[accessor.get("count").count()];
        read(accessor, 1, (index, value) -> values[index] = (int) value);
        return values;
    }

    /** Counts numbers that are about to be allocated on behalf of {@code place}. */
    void spend(Field place, long numbers) {
        allowance -= numbers;
        if (allowance < 0) {
            throw place.error("it claims " + numbers + " numbers, which with those before is"
                    + " more than the file's size or the memory allows");
        }
    }

    private Field checked(Field reference, int width) {
        Field accessor = reference.in(document.root.get("accessors"));
        if (!accessor.get("type").text().equals(type(width))) {
            throw accessor.get("type").expected(type(width) + " for " + reference.path());
        }
        int count = accessor.get("count").count();
        if (accessor.get("bufferView").exists()) {
            elements(accessor, Component.of(accessor.get("componentType")).bytes * width, count);
        }
        spend(accessor.get("count"), (long) count * width);
        return accessor;
    }

    private void read(Field accessor, int width, Sink sink) {
        Component type = Component.of(accessor.get("componentType"));
        boolean normalized = accessor.get("normalized").isTrue();
        int count = accessor.get("count").count();
        if (accessor.get("bufferView").exists()) {
            Elements dense = elements(accessor, type.bytes * width, count);
            for (int i = 0; i < count * width; i++) {
                sink.put(i, type.read(dense.data, i / width * dense.stride + i % width * type.bytes, normalized));
            }
        }
        Field sparse = accessor.get("sparse");
        if (sparse.exists()) {
            int changed = sparse.get("count").count();
            if (changed > count) {
                throw sparse.get("count").expected("at most the accessor's count of " + count);
            }
            Component indexType = Component.of(sparse.get("indices").get("componentType"));
            if (indexType == Component.FLOAT) {
                throw sparse.get("indices").get("componentType").expected("5121, 5123 or 5125");
            }
            Elements indices = elements(sparse.get("indices"), indexType.bytes, changed);
            Elements values = elements(sparse.get("values"), type.bytes * width, changed);
            for (int i = 0; i < changed; i++) {
                long element = (long) indexType.read(indices.data, i * indices.stride, false);
                if (element < 0 || element >= count) {
                    throw sparse.get("indices").error("index " + element + " is outside the " + count + " elements");
                }
                for (int part = 0; part < width; part++) {
                    double value = type.read(values.data, i * values.stride + part * type.bytes, normalized);
                    sink.put((int) element * width + part, value);
                }
            }
        }
    }

    private record Elements(ByteBuffer data, int stride) {}

    private Elements elements(Field owner, int size, int count) {
        int index = owner.get("bufferView").indexIn(document.root.get("bufferViews"));
        Field view = document.root.get("bufferViews").get(index);
        ByteBuffer data = views.computeIfAbsent(index, unused -> load(view));
        // The indices and values of a sparse accessor, which have no type of their own, are always tightly packed.
        int given = owner.get("type").exists() ? view.get("byteStride").count(0) : 0;
        int stride = given == 0 ? size : given;
        if (stride < size) {
            throw view.get("byteStride").expected("at least the " + size + " bytes of an element of " + owner.path());
        }
        int offset = owner.get("byteOffset").count(0);
        long end = offset + (count == 0 ? 0 : (count - 1L) * stride + size);
        if (end > data.limit()) {
            throw owner.error("its " + count + " elements need " + end + " bytes, but " + view.path() + " has only "
                    + data.limit());
        }
        return new Elements(data.slice(offset, data.limit() - offset).order(ByteOrder.LITTLE_ENDIAN), stride);
    }

    private ByteBuffer load(Field view) {
        Field meshopt = Document.meshopt(view);
        if (!meshopt.exists()) {
            return stored(view);
        }
        long bytes =
                (long) meshopt.get("count").count() * meshopt.get("byteStride").count();
        spend(meshopt.get("count"), bytes / 2);
        return Meshopt.decode(meshopt, stored(meshopt));
    }

    private ByteBuffer stored(Field view) {
        return ByteBuffer.wrap(document.bufferOf(view))
                .slice(view.get("byteOffset").count(0), view.get("byteLength").count());
    }
}
