package dev.sinew.io.fbx.container;

import dev.sinew.InputException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * An array of numbers, kept as the bytes of a binary file and unpacked each time that it is asked for, in whatever
 * type. Immutable.
 */
public final class Numbers {
    static final Numbers EMPTY = of(new int[0]);

    /** The format's letter for the type: {@code d}, {@code f}, {@code l}, {@code i}, or {@code b} or {@code c} for bytes. */
    final char type;

    final boolean deflated;
    private final int count;
    private final ByteBuffer stored;

    /** @param stored in the file's byte order, and at its place in the file */
    Numbers(char type, int count, boolean deflated, ByteBuffer stored) {
        this.type = type;
        this.count = count;
        this.deflated = deflated;
        this.stored = stored;
    }

    public static Numbers of(double[] values) {
        Numbers numbers = blank('d', values.length);
        numbers.stored.asDoubleBuffer().put(values);
        return numbers;
    }

    public static Numbers of(float[] values) {
        Numbers numbers = blank('f', values.length);
        numbers.stored.asFloatBuffer().put(values);
        return numbers;
    }

    public static Numbers of(long[] values) {
        Numbers numbers = blank('l', values.length);
        numbers.stored.asLongBuffer().put(values);
        return numbers;
    }

    public static Numbers of(int[] values) {
        Numbers numbers = blank('i', values.length);
        numbers.stored.asIntBuffer().put(values);
        return numbers;
    }

    static Numbers blank(char type, int count) {
        return new Numbers(
                type, count, false, ByteBuffer.allocate(count * width(type)).order(ByteOrder.LITTLE_ENDIAN));
    }

    /** Bytes in a number of this type. */
    static int width(char type) {
        return switch (type) {
            case 'd', 'l' -> Long.BYTES;
            case 'f', 'i' -> Integer.BYTES;
            default -> 1;
        };
    }

    public int count() {
        return count;
    }

    /** Whether the two are stored alike, which is far quicker to tell than to unpack them. */
    public boolean isStoredAs(Numbers other) {
        return type == other.type && count == other.count && deflated == other.deflated && stored.equals(other.stored);
    }

    public double[] doubles() {
        ByteBuffer data = unpacked();
        double[] values = new double[count];
        if (type == 'd') {
            data.asDoubleBuffer().get(values);
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = type == 'f' ? data.getFloat() : nextInteger(data);
            }
        }
        return values;
    }

    public float[] floats() {
        ByteBuffer data = unpacked();
        float[] values = new float[count];
        if (type == 'f') {
            data.asFloatBuffer().get(values);
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = type == 'd' ? (float) data.getDouble() : nextInteger(data);
            }
        }
        return values;
    }

    public long[] longs() {
        ByteBuffer data = unpacked();
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = nextInteger(data);
        }
        return values;
    }

    public int[] ints() {
        ByteBuffer data = unpacked();
        int[] values = new int[count];
        if (type == 'i') {
            data.asIntBuffer().get(values);
        } else {
            for (int i = 0; i < count; i++) {
                values[i] = (int) nextInteger(data);
            }
        }
        return values;
    }

    private long nextInteger(ByteBuffer data) {
        return switch (type) {
            case 'l' -> data.getLong();
            case 'i' -> data.getInt();
            case 'd' -> (long) data.getDouble();
            case 'f' -> (long) data.getFloat();
            default -> data.get();
        };
    }

    /** A view of the bytes as they are stored. */
    ByteBuffer stored() {
        return stored.duplicate().order(stored.order());
    }

    /** The same numbers in the byte order that files are written in. */
    Numbers littleEndian() {
        if (stored.order().equals(ByteOrder.LITTLE_ENDIAN) || width(type) == 1) {
            return this;
        }
        return as(type);
    }

    /** The same numbers as one of the types {@code d}, {@code f}, {@code l} and {@code i}. */
    Numbers as(char other) {
        return switch (other) {
            case 'd' -> of(doubles());
            case 'f' -> of(floats());
            case 'l' -> of(longs());
            default -> of(ints());
        };
    }

    private ByteBuffer unpacked() {
        if (!deflated) {
            return stored();
        }
        byte[] data = new byte[count * width(type)];
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(stored());
            if (inflater.inflate(data) < data.length || (!inflater.finished() && data.length > 0)) {
                throw damaged("it does not hold the " + count + " numbers that it claims");
            }
        } catch (DataFormatException e) {
            throw damaged(String.valueOf(e.getMessage()));
        } finally {
            inflater.end();
        }
        return ByteBuffer.wrap(data).order(stored.order());
    }

    private InputException damaged(String cause) {
        return new InputException(
                "byte " + stored.position() + ": a compressed array is damaged: " + cause + ". " + Container.MEND);
    }
}
