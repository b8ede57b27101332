package dev.sinew.io.fbx.container;

import dev.sinew.InputException;
import dev.sinew.internal.SizeLimit;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of a binary file. Each has the offset of its end, the count and length of its values, its name,
 * the values, and then any children, which an empty record closes. Arrays are measured but not unpacked.
 */
final class BinaryParser {
    /** A byte for the byte order and four for the version follow. */
    static final byte[] MAGIC = "Kaydara FBX Binary  \0\u001a".getBytes(StandardCharsets.ISO_8859_1);

    /** From this version on, a record's offsets and counts have 64 bits. */
    static final int WIDE_VERSION = 7500;

    static final int FOOTER_ID_BYTES = 16;

    /** Deflate cannot shrink data by more than this. */
    private static final int BEST_COMPRESSION = 1032;

    private final byte[] bytes;
    private final ByteBuffer in;
    private final MemoryBudget memory = new MemoryBudget("its records and arrays");
    private final Strings strings = new Strings();
    private boolean wide;
    private long arrayBytes;

    BinaryParser(byte[] bytes) {
        this.bytes = bytes;
        in = ByteBuffer.wrap(bytes);
        memory.spend(bytes.length);
    }

    static boolean recognises(byte[] head) {
        int length = "Kaydara FBX Binary".length();
        return head.length >= length && Arrays.equals(head, 0, length, MAGIC, 0, length);
    }

    Container parse() {
        need(MAGIC.length + 1 + Integer.BYTES);
        in.position(MAGIC.length);
        in.order(in.get() == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        int version = in.getInt();
        Container.checkVersion(Integer.toUnsignedLong(version));
        wide = version >= WIDE_VERSION;
        List<Node> records = new ArrayList<>();
        for (Node node = record(bytes.length, 1); node != null; node = record(bytes.length, 1)) {
            records.add(node);
        }
        byte[] footerId = new byte[in.remaining() < FOOTER_ID_BYTES ? 0 : FOOTER_ID_BYTES];
        in.get(footerId);
        return new Container(version, Node.ABSENT.with(records), false, footerId);
    }

    /** Null for the empty record that closes a list. */
    private @Nullable Node record(int parentEnd, int depth) {
        int start = in.position();
        long end = size(), valueCount = size(), valueBytes = size();
        int nameLength = Byte.toUnsignedInt(need(1).get());
        if (end == 0 && nameLength == 0) {
            return null;
        }
        String name = string(nameLength);
        if (end == 0) {
            // Some of Maya's files leave out the end of a record that has no children.
            end = in.position() + Math.min(valueBytes, bytes.length);
        }
        if (end > bytes.length) {
            throw error(
                    start, "the file is cut short or damaged: a record ends at byte " + end + " of " + bytes.length);
        }
        if (end > parentEnd || valueBytes > end - in.position() || valueCount > valueBytes) {
            throw error(start, "the file is damaged: a record's sizes do not fit together");
        }
        spend(start, MemoryBudget.RECORD_BYTES + MemoryBudget.VALUE_BYTES * valueCount);
        if (depth > SizeLimit.RECORD_NESTING.most()) {
            throw new InputException(SizeLimit.RECORD_NESTING.refusal(depth)).at("byte " + start);
        }
        long valuesEnd = in.position() + valueBytes;
        Object[] values = new Object[(int) valueCount];
        for (int i = 0; i < values.length; i++) {
            values[i] = value();
        }
        if (in.position() > valuesEnd) {
            throw error(start, "the file is damaged: a record's values run past their end");
        }
        in.position((int) valuesEnd);
        List<Node> children = valuesEnd == end ? List.of() : children((int) end, depth + 1);
        return new Node(name, Arrays.asList(values), children);
    }

    private List<Node> children(int end, int depth) {
        List<Node> children = new ArrayList<>();
        while (in.position() < end) {
            Node child = record(end, depth);
            if (child == null) {
                break;
            }
            children.add(child);
        }
        in.position(end);
        return children;
    }

    private Object value() {
        char type = (char) need(1).get();
        return switch (type) {
            case 'C', 'B', 'Z' -> Byte.valueOf(need(1).get());
            case 'Y' -> Short.valueOf(need(Short.BYTES).getShort());
            case 'I' -> Integer.valueOf(need(Integer.BYTES).getInt());
            case 'L' -> Long.valueOf(need(Long.BYTES).getLong());
            case 'F' -> Float.valueOf(need(Float.BYTES).getFloat());
            case 'D' -> Double.valueOf(need(Double.BYTES).getDouble());
            case 'S' -> string(unsigned());
            case 'R' -> raw(unsigned());
            case 'd', 'f', 'l', 'i', 'b', 'c' -> array(type);
            default ->
                throw error(in.position() - 1, "the file is damaged: a value has the unknown type " + (type & 0xFF));
        };
    }

    private String string(long length) {
        int from = skip(length);
        spend(from, length);
        return strings.of(bytes, from, in.position());
    }

    private byte[] raw(long length) {
        int from = skip(length);
        spend(from, length);
        return Arrays.copyOfRange(bytes, from, in.position());
    }

    private Numbers array(char type) {
        int start = in.position();
        long count = unsigned(), encoding = unsigned(), stored = unsigned(), unpacked = count * Numbers.width(type);
        arrayBytes += unpacked;
        if (arrayBytes > SizeLimit.ARRAY_BYTES.most()) {
            throw new InputException(SizeLimit.ARRAY_BYTES.refusal(arrayBytes)).at("byte " + start);
        }
        int from = skip(stored);
        if (encoding > 1) {
            throw error(start, "the file is damaged: an array has the unknown encoding " + encoding);
        }
        if (unpacked > (encoding == 0 ? stored : stored * BEST_COMPRESSION)) {
            throw error(start, "the file is damaged: an array claims " + count + " numbers in " + stored + " bytes");
        }
        spend(start, encoding == 0 ? 0 : unpacked);
        return new Numbers(
                type,
                (int) count,
                encoding == 1,
                ByteBuffer.wrap(bytes, from, (int) stored).order(in.order()));
    }

    private long size() {
        if (!wide) {
            return unsigned();
        }
        long size = need(Long.BYTES).getLong();
        return size < 0 ? Long.MAX_VALUE : size;
    }

    private long unsigned() {
        return Integer.toUnsignedLong(need(Integer.BYTES).getInt());
    }

    /** Returns where it was. */
    private int skip(long length) {
        int from = need(length).position();
        in.position(from + (int) length);
        return from;
    }

    private ByteBuffer need(long length) {
        if (length > in.remaining()) {
            throw error(
                    in.position(),
                    "the file is cut short or damaged: " + length + " more bytes are needed, and it has "
                            + in.remaining());
        }
        return in;
    }

    private void spend(int at, long amount) {
        try {
            memory.spend(amount);
        } catch (InputException e) {
            throw e.at("byte " + at);
        }
    }

    private static InputException error(int at, String cause) {
        return new InputException("byte " + at + ": " + cause + ". " + Container.MEND);
    }
}
