package dev.sinew.io.gltf;

import dev.sinew.InputException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** Decodes a buffer view of EXT_meshopt_compression or KHR_meshopt_compression, and undoes its filter. */
final class Meshopt {
    private static final int WIDEST = 256;

    private Meshopt() {}

    static ByteBuffer decode(Field extension, ByteBuffer in) {
        int count = extension.get("count").count();
        int stride = extension.get("byteStride").count();
        String mode = extension.get("mode").text();
        boolean attributes = mode.equals("ATTRIBUTES");
        if (!attributes && !mode.equals("TRIANGLES") && !mode.equals("INDICES")) {
            throw extension.get("mode").expected("ATTRIBUTES, TRIANGLES or INDICES");
        }
        if (attributes ? stride == 0 || stride % 4 != 0 || stride > WIDEST : stride != 2 && stride != 4) {
            throw extension.get("byteStride").expected(attributes ? "a multiple of 4 up to 256" : "2 or 4");
        }
        byte[] decoded = new byte[count * stride];
        ByteBuffer out = Container.littleEndian(decoded);
        try {
            switch (mode) {
                case "ATTRIBUTES" -> MeshoptAttributes.decode(in, count, stride, decoded);
                case "TRIANGLES" -> new MeshoptIndices(in, out, stride).triangles(count);
                default -> new MeshoptIndices(in, out, stride).sequence(count);
            }
        } catch (BufferUnderflowException e) {
            throw extension.error("the compressed data ends before its " + count + " elements do");
        } catch (InputException e) {
            throw e.at(extension.path());
        }
        unfilter(extension.get("filter"), out.clear(), stride);
        return out;
    }

    /** Reads the first byte, whose high half is {@code kind}, and returns the version in its low half. */
    static int version(ByteBuffer in, int kind) {
        int header = Byte.toUnsignedInt(in.get());
        if (header >> 4 != kind || (header & 15) > 1) {
            throw new InputException("the compressed data starts with the unknown byte " + header);
        }
        return header & 15;
    }

    /** Keeps the last {@code size} bytes, which are no part of the stream, from being read as if they were. */
    static void holdBack(ByteBuffer in, int size) {
        if (in.remaining() < size) {
            throw new BufferUnderflowException();
        }
        in.limit(in.limit() - size);
    }

    static void requireEnd(ByteBuffer in) {
        if (in.hasRemaining()) {
            throw new InputException("the compressed data is damaged: " + in.remaining() + " bytes are left over");
        }
    }

    /** Maps 0, 1, 2, 3... to 0, -1, 1, -2... */
    static int signed(int zigzag) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    private static void unfilter(Field filter, ByteBuffer data, int stride) {
        String name = filter.text("NONE");
        if (name.equals("QUATERNION") && stride == 8) {
            for (int at = 0; at < data.limit(); at += stride) {
                restoreQuaternion(data, at);
            }
        } else if (name.equals("EXPONENTIAL") && stride % 4 == 0) {
            for (int at = 0; at < data.limit(); at += Float.BYTES) {
                int packed = data.getInt(at);
                data.putFloat(at, Math.scalb((float) (packed << 8 >> 8), packed >> 24));
            }
        } else if (name.equals("OCTAHEDRAL") && (stride == 4 || stride == 8)) {
            for (int at = 0; at < data.limit(); at += stride) {
                restoreDirection(data, at, stride == 4 ? Component.BYTE : Component.SHORT);
            }
        } else if (!name.equals("NONE")) {
            throw filter.expected("a filter for keys or positions that fits elements of " + stride + " bytes");
        }
    }

    /** The three smallest parts are stored. The fourth short holds their scale, and which part was left out. */
    private static void restoreQuaternion(ByteBuffer data, int at) {
        int last = data.getShort(at + 6);
        double scale = Math.sqrt(0.5) / (last | 3);
        double x = data.getShort(at) * scale, y = data.getShort(at + 2) * scale, z = data.getShort(at + 4) * scale;
        double[] parts = {Math.sqrt(Math.max(0, 1 - x * x - y * y - z * z)), x, y, z};
        for (int i = 0; i < parts.length; i++) {
            data.putShort(at + 2 * ((last + i) & 3), (short) Math.round(parts[i] * Short.MAX_VALUE));
        }
    }

    /** A point on an octahedron whose lower half is folded outward. The third number is the value of 1. */
    private static void restoreDirection(ByteBuffer data, int at, Component type) {
        double x = type.read(data, at, false), y = type.read(data, at + type.bytes, false);
        double z = type.read(data, at + 2 * type.bytes, false) - Math.abs(x) - Math.abs(y);
        double fold = Math.min(z, 0);
        double[] parts = {x + (x >= 0 ? fold : -fold), y + (y >= 0 ? fold : -fold), z};
        double length = Math.sqrt(parts[0] * parts[0] + parts[1] * parts[1] + z * z);
        for (int i = 0; i < parts.length; i++) {
            if (type == Component.BYTE) {
                data.put(at + i, (byte) Math.round(parts[i] / length * Byte.MAX_VALUE));
            } else {
                data.putShort(at + 2 * i, (short) Math.round(parts[i] / length * Short.MAX_VALUE));
            }
        }
    }
}
