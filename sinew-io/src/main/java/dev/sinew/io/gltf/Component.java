package dev.sinew.io.gltf;

import java.nio.ByteBuffer;

/** The number types of an accessor. */
enum Component {
    BYTE(5120, 1, 127),
    UNSIGNED_BYTE(5121, 1, 255),
    SHORT(5122, 2, 32767),
    UNSIGNED_SHORT(5123, 2, 65535),
    UNSIGNED_INT(5125, 4, 4294967295.0),
    FLOAT(5126, 4, 1);

    final int code;
    final int bytes;
    private final double full;

    Component(int code, int bytes, double full) {
        this.code = code;
        this.bytes = bytes;
        this.full = full;
    }

    static Component of(Field componentType) {
        for (Component component : values()) {
            if (component.code == componentType.count()) {
                return component;
            }
        }
        throw componentType.expected("5120, 5121, 5122, 5123, 5125 or 5126");
    }

    double read(ByteBuffer data, int at, boolean normalized) {
        double value = switch (this) {
            case BYTE -> data.get(at);
            case UNSIGNED_BYTE -> Byte.toUnsignedInt(data.get(at));
            case SHORT -> data.getShort(at);
            case UNSIGNED_SHORT -> Short.toUnsignedInt(data.getShort(at));
            case UNSIGNED_INT -> (double) Integer.toUnsignedLong(data.getInt(at));
            case FLOAT -> data.getFloat(at);
        };
        return normalized && this != FLOAT ? Math.max(value / full, -1) : value;
    }
}
