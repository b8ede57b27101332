package dev.sinew.io;

import dev.sinew.io.mannequin.Figure;
import dev.sinew.io.mannequin.Walk;
import java.io.ByteArrayInputStream;

/**
 * The built-in character: a skinned humanoid 1.75 m tall, in metres, with Y up and facing +Z. It rests in a T-pose with
 * its soles at height 0. Under {@code root}, its joints are named as the humanoid slots are, and it has all but the jaw.
 */
public final class Mannequin {
    /** The speed along +Z, in metres a second, at which planted feet stand still in the clip {@code walk}. */
    public static final float WALK_SPEED = Walk.SPEED;

    private Mannequin() {}

    /** Builds the mannequin, with the clips {@code idle} and {@code walk}, which both loop on the spot. */
    public static Model model() {
        return Models.read(new ByteArrayInputStream(Figure.glb()), "mannequin.glb");
    }
}
