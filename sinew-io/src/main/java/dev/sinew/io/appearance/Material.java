package dev.sinew.io.appearance;

import org.joml.Vector4f;
import org.joml.Vector4fc;
import org.jspecify.annotations.Nullable;

/**
 * A metallic-roughness material, with numbers from 0 to 1.
 *
 * @param baseColour linear red, green, blue and alpha
 * @param texture multiplies the base colour
 */
public record Material(
        String name,
        Vector4fc baseColour,
        @Nullable Texture texture,
        float metallic,
        float roughness,
        Alpha alpha,
        boolean doubleSided) {
    /** What the base colour's alpha does: nothing, cut the surface away where it is under a half, or blend. */
    public enum Alpha {
        OPAQUE,
        MASK,
        BLEND
    }

    /** Of one opaque colour, and not metal. */
    public static Material plain(String name, float red, float green, float blue, float roughness) {
        return new Material(name, new Vector4f(red, green, blue, 1), null, 0, roughness, Alpha.OPAQUE, false);
    }
}
