package dev.sinew.io.appearance;

import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Decodes Targa pictures in true colour or grey, plain or run-length coded. Game assets have many, and ImageIO reads none. */
final class Tga {
    private static final int HEADER_BYTES = 18;
    private static final int COLOUR = 2, GREY = 3, RUN_LENGTH = 8;

    /** In the header's last byte. */
    private static final int RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20;

    /** In a packet's first byte, whose other bits count its pixels. */
    private static final int REPEATS = 0x80;

    private Tga() {}

    /** The format has no mark, so this goes by a header that makes sense. */
    static boolean recognises(byte[] file) {
        if (file.length < HEADER_BYTES || file[1] != 0) {
            return false;
        }
        int kind = file[2] & ~RUN_LENGTH, bits = file[16];
        return kind == COLOUR ? bits == 24 || bits == 32 : kind == GREY && bits == 8;
    }

    /** Throws an unchecked exception if the file is cut short. */
    static BufferedImage decode(byte[] file) {
        ByteBuffer in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).position(HEADER_BYTES + (file[0] & 0xFF));
        int width = in.getChar(12), height = in.getChar(14), bytes = file[16] / Byte.SIZE;
        Pictures.checkSize(width, height);
        BufferedImage picture =
                new BufferedImage(width, height, bytes == 4 ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB);
        for (int pixel = 0; pixel < width * height; ) {
            int packet = (file[2] & RUN_LENGTH) == 0 ? 0 : in.get() & 0xFF, colour = 0;
            for (int i = 0; i <= (packet & ~REPEATS) && pixel < width * height; i++, pixel++) {
                colour = i > 0 && (packet & REPEATS) != 0 ? colour : colour(in, bytes);
                int x = pixel % width, y = pixel / width;
                picture.setRGB(
                        (file[17] & RIGHT_TO_LEFT) == 0 ? x : width - 1 - x,
                        (file[17] & TOP_DOWN) == 0 ? height - 1 - y : y,
                        colour);
            }
        }
        return picture;
    }

    /** Blue comes first, and alpha last. */
    private static int colour(ByteBuffer in, int bytes) {
        return switch (bytes) {
            case 1 -> 0x010101 * (in.get() & 0xFF);
            case 3 -> in.getChar() | (in.get() & 0xFF) << Short.SIZE;
            default -> in.getInt();
        };
    }
}
