package dev.sinew.multiplayer;

import dev.sinew.InputException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * One call on one component, and its bytes.
 *
 * @param definition the hash of the rig's definition
 * @param argument a weight's bits, or a shape's number
 */
record Message(int action, long definition, int component, int argument, float seconds) {
    static final int LET_GO = 0, GRAB = 1, FADE_WEIGHT = 2, SET_SHAPE = 3;

    /** "SM". */
    private static final short MAGIC = 0x534d;

    private static final byte VERSION = 1;
    private static final int LENGTH = 26;

    static boolean begins(byte[] bytes) {
        return bytes.length > 2 && ByteBuffer.wrap(bytes).getShort() == MAGIC;
    }

    /** Reads bytes that {@link #begins} has passed. */
    static Message read(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).position(Short.BYTES);
        int version = Byte.toUnsignedInt(in.get());
        if (version != VERSION) {
            throw new InputException("this Sinew reads version " + VERSION + ", not " + version);
        }
        if (bytes.length != LENGTH) {
            throw new InputException("it has " + bytes.length + " bytes, not " + LENGTH);
        }
        Message message =
                new Message(in.get(), in.getLong(), Short.toUnsignedInt(in.getShort()), in.getInt(), in.getFloat());
        if (in.getInt() != checksum(bytes)) {
            throw new InputException("it is damaged: its checksum is wrong");
        }
        return message;
    }

    byte[] bytes() {
        ByteBuffer out = ByteBuffer.allocate(LENGTH).putShort(MAGIC).put(VERSION);
        out.put((byte) action).putLong(definition).putShort((short) component);
        out.putInt(argument).putFloat(seconds);
        return out.putInt(checksum(out.array())).array();
    }

    private static int checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, LENGTH - Integer.BYTES);
        return (int) crc.getValue();
    }
}
