package dev.sinew.io.mannequin;

import dev.sinew.io.appearance.Material;
import java.util.Locale;

/** The scene's finishes, in linear colour. */
enum Finish {
    SHELL(0.80f, 0.74f, 0.64f, 0.45f),
    JOINT(0.035f, 0.045f, 0.06f, 0.4f),
    ACCENT(0.95f, 0.27f, 0.04f, 0.4f),
    BRASS(0.80f, 0.50f, 0.10f, 0.3f),
    /** White, since the ground's vertices carry its colour. */
    GROUND(1, 1, 1, 1);

    private final float red;
    private final float green;
    private final float blue;
    private final float roughness;

    Finish(float red, float green, float blue, float roughness) {
        this.red = red;
        this.green = green;
        this.blue = blue;
        this.roughness = roughness;
    }

    Material material() {
        return Material.plain(name().toLowerCase(Locale.ROOT), red, green, blue, roughness);
    }
}
