package dev.sinew.io.appearance;

/**
 * An sRGB picture.
 *
 * @param image the bytes of its file, such as a PNG or a JPEG. Textures of one picture share the array
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and only read.
public record Texture(String name, byte[] image, Wrap wrapU, Wrap wrapV) {
    /** What lies past the picture's edge. */
    public enum Wrap {
        REPEAT,
        CLAMP,
        MIRROR
    }
}
