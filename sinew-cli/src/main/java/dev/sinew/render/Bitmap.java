package dev.sinew.render;

import dev.sinew.io.appearance.Texture;
import org.joml.Vector3f;

/** A decoded texture: sRGB texels as 0xAARRGGBB, row by row from the top left. Threads may share it. */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and only read.
record Bitmap(int[] texels, int width, int height, Texture.Wrap wrapU, Texture.Wrap wrapV, boolean masks) {
    private static final int HALF_OPAQUE = 128;

    /** This picture as another material uses it. If it {@code masks}, its alpha cuts the surface away. */
    Bitmap usedBy(Texture texture, boolean masks) {
        return new Bitmap(texels, width, height, texture.wrapU(), texture.wrapV(), masks);
    }

    boolean isHole(float u, float v) {
        return masks && texel((int) Math.floor(u * width), (int) Math.floor(v * height)) >>> 24 < HALF_OPAQUE;
    }

    /** Multiplies a linear colour by the picture's, filtered over the four nearest texels. */
    Vector3f tint(float u, float v, Vector3f colour) {
        float x = u * width - 0.5f, y = v * height - 0.5f;
        int left = (int) Math.floor(x), top = (int) Math.floor(y);
        float red = 0, green = 0, blue = 0;
        for (int i = 0; i < 4; i++) {
            int column = left + i % 2, row = top + i / 2, texel = texel(column, row);
            float weight = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row));
            red += weight * Palette.linear(texel >> 16 & 0xFF);
            green += weight * Palette.linear(texel >> 8 & 0xFF);
            blue += weight * Palette.linear(texel & 0xFF);
        }
        return colour.mul(red, green, blue);
    }

    private int texel(int column, int row) {
        return texels[wrap(row, height, wrapV) * width + wrap(column, width, wrapU)];
    }

    private static int wrap(int index, int size, Texture.Wrap wrap) {
        return switch (wrap) {
            case REPEAT -> Math.floorMod(index, size);
            case CLAMP -> Math.max(0, Math.min(size - 1, index));
            case MIRROR -> Math.min(Math.floorMod(index, 2 * size), Math.floorMod(-1 - index, 2 * size));
        };
    }
}
