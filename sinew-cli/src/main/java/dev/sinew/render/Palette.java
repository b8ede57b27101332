package dev.sinew.render;

import java.awt.Color;
import org.joml.Vector3f;

/** The colours of a picture. */
final class Palette {
    static final Color BACKGROUND = new Color(0xEEF2F7);
    static final Color PAGE = Color.WHITE;
    static final Color INK = new Color(0x2B3442);
    static final Color LEFT = new Color(0x2F7FE0);
    static final Color RIGHT = new Color(0xF07422);
    static final Color CENTRE = new Color(0x7C8798);
    static final Color FRONT = new Color(0xFFFBEF);
    static final Color GHOST = new Color(0x7A5FB5);
    static final Color TARGET = new Color(0xD6185F);
    static final Color SUNK = new Color(0xE8281E);
    static final Color LIGHT_TILE = new Color(0xDDE3D8);
    static final Color DARK_TILE = new Color(0xC3CCBF);

    private static final double GAMMA = 2.2;
    private static final int LEVELS = 4096;
    private static final int[] ENCODED = new int[LEVELS + 1];

    private static final float[] LINEAR = new float[256];

    static {
        for (int channel = 0; channel < LINEAR.length; channel++) {
            LINEAR[channel] = (float) Math.pow(channel / 255.0, GAMMA);
        }
        for (int level = 0; level <= LEVELS; level++) {
            ENCODED[level] = (int) Math.round(255 * Math.pow((double) level / LEVELS, 1 / GAMMA));
        }
    }

    private Palette() {}

    static Vector3f linear(Color colour) {
        return new Vector3f(linear(colour.getRed()), linear(colour.getGreen()), linear(colour.getBlue()));
    }

    /** Linear RGB as 0xRRGGBB. */
    static int encode(Vector3f colour) {
        return encode(colour.x) << 16 | encode(colour.y) << 8 | encode(colour.z);
    }

    /** One channel, from 0 to 255, in linear light. */
    static float linear(int channel) {
        return LINEAR[channel];
    }

    private static int encode(float channel) {
        return ENCODED[Math.max(0, Math.min(LEVELS, (int) (channel * LEVELS + 0.5f)))];
    }
}
