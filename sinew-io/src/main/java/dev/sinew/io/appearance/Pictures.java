package dev.sinew.io.appearance;

import dev.sinew.internal.SizeLimit;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Turns the picture of a texture into one of the two kinds that every program shows. */
public final class Pictures {
    private static final byte[] PNG = {(byte) 0x89, 'P', 'N', 'G'}, JPEG = {(byte) 0xFF, (byte) 0xD8, (byte) 0xFF};

    /** The decoded picture and its PNG, at four bytes each. */
    private static final int BYTES_PER_PIXEL = 8;

    private Pictures() {}

    public static boolean isPng(byte[] picture) {
        return startsWith(picture, PNG);
    }

    /** The same array if it is a PNG or a JPEG, else a PNG. Empty if it is damaged, too large, or not TGA, BMP, TIFF or GIF. */
    public static Optional<byte[]> asPngOrJpeg(byte[] picture) {
        if (isPng(picture) || startsWith(picture, JPEG)) {
            return Optional.of(picture);
        }
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(png)) {
            if (!ImageIO.write(Tga.recognises(picture) ? Tga.decode(picture) : decode(picture), "png", out)) {
                return Optional.empty();
            }
        } catch (IOException | RuntimeException e) {
            // Decoders report damage with any kind of exception.
            return Optional.empty();
        }
        return Optional.of(png.toByteArray());
    }

    private static boolean startsWith(byte[] picture, byte[] mark) {
        return picture.length >= mark.length && Arrays.equals(picture, 0, mark.length, mark, 0, mark.length);
    }

    private static BufferedImage decode(byte[] picture) throws IOException {
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(picture))) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                throw new IOException("unknown kind of picture");
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(in, true, true);
                checkSize(reader.getWidth(0), reader.getHeight(0));
                return reader.read(0);
            } finally {
                reader.dispose();
            }
        }
    }

    static void checkSize(int width, int height) {
        SizeLimit.checkMemory(Math.multiplyExact(width, height) * (long) BYTES_PER_PIXEL, "the picture");
    }
}
