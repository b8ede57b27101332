package dev.sinew.io.fbx.container;

import dev.sinew.InputException;
import dev.sinew.io.format.Chunks;
import dev.sinew.io.format.Encoded;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.zip.DeflaterOutputStream;

/** Writes records as {@link BinaryParser} reads them. Arrays that came compressed are copied as they are. */
final class BinaryWriter {
    /** A smaller array gains nothing by compression. */
    private static final int LEAST_DEFLATED_BYTES = 128;

    /**
     * Autodesk's programs want a file's id, its creation time and its footer to go together, by a rule that is not
     * published. A file with none of its own gets this set, which the files that Blender writes all have.
     */
    private static final byte[] FILE_ID = HexFormat.of().parseHex("28b32aebb624ccc2bfc8b02aa92bfcf1"),
            FOOTER_ID = HexFormat.of().parseHex("fabcab09d0c8d466b176fb831cf7267e");

    private static final String CREATION_TIME = "1970-01-01 10:00:00:000";

    /** The last bytes of every binary file. */
    private static final byte[] END_MARK = HexFormat.of().parseHex("f85a8c6adef5d97eece90ce3758f290b");

    private static final int FOOTER_ALIGNMENT = 16, FOOTER_ZEROS = 120;

    private final Chunks out = new Chunks();
    private final int sizeBytes;

    private BinaryWriter(int version) {
        sizeBytes = version >= BinaryParser.WIDE_VERSION ? Long.BYTES : Integer.BYTES;
    }

    static Encoded write(Container file) {
        boolean identified =
                file.footerId().length > 0 && file.root().child("FileId").exists();
        BinaryWriter writer = new BinaryWriter(file.version());
        writer.out
                .add(BinaryParser.MAGIC)
                .add(buffer(1 + Integer.BYTES).putInt(1, file.version()).array());
        writer.list(
                identified ? file.root().children() : withIdentity(file.root().children()), false);
        writer.footer(identified ? file.footerId() : FOOTER_ID, file.version());
        return writer.out;
    }

    private static List<Node> withIdentity(List<Node> records) {
        List<Node> all = new ArrayList<>(records);
        all.removeIf(node -> Set.of("FileId", "CreationTime", "Creator").contains(node.name()));
        all.addAll(
                Math.min(1, all.size()),
                List.of(
                        Node.of("FileId", (Object) FILE_ID),
                        Node.of("CreationTime", CREATION_TIME),
                        Node.of("Creator", "Sinew")));
        return all;
    }

    private void list(List<Node> records, boolean objects) {
        records.forEach(node -> record(node, objects));
        out.add(new byte[3 * sizeBytes + 1]);
    }

    private void record(Node node, boolean isObject) {
        byte[] name = node.name().getBytes(StandardCharsets.ISO_8859_1);
        if (name.length > 0xFF) {
            throw new InputException("a record's name has " + name.length + " bytes, and binary FBX allows 255");
        }
        // The header is filled in once the sizes are known.
        byte[] blank = new byte[3 * sizeBytes + 1 + name.length];
        int valuesStart = out.add(blank).size();
        node.values().forEach(this::value);
        int valueBytes = out.size() - valuesStart;
        if (isObject || node.values().isEmpty() || !node.children().isEmpty()) {
            list(node.children(), node.name().equals("Objects"));
        }
        ByteBuffer header = ByteBuffer.wrap(blank).order(ByteOrder.LITTLE_ENDIAN);
        header.putInt(0, out.size()).putInt(sizeBytes, node.values().size()).putInt(2 * sizeBytes, valueBytes);
        header.position(3 * sizeBytes).put((byte) name.length).put(name);
    }

    private void value(Object value) {
        if (value instanceof Numbers numbers) {
            array(numbers.littleEndian());
        } else if (value instanceof String text) {
            bytes('S', text.getBytes(StandardCharsets.ISO_8859_1));
        } else if (value instanceof byte[] raw) {
            bytes('R', raw);
        } else {
            out.add(scalar((Number) value).array());
        }
    }

    private static ByteBuffer scalar(Number value) {
        if (value instanceof Double) {
            return typed('D', Double.BYTES).putDouble(value.doubleValue());
        } else if (value instanceof Float) {
            return typed('F', Float.BYTES).putFloat(value.floatValue());
        } else if (value instanceof Long) {
            return typed('L', Long.BYTES).putLong(value.longValue());
        } else if (value instanceof Integer) {
            return typed('I', Integer.BYTES).putInt(value.intValue());
        } else if (value instanceof Short) {
            return typed('Y', Short.BYTES).putShort(value.shortValue());
        }
        return typed('C', 1).put(value.byteValue());
    }

    private void bytes(char type, byte[] data) {
        out.add(typed(type, Integer.BYTES).putInt(data.length).array()).add(data);
    }

    private void array(Numbers numbers) {
        byte[] data = new byte[numbers.stored().remaining()];
        numbers.stored().get(data);
        boolean deflate = !numbers.deflated && data.length >= LEAST_DEFLATED_BYTES;
        byte[] stored = deflate ? deflate(data) : data;
        int encoding = deflate || numbers.deflated ? 1 : 0;
        out.add(typed(numbers.type, 3 * Integer.BYTES)
                        .putInt(numbers.count())
                        .putInt(encoding)
                        .putInt(stored.length)
                        .array())
                .add(stored);
    }

    private static byte[] deflate(byte[] data) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (DeflaterOutputStream stream = new DeflaterOutputStream(packed)) {
            stream.write(data);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    private void footer(byte[] id, int version) {
        out.add(id).add(new byte[Integer.BYTES]);
        out.add(new byte[FOOTER_ALIGNMENT - Math.floorMod(out.size() - Integer.BYTES, FOOTER_ALIGNMENT)]);
        out.add(buffer(Integer.BYTES + FOOTER_ZEROS).putInt(version).array()).add(END_MARK);
    }

    private static ByteBuffer typed(char type, int size) {
        return buffer(1 + size).put((byte) type);
    }

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
